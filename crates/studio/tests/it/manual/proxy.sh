# shellcheck shell=bash disable=SC2154
# Puts nginx, with the manual's settings in site.conf, in front of a server.

openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=localhost \
    -addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:FALSE -keyout privkey.pem -out fullchain.pem
cat >nginx.conf <<END
daemon off;
master_process off;
pid $PWD/nginx.pid;
error_log stderr;
events {}
http {
    access_log off;
    $(printf "%s_temp_path $PWD/temporary;\n" client_body proxy fastcgi uwsgi scgi)
    include $PWD/site.conf;
}
END
nginx -e stderr -p "$PWD" -c "$PWD/nginx.conf" &
started+=($!)
wait_for nginx.pid

address=wss://localhost:$proxy_port/valley
is_refused() {
    if highground apply --join "$1" woods.jsonl 2>refusal; then return 1; fi
    cat refusal
    grep -q "$2" refusal
}

# A server with no token must not be opened to the world by a proxy.
highground serve valley.rtsmap
SSL_CERT_FILE=fullchain.pem is_refused "$address" "has no token"
kill $!
wait $!
unset 'started[-1]'

highground serve valley.rtsmap --token the-editors-token
is_refused "$address#the-editors-token" certificate
export SSL_CERT_FILE=fullchain.pem
is_refused "$address#another-s-token" "token is wrong"
[[ $(highground info valley.rtsmap --json) == *'"trees":0,'* ]]
highground apply --join "$address#the-editors-token" woods.jsonl
[[ $(highground info valley.rtsmap --json) == *'"trees":'[1-9]* ]]

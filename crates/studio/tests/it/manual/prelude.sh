# shellcheck shell=bash
# Comes before each block. What runs until a person stops it goes to the background, as if to another terminal,
# and is stopped when the block ends.

started=()
stop_all() {
    local id
    for id in "${started[@]}"; do
        kill "$id" 2>/dev/null || true
        wait "$id" || true
    done
    started=()
}
trap stop_all EXIT

# Waits until the last background process has written something to a file. It fails if that ends first.
wait_for() {
    until [[ -s $1 ]]; do
        kill -0 $! || return 1
        sleep 0.05
    done
}

highground() {
    if [[ ${1-} != serve ]]; then
        command highground "$@"
        return
    fi
    [[ " $* " == *" --listen "* ]] || set -- "$@" --listen "127.0.0.1:$PORT"
    rm -f "$ASIDE/address"
    "$(type -P highground)" "$@" >"$ASIDE/address" &
    started+=($!)
    wait_for "$ASIDE/address"
}

# A window opens on a display of its own, and is closed after its first frame.
highground-studio() {
    # In software, 400 large frames would take many minutes.
    [[ ${*: -1} != --benchmark ]] || set -- "$@" --frames 1 --resolution 320x180 --quality low
    if [[ " $* " =~ \ --(screenshot|benchmark|adapter|completions|manual|help|version)\  ]]; then
        command highground-studio "$@"
        return
    fi
    rm -f "$ASIDE/display" "$ASIDE/window"
    Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset >"$ASIDE/display" 2>/dev/null &
    started+=($!)
    wait_for "$ASIDE/display"
    DISPLAY=:$(<"$ASIDE/display") HIGHGROUND_DESCRIBE_WINDOW=$ASIDE/window "$(type -P highground-studio)" "$@" &
    started+=($!)
    wait_for "$ASIDE/window"
    kill $!
    wait $! || true
    unset 'started[-1]'
}


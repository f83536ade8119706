//! Addresses as people write them.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr, ToSocketAddrs};

use tungstenite::http::Uri;

use crate::NetError;

/// The port of an address that names none.
pub const DEFAULT_PORT: u16 = 7447;

/// `HOST`, `HOST:PORT`, `ws://…` or `wss://…`, and after any of them `#TOKEN`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub(crate) is_secure: bool,
    /// Without the brackets of an IPv6 address.
    pub(crate) host: String,
    port: u16,
    path: String,
    pub(crate) token: Option<String>,
}

impl Address {
    pub(crate) fn parse(text: &str) -> Result<Self, NetError> {
        let (text, token) = text.trim().split_once('#').unwrap_or((text.trim(), ""));
        let wrong = || {
            let forms = format!("write it as example.org:{DEFAULT_PORT} or wss://example.org/map");
            NetError(format!("{text:?} is not an address; {forms}"))
        };
        let (scheme, rest) = text.split_once("://").unwrap_or(("ws", text));
        let is_secure = match scheme.to_ascii_lowercase().as_str() {
            "ws" | "http" => false,
            "wss" | "https" => true,
            _ => return Err(wrong()),
        };
        let rest = match rest.trim_start_matches(':').parse::<u16>() {
            _ if rest.parse::<Ipv6Addr>().is_ok() => format!("[{rest}]"),
            Ok(port) => format!("127.0.0.1:{port}"),
            Err(_) => rest.into(),
        };
        let uri: Uri = format!("ws://{rest}").parse().map_err(|_| wrong())?;
        let (authority, host) = uri.authority().zip(uri.host()).ok_or_else(wrong)?;
        let port =
            match authority.as_str().strip_prefix(host).filter(|_| !host.is_empty()).ok_or_else(wrong)? {
                "" if is_secure => 443,
                "" => DEFAULT_PORT,
                _ => uri.port_u16().ok_or_else(wrong)?,
            };
        Ok(Self {
            is_secure,
            host: host.trim_matches(['[', ']']).into(),
            port,
            path: uri.path_and_query().map_or("", |path| path.as_str().trim_start_matches('/')).into(),
            token: Some(token.trim().to_owned()).filter(|token| !token.is_empty()),
        })
    }

    pub(crate) fn resolve(&self) -> Result<Vec<SocketAddr>, String> {
        let found = (self.host.as_str(), self.port).to_socket_addrs();
        found.map(Vec::from_iter).map_err(|_| format!("no machine called {:?} was found", self.host))
    }

    /// By its name alone, which nobody else can point elsewhere.
    pub(crate) fn is_loopback(&self) -> bool {
        self.host.eq_ignore_ascii_case("localhost")
            || self.host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }
}

/// As a URL, which never has the token in it.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port, path, .. } = self;
        let host = if host.contains(':') { format!("[{host}]") } else { host.clone() };
        let (scheme, slash) =
            (if self.is_secure { "wss" } else { "ws" }, if path.is_empty() { "" } else { "/" });
        write!(f, "{scheme}://{host}:{port}{slash}{path}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_form_is_understood() {
        for (text, url, token) in [
            ("example.org", "ws://example.org:7447", None),
            (" 10.0.0.2:80 \n", "ws://10.0.0.2:80", None),
            (":9000", "ws://127.0.0.1:9000", None),
            ("9000", "ws://127.0.0.1:9000", None),
            ("::1", "ws://[::1]:7447", None),
            ("ws://[::1]:5/#a#b", "ws://[::1]:5", Some("a#b")),
            ("WSS://example.org/maps/Fen#secret", "wss://example.org:443/maps/Fen", Some("secret")),
        ] {
            let address = Address::parse(text).unwrap();
            assert_eq!((address.to_string().as_str(), address.token.as_deref()), (url, token));
        }
    }

    #[test]
    fn a_wrong_one_is_named_without_its_token() {
        for text in ["", "ftp://a", "a:99999", "a:b", "a b", "user@a", "ws://:x"] {
            let error = Address::parse(&format!("{text}#secret")).unwrap_err().to_string();
            assert!(error.starts_with(&format!("{text:?} is not an address")), "{error}");
        }
    }
}

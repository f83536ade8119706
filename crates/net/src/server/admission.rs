//! Who may come in, and as what.

use std::net::SocketAddr;

use constant_time_eq::constant_time_eq;
use serde::Deserialize;
use tungstenite::Bytes;
use tungstenite::http::HeaderMap;

use super::ServerOptions;
use crate::address::Address;
use crate::protocol::{self, FromClient, Hello, MAX_LINE_BYTES, VERSION};

/// Nothing slows down a guesser, so a token must be too long to guess.
const TOKEN_LETTERS: std::ops::RangeInclusive<usize> = 12..=256;
const PROXY_HEADERS: [&str; 4] = ["forwarded", "via", "x-forwarded-for", "x-real-ip"];

pub(super) fn check_setup(
    address: &Address,
    places: &[SocketAddr],
    options: &ServerOptions,
) -> Result<(), String> {
    let is_unfit = |token: &String| !TOKEN_LETTERS.contains(&token.chars().count()) || token.trim() != token;
    Err(match (&options.token, &options.read_only_token) {
        _ if address.is_secure => {
            "the server has no TLS of its own; put a reverse proxy in front of it".into()
        }
        (None, _) if !places.iter().all(|place| place.ip().is_loopback()) => {
            "other machines can reach this address, so it needs a token".into()
        }
        (None, Some(_)) => "a read-only token needs a token for editing beside it".into(),
        (Some(token), Some(other)) if token == other => "the two tokens are the same".into(),
        (token, other) if token.iter().chain(other).any(is_unfit) => {
            let (least, most) = TOKEN_LETTERS.into_inner();
            format!("a token must have {least} to {most} letters, and no space at its ends")
        }
        _ => return Ok(()),
    })
}

/// Any page that the user visits can open a WebSocket to their own machine, but its browser always says so.
pub(super) fn check_request(headers: &HeaderMap, options: &ServerOptions) -> Result<(), &'static str> {
    let host = headers.get("host").and_then(|host| Address::parse(host.to_str().ok()?).ok());
    let is_local = host.is_some_and(|host| host.is_loopback())
        && !PROXY_HEADERS.iter().any(|name| headers.contains_key(*name));
    if headers.contains_key("origin") {
        Err("pages in a browser cannot join: the request has an Origin header")
    } else if options.token.is_none() && !is_local {
        Err(
            "this server has no token, so it takes nothing through a proxy or under another name than localhost",
        )
    } else {
        Ok(())
    }
}

/// The first message, and whether its sender may edit.
pub(super) fn check_hello(message: &Bytes, options: &ServerOptions) -> Result<(Hello, bool), String> {
    /// All that every version has in common.
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    let (Versioned { version }, _) = protocol::decode(message, MAX_LINE_BYTES)?;
    if version != u64::from(VERSION) {
        return Err(format!(
            "the client speaks protocol version {version} and the server {VERSION}; update the older one"
        ));
    }
    let (FromClient::Hello(hello), _) = protocol::decode(message, MAX_LINE_BYTES)? else {
        return Err("a message is malformed: the first must be a hello".into());
    };
    let shows = |token: &Option<String>| {
        token
            .iter()
            .zip(&hello.token)
            .any(|(token, shown)| constant_time_eq(token.as_bytes(), shown.as_bytes()))
    };
    let may_edit = match hello.token {
        _ if options.token.is_none() || shows(&options.token) => !hello.read_only,
        _ if shows(&options.read_only_token) => false,
        Some(_) => return Err("the token is wrong".into()),
        None => return Err("this server needs a token".into()),
    };
    Ok((hello, may_edit))
}

//! Clients that break the rules. Each is told why it is turned away, and someone else goes on editing meanwhile.

use std::io::Write;
use std::net::TcpStream;

use highground::map::Seed;
use highground::net::{Client, ClientOptions};
use highground::prelude::*;
use serde_json::{Value, json};
use tungstenite::client::ClientRequestBuilder;
use tungstenite::{Message, WebSocket};

use super::{PATIENCE, Served, confirm, join, marker, wait_until};
use crate::Folder;

const TOKEN: &str = "the-editors-token";
const WATCHING: &str = "the-watchers-token";
const TOKENS: [&str; 4] = ["--token", TOKEN, "--read-only-token", WATCHING];

/// A client that is written by hand, from `docs/protocol.md`.
struct Raw(WebSocket<TcpStream>);

impl Raw {
    fn open(server: &Served, headers: &[(&str, &str)]) -> Result<Self, String> {
        let stream = TcpStream::connect(&server.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let request = ClientRequestBuilder::new(format!("ws://{}", server.address).parse().unwrap());
        let request =
            headers.iter().fold(request, |request, (name, value)| request.with_header(*name, *value));
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(response))) => Err(format!(
                "{} {}",
                response.status(),
                String::from_utf8_lossy(response.body().as_ref().unwrap())
            )),
            Err(other) => Err(other.to_string()),
        }
    }

    fn joined(server: &Served, name: &str, token: &str) -> Self {
        let (mut raw, author) = (Self::open(server, &[]).unwrap(), Seed::new(0).with_text(name).bits());
        raw.send(json!({"type": "hello", "version": 1, "author": format!("{author:x}"), "name": name, "token": token}), b"");
        raw.next("map");
        raw
    }

    fn send(&mut self, line: Value, data: &[u8]) -> &mut Self {
        self.send_bytes([line.to_string().as_bytes(), b"\n", data].concat())
    }

    fn send_bytes(&mut self, bytes: Vec<u8>) -> &mut Self {
        // The server may have hung up already.
        _ = self.0.send(Message::binary(bytes));
        self
    }

    fn next(&mut self, kind: &str) -> Value {
        loop {
            if let Message::Binary(bytes) = self.0.read().unwrap() {
                let line: Value =
                    serde_json::from_slice(bytes.split(|&byte| byte == b'\n').next().unwrap()).unwrap();
                if line["type"] == kind {
                    return line;
                }
            }
        }
    }

    fn refusal_of(&mut self, number: u32, form: &str, data: &[u8]) -> String {
        let verdict =
            self.send(json!({"type": "edit", "number": number, "form": form}), data).next("verdict");
        verdict["refusal"].as_str().unwrap_or_else(|| panic!("it was taken: {verdict}")).into()
    }

    fn reason(&mut self) -> String {
        loop {
            if let Message::Close(frame) = self.0.read().unwrap() {
                return frame.unwrap().reason.to_string();
            }
        }
    }
}

/// Runs `abuse` beside an honest client, whose edits before and after must be all that the map has.
fn beside_an_honest_client(flags: &[&str], abuse: impl FnOnce(&Folder, &Served)) {
    let folder = Folder::with_a_map();
    let server = folder.serve(flags);
    let honest = join(&format!("{}#{TOKEN}", server.address), "Honest");
    confirm(&honest, &marker(1));
    abuse(&folder, &server);
    confirm(&honest, &marker(2));
    assert!(server.peak_memory() < 160, "the server took {} MiB", server.peak_memory());
    server.stop();
    assert_eq!((folder.served_map(), honest.map().objects().len()), (honest.map(), 2));
}

#[test]
fn any_address_but_loopback_needs_a_good_token() {
    let folder = Folder::with_a_map();
    for (flags, cause) in [
        ("--listen 0.0.0.0:0", "other machines can reach this address, so it needs a token"),
        ("--listen [::]:0", "it needs a token"),
        (
            "--listen 127.0.0.1:0 --token short",
            "a token must have 12 to 256 letters, and no space at its ends",
        ),
        ("--listen 127.0.0.1:0 --read-only-token the-watchers-token", "needs a token for editing beside it"),
        ("--listen wss://127.0.0.1:0", "put a reverse proxy in front of it"),
    ] {
        assert!(folder.refusal(&format!("serve a.rtsmap {flags}")).ends_with(cause), "{flags}");
    }
}

#[test]
fn a_wrong_token_and_a_watcher_s_edit_are_refused() {
    beside_an_honest_client(&TOKENS, |folder, server| {
        let refusal = |flags: &str| {
            let output = folder.run(
                &format!("apply - --join {}{flags}", server.address),
                r#"{"tool":"marker.start","at":[9,9]}"#,
            );
            assert_eq!(output.status.code(), Some(1));
            String::from_utf8(output.stderr)
                .unwrap()
                .replace(&format!("error: ws://{}: ", server.address), "")
        };
        assert_eq!(refusal(""), "this server needs a token\n");
        assert_eq!(refusal(" --token the-editors-toke"), "the token is wrong\n");
        assert_eq!(refusal(&format!("#{WATCHING}")), "the token is read-only, so it cannot edit\n");
        let script = br#"{"tool":"marker.start","at":[9,9]}"#;
        assert!(
            Raw::joined(server, "Watcher", WATCHING).refusal_of(1, "script", script).contains("read-only")
        );

        let mut options = ClientOptions::default();
        (options.token, options.read_only) = (Some(TOKEN.into()), true);
        let modest = Client::join(&server.address, options).unwrap();
        assert!(modest.map().objects().len() == 1 && modest.apply(&marker(7)).is_err());
        assert!(
            !server.log.lock().unwrap().iter().any(|line| line.contains("-toke")),
            "a token is in the log"
        );
    });
}

#[test]
fn a_browser_s_page_another_version_and_a_proxy_with_no_token_are_refused() {
    beside_an_honest_client(&[], |_, server| {
        for origin in ["https://example.org", "null", "http://127.0.0.1"] {
            let refusal = Raw::open(server, &[("Origin", origin)]).err().unwrap();
            assert!(refusal.starts_with("403 Forbidden pages in a browser cannot join"), "{refusal}");
        }
        assert!(
            Raw::open(server, &[("X-Forwarded-For", "192.0.2.1")]).err().unwrap().contains("has no token")
        );
        let reason =
            Raw::open(server, &[]).unwrap().send(json!({"version": 2, "type": "greeting"}), b"").reason();
        assert_eq!(reason, "the client speaks protocol version 2 and the server 1; update the older one");
    });
}

#[test]
fn oversized_and_malformed_messages_are_refused() {
    beside_an_honest_client(&TOKENS, |_, server| {
        let stranger = || Raw::open(server, &[]).unwrap();
        assert_eq!(stranger().send_bytes(vec![b' '; 5000]).reason(), "a message is past the limit of 4 KiB");
        assert!(stranger().send_bytes(vec![0xff; 50]).reason().starts_with("a message is malformed"));
        assert!(
            stranger()
                .send(json!({"type": "cursor", "version": 1}), b"")
                .reason()
                .contains("must be a hello")
        );

        // A frame that claims a terabyte, and one that is no frame at all.
        let claim = [&[0x82, 0xff][..], &(1u64 << 40).to_be_bytes(), &[0; 4]].concat();
        for (bytes, cause) in
            [(claim, "past the limit of 16384 KiB"), (vec![0x8f, 0x80, 0, 0, 0, 0], "malformed")]
        {
            let mut raw = Raw::joined(server, "Framer", TOKEN);
            raw.0.get_mut().write_all(&bytes).unwrap();
            assert!(raw.reason().contains(cause));
        }
        for line in
            [json!({"type": "edit"}), json!({"type": "cursor", "cursor": {"at": "here"}}), json!([[[[]]]])]
        {
            assert!(
                Raw::joined(server, "Babbler", TOKEN)
                    .send(line, b"")
                    .reason()
                    .starts_with("a message is malformed")
            );
        }
        let mut raw = Raw::joined(server, "Bungler", TOKEN);
        assert!(
            raw.refusal_of(1, "patch", b"RTSPATCH\x01\0\0\0\xff").starts_with("the patch cannot be read")
        );
        assert!(raw.refusal_of(2, "script", b"{\"tool\":").starts_with("line 1: this is not valid JSON"));

        let client = join(&format!("{}#{TOKEN}", server.address), "Large");
        let before = client.map();
        client.submit("Data", Vec::new(), Patch::between(&before, &with_noise(&before, 17 << 20, 0)));
        client.wait_until_confirmed().unwrap();
        assert!(client.take_answers()[0].refusal.as_ref().unwrap().contains("past the limit of 16 MiB"));
        assert_eq!((client.map(), client.steps_done()), (before, 0));
    });
}

#[test]
fn no_action_can_name_a_file_on_the_server() {
    beside_an_honest_client(&[], |folder, server| {
        image::GrayImage::from_pixel(4, 4, [255].into()).save(folder.path("brush.png")).unwrap();
        let copy = r#"{"tool":"stamp.copy","at":[[8,8],[30,30]],"stamp":"there.rtsstamp"}"#;
        folder.json("new b.rtsmap --size 32x32");
        assert!(folder.run("apply b.rtsmap -", copy).status.success());
        let (mut raw, mut numbers) = (Raw::joined(server, "Prier", ""), 1..);
        for (tool, key, name) in [
            ("height.raise", "brush_image", "brush.png"),
            ("stamp.place", "STAMP", "there.rtsstamp"),
            ("stamp.copy", "stamp", "written.rtsstamp"),
            ("map.patch", "patch", "b.rtsmap"),
        ] {
            // The answer is the same whether or not the file is there.
            let refusals =
                [name.into(), folder.path(name).display().to_string(), format!("no-{name}")].map(|path| {
                    let mut line = json!({"tool": tool, "at": [[9, 9], [20, 20]], key: path});
                    line = if key == "patch" { json!({"tool": tool, "settings": {key: path}}) } else { line };
                    raw.refusal_of(numbers.next().unwrap(), "script", line.to_string().as_bytes())
                        .replace(&path, "")
                });
            assert!(
                refusals.iter().all(|refusal| *refusal == refusals[0] && refusal.contains("data:")),
                "{refusals:?}"
            );
        }
        assert!(!folder.path("written.rtsstamp").exists());
    });
}

#[test]
fn a_flood_of_messages_edits_or_connections_is_dropped() {
    beside_an_honest_client(&TOKENS, |_, server| {
        let mut raw = Raw::joined(server, "Pointer", WATCHING);
        (0..30_000).for_each(|_| _ = raw.send(json!({"type": "cursor", "cursor": null}), b""));
        server.wait_for_line("dropped Pointer: it floods the server: over 100 messages a second");

        let mut raw = Raw::joined(server, "Editor", TOKEN);
        for number in 1..2000 {
            let line = json!({"type": "edit", "number": number, "form": "script"});
            _ = raw.0.write(Message::binary(format!("{line}\n{{\"tool\":\"undo\"}}")));
        }
        assert!(raw.send_bytes(Vec::new()).reason().contains("an edit before the last had its verdict"));

        let idle = Vec::from_iter((0..120).map(|_| TcpStream::connect(&server.address).unwrap()));
        server.wait_for_line("the server has 96 connections, which is its limit");
        drop(idle);
        wait_until("room", || Raw::open(server, &[]).is_ok());
    });
}

/// With a section that cannot be compressed.
fn with_noise(map: &Map, bytes: usize, seed: u64) -> Map {
    let words = (0..bytes as i64 / 8).flat_map(|index| Seed::new(seed).with(index).bits().to_le_bytes());
    let mut map = map.clone();
    map.set_custom_section(*b"XBIG", Some(&Vec::from_iter(words))).unwrap();
    map
}

#[test]
fn clients_that_never_read_cost_no_memory_and_are_dropped() {
    beside_an_honest_client(&["--timeout", "3600"], |_, server| {
        // A queue for each would come to 8 times 120 MiB.
        let mut deaf =
            Vec::from_iter((0..8).map(|number| Raw::joined(server, &format!("Deaf {number}"), "")));
        let writer = server.join("Writer");
        for seed in 0..60 {
            writer.submit(
                "Data",
                Vec::new(),
                Patch::between(&writer.map(), &with_noise(&writer.map(), 1 << 20, seed)),
            );
            writer.wait_until_confirmed().unwrap();
        }
        assert_eq!(deaf[0].reason(), "it has fallen too far behind");
    });
    beside_an_honest_client(&["--timeout", "2"], |_, server| {
        let _deaf = Raw::joined(server, "Deaf", "");
        server.wait_for_line("dropped Deaf: it has read nothing for 2 s");
    });
}

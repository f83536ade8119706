//! What either end of a shared map can be sent: WebSocket frames, the messages in them, and the scripts, patches and
//! maps in those. The decoders are private to their crate, so they are compiled in here.

#![no_main]

#[allow(dead_code)]
#[path = "../../../../crates/net/src/protocol.rs"]
mod protocol;
#[allow(dead_code)]
#[path = "../../../../crates/net/src/wire.rs"]
mod wire;

use std::io::{self, Cursor, Read, Write};
use std::sync::LazyLock;

use highground_map::{ContentPack, Map, Patch};
use readers::{outline, run_script, seed, use_map, use_patch, versions};
use tungstenite::protocol::Role;
use tungstenite::{Bytes, WebSocket};

use crate::protocol::{Edit, Form, FromClient, FromServer, MAX_LINE_BYTES, decode, tidy};
use crate::wire::{Incoming, Stream, Wire};

static MAP: LazyLock<Map> = LazyLock::new(|| versions().swap_remove(7));

/// Gives the input, and takes any answer.
struct Peer(Cursor<Vec<u8>>);

impl Read for Peer {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for Peer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn take_edit(form: Form, data: &[u8]) {
    let patch = || if data.starts_with(b"RTS") { data.to_vec() } else { outline::to_patch(data) };
    match form {
        Form::Script => run_script(data, &MAP),
        Form::Patch => Patch::from_bytes(&patch()).iter().for_each(|patch| use_patch(patch, &MAP)),
    }
}

fn take(message: &Bytes) {
    match decode(message, MAX_LINE_BYTES) {
        Ok((FromClient::Hello(hello), _)) => assert!(!tidy(&hello.name).contains(char::is_control)),
        Ok((FromClient::Edit(Edit { form, .. }), data)) => take_edit(form, &data),
        _ => {}
    }
    match decode(message, MAX_LINE_BYTES) {
        Ok((FromServer::Step { form, .. }, data)) => take_edit(form, &data),
        Ok((FromServer::Map { .. }, data)) => {
            Map::from_bytes(&outline::to_map_file(&data))
                .iter()
                .for_each(|map| use_map(map, ContentPack::builtin()));
        }
        _ => {}
    }
}

fn prepare() {
    let lines = [
        r#"{"type":"hello","version":1,"author":"1f","name":"Åsa","token":"t","replays":true,"has":{"run":"2","step":3}}"#,
        r#"{"type":"cursor","cursor":{"at":[1,2],"radius":3,"tool":"cliff.raise"}}"#,
        "{\"type\":\"edit\",\"number\":1,\"form\":\"script\"}\n{\"tool\":\"cliff.raise\",\"at\":[[4,4]]}",
        r#"{"type":"welcome","run":"2","seat":0,"may_edit":true,"sends_map":true,"last_verdict":null}"#,
        r#"{"type":"verdict","number":1,"step":2,"refusal":"no","conflicts":["here"]}"#,
        r#"{"type":"peers","peers":[{"seat":1,"name":"n","may_edit":false,"cursor":null}]}"#,
    ];
    let mut messages: Vec<_> = lines.map(|line| line.as_bytes().to_vec()).into();
    messages.push(
        [&b"{\"type\":\"map\",\"step\":0,\"hash\":\"0\"}\n"[..], &outline::of_map_file(&MAP.to_bytes())]
            .concat(),
    );
    for pair in versions().windows(2) {
        let patch = Patch::between(&pair[0], &pair[1]).to_bytes();
        messages.push(
            [&b"{\"type\":\"edit\",\"number\":1,\"form\":\"patch\"}\n"[..], &outline::of_patch(&patch)]
                .concat(),
        );
        messages.push(
            [&b"{\"type\":\"step\",\"step\":1,\"hash\":\"0\",\"form\":\"patch\"}\n"[..], &patch].concat(),
        );
    }
    // A ping, the message in two masked frames, and a close.
    let framed = |message: &Vec<u8>| {
        let (first, rest) = message.split_at(9);
        let (ping, close) = (b"\x89\x80\0\0\0\0\x02\x89\0\0\0\0", b"\x88\x84\0\0\0\0\x03\xe8no");
        [&ping[..], first, b"\x80\xfe", &(rest.len() as u16).to_be_bytes(), &[0; 4], rest, close].concat()
    };
    seed(messages.iter().map(framed).chain(messages.clone()));
}

libfuzzer_sys::fuzz_target!(init: prepare(), |input: &[u8]| {
    if input.starts_with(b"{") {
        return take(&input.to_vec().into());
    }
    for role in [Role::Server, Role::Client] {
        let stream = Stream::new(Peer(Cursor::new(input.to_vec())));
        let mut wire = Wire::new(WebSocket::from_raw_socket(stream, role, Some(wire::config(64 << 10))));
        let parting = loop {
            match wire.receive() {
                Ok(Some(Incoming::Message(message))) => take(&message),
                Ok(_) => {}
                Err(parting) => break parting,
            }
        };
        wire.hang_up(&parting);
    }
});

//! A reader of `.rtsmap` files that follows `docs/format.md`
//! and shares no code with the library. It panics on a bad file.

use std::collections::BTreeMap;

#[derive(Default)]
pub struct File {
    pub fields: BTreeMap<[u8; 4], Vec<u8>>,
    pub grid: String,
    pub info: String,
    pub game_sections: BTreeMap<[u8; 4], Vec<u8>>,
    pub layers: Vec<Layer>,
    pub placed: BTreeMap<u64, Placed>,
    pub landmarks: BTreeMap<u64, String>,
    /// Whether each road levels, and the layer that it paints.
    pub roads: BTreeMap<u64, (bool, Option<u8>)>,
}

pub struct Layer {
    pub name: Option<String>,
    pub columns: usize,
    /// The whole grid, row by row, with each value's bytes read as little-endian.
    pub values: Vec<u128>,
}

pub struct Placed {
    pub is_tree: bool,
    pub prototype: String,
    pub position: [f64; 2],
    pub lift: f64,
    pub yaw: f64,
    pub scale: [f64; 3],
    pub tint: [u8; 3],
    pub pitch: f64,
    pub roll: f64,
    pub variant: u8,
    pub flags: u8,
}

pub fn read(bytes: &[u8]) -> File {
    let mut file = File::default();
    let mut input = Input(bytes);
    assert_eq!(input.take(8), b"RTSMAP\r\n");
    assert_eq!(input.number(4), 1, "the format version");
    let mut fields = input.sized(4);
    input.check_sum_since(bytes);
    while !fields.0.is_empty() {
        file.fields.insert(fields.array(), fields.sized(4).0.to_vec());
    }
    let mut has_ended = false;
    while !has_ended {
        let start = input.0;
        let (tag, flags, mut body) = (input.array(), input.number(4), input.sized(8));
        input.check_sum_since(start);
        assert_eq!(&tag == b"GRID", file.grid.is_empty(), "GRID comes first");
        match &tag {
            b"GRID" => file.grid = text(&body.packed()),
            b"INFO" => file.info = text(&body.packed()),
            [b'X', ..] => _ = file.game_sections.insert(tag, body.packed()),
            b"LEVL" | b"HGHT" | b"RAMP" | b"CLIF" | b"WATR" | b"HOLE" | b"WGHT" | b"OVRD" | b"DETL"
            | b"CUST" => {
                file.layers.push(read_layer(&tag, &mut body, &file.grid));
            }
            b"TREE" | b"DECO" | b"MARK" => read_objects(&tag, &mut body, &mut file),
            b"ROAD" => {
                while !body.0.is_empty() {
                    let (id, [levels, layer]) = (u64::from_le_bytes(body.array()), body.array());
                    file.roads.insert(id, (levels == 1, (layer != 255).then_some(layer)));
                }
            }
            b"END." => has_ended = true,
            _ if flags & 1 == 0 => continue,
            _ => panic!("{} is required and unknown", tag.escape_ascii()),
        }
        assert!(body.0.is_empty(), "{} has bytes left over", tag.escape_ascii());
    }
    assert!(input.0.is_empty() && !file.info.is_empty(), "END. comes last, after INFO");
    file
}

fn read_layer(tag: &[u8; 4], body: &mut Input, grid: &str) -> Layer {
    let setting = |key: &str| -> usize {
        let (_, rest) = grid.split_once(&format!("\"{key}\":")).expect(key);
        rest.split([',', '}']).next().unwrap().trim().parse().expect(key)
    };
    let name = matches!(tag, b"DETL" | b"CUST").then(|| text(body.sized(1).0));
    let (resolution, default) = match tag {
        b"LEVL" => (0, vec![setting("base_level") as u8]),
        b"HGHT" => (0, vec![0; 4]),
        b"RAMP" | b"CLIF" => (0, vec![0]),
        b"WATR" => (0, i32::MIN.to_le_bytes().to_vec()),
        b"HOLE" => (1, vec![0]),
        b"WGHT" => (setting("weight_resolution"), 255u128.to_le_bytes().to_vec()),
        b"OVRD" => (setting("pathing_resolution"), vec![0]),
        b"DETL" => (setting("detail_resolution"), vec![0]),
        _ => (body.number(1), body.sized(1).0.to_vec()),
    };
    let [columns, rows] = ["width", "height"]
        .map(setting)
        .map(|cells| if resolution == 0 { cells + 1 } else { cells * resolution });
    let side = 16 * resolution.max(1);
    let mut values = vec![little_endian(&default); columns * rows];
    while !body.0.is_empty() {
        let (left, top, mut tile) = (body.number(2) * side, body.number(2) * side, body.sized(4));
        let width = side.min(columns - left);
        let count = width * side.min(rows - top);
        let (varying, constant) = (tile.number(2), little_endian(tile.take(default.len())));
        let planes = tile.blocks(count * varying.count_ones() as usize);
        assert!(tile.0.is_empty(), "a tile has bytes left over");
        let mut tile_values = vec![constant; count];
        let mut byte = 0u8;
        for (place, plane) in (0..16).filter(|place| varying >> place & 1 == 1).zip(planes.chunks(count)) {
            for (value, &step) in tile_values.iter_mut().zip(plane) {
                byte = byte.wrapping_add(step);
                *value |= u128::from(byte) << (8 * place);
            }
        }
        for (row, line) in tile_values.chunks(width).enumerate() {
            values[(top + row) * columns + left..][..width].copy_from_slice(line);
        }
    }
    Layer { name, columns, values }
}

fn read_objects(tag: &[u8; 4], body: &mut Input, file: &mut File) {
    let (count, unpacked) = (body.number(4), body.packed());
    let mut records = Input(&unpacked);
    for _ in 0..count {
        let id = u64::from_le_bytes(records.array());
        match tag {
            b"MARK" => _ = file.landmarks.insert(id, text(records.sized(8).0)),
            _ => _ = file.placed.insert(id, read_placed(tag == b"TREE", &mut records)),
        }
    }
    assert!(records.0.is_empty(), "records are left over");
}

fn read_placed(is_tree: bool, record: &mut Input) -> Placed {
    let (position, [lift, yaw]) = (record.fixed(), record.fixed());
    let prototype = text(record.sized(1).0);
    let scale = if is_tree { [record.fixed::<1>()[0]; 3] } else { record.fixed() };
    let tint = record.array();
    let ([pitch, roll], [variant, flags]) =
        if is_tree { Default::default() } else { (record.fixed(), record.array()) };
    Placed { is_tree, prototype, position, lift, yaw, scale, tint, pitch, roll, variant, flags }
}

/// The bytes that are still to be read.
struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn take(&mut self, length: usize) -> &'a [u8] {
        self.0.split_off(..length).expect("the data is cut short")
    }

    fn array<const N: usize>(&mut self) -> [u8; N] {
        self.take(N).try_into().unwrap()
    }

    fn number(&mut self, size: usize) -> usize {
        little_endian(self.take(size)).try_into().unwrap()
    }

    fn fixed<const N: usize>(&mut self) -> [f64; N] {
        [(); N].map(|()| f64::from(i32::from_le_bytes(self.array())) / 1024.0)
    }

    /// A length of `size` bytes, and then that many.
    fn sized(&mut self, size: usize) -> Self {
        let length = self.number(size);
        Self(self.take(length))
    }

    fn check_sum_since(&mut self, start: &[u8]) {
        let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xEDB8_8320);
        let covered = &start[..start.len() - self.0.len()];
        let crc = covered.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift));
        assert_eq!(!crc, u32::from_le_bytes(self.array()), "a checksum");
    }

    fn packed(&mut self) -> Vec<u8> {
        let length = self.number(8);
        self.blocks(length)
    }

    fn blocks(&mut self, length: usize) -> Vec<u8> {
        let mut data = Vec::new();
        while data.len() < length {
            let piece = lz4_block(self.sized(2));
            assert_eq!(piece.len(), (length - data.len()).min(32_768), "the length of a piece");
            data.extend(piece);
        }
        data
    }
}

fn lz4_block(mut block: Input) -> Vec<u8> {
    let mut piece = Vec::new();
    loop {
        let token = block.number(1);
        let literals = lz4_length(token >> 4, &mut block);
        piece.extend(block.take(literals));
        if block.0.is_empty() {
            return piece;
        }
        let offset = block.number(2);
        // One byte at a time, because a match may overlap what it writes.
        for _ in 0..4 + lz4_length(token & 15, &mut block) {
            piece.push(piece[piece.len() - offset]);
        }
    }
}

fn lz4_length(nibble: usize, block: &mut Input) -> usize {
    let (mut length, mut goes_on) = (nibble, nibble == 15);
    while goes_on {
        let more = block.number(1);
        (length, goes_on) = (length + more, more == 255);
    }
    length
}

fn little_endian(bytes: &[u8]) -> u128 {
    bytes.iter().rfold(0, |value, &byte| value << 8 | u128::from(byte))
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec()).unwrap()
}

use std::path::Path;

use highground::exchange::export_arrays;
use highground::prelude::*;
use serde_json::Value;

use crate::text_maps::scripted;

/// The header and the data of an array.
fn array(folder: &Path, name: &str) -> (String, Vec<u8>) {
    let bytes = std::fs::read(folder.join(name).with_extension("npy")).unwrap();
    let start = 10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]]));
    assert!(bytes.starts_with(b"\x93NUMPY\x01\x00") && start % 64 == 0 && bytes[start - 1] == b'\n');
    (String::from_utf8(bytes[10..start].to_vec()).unwrap(), bytes[start..].to_vec())
}

#[test]
fn arrays_are_indexed_by_row_then_column() {
    let map = scripted(
        r#"{"tool":"cliff.raise","at":[20,6],"brush":{"radius":1}}
           {"tool":"water.paint","at":[50,50]}
           {"tool":"marker.start","at":[40,8],"settings":{"yaw":90}}"#,
    );
    let folder = tempfile::tempdir().unwrap();
    export_arrays(&map, &ContentPack::builtin(), folder.path()).unwrap();
    let shapes = [
        ("level ramp cliff_type", "'|u1', 'fortran_order': False, 'shape': (33, 33)", 33 * 33),
        ("height water", "'<f4', 'fortran_order': False, 'shape': (33, 33)", 33 * 33 * 4),
        ("hole", "(32, 32)", 32 * 32),
        ("splat", "(128, 128, 16)", 128 * 128 * 16),
        ("detail", "(64, 64, 0)", 0),
        ("pathing overrides", "(64, 64)", 64 * 64),
    ];
    for (names, shape, length) in shapes {
        for (header, data) in names.split(' ').map(|name| array(folder.path(), name)) {
            assert!(header.contains(shape) && data.len() == length, "{names}: {header}");
        }
    }
    let float = |name, index: usize| f32::from_le_bytes(array(folder.path(), name).1.as_chunks().0[index]);
    assert_eq!((array(folder.path(), "level").1[3 * 33 + 10], float("height", 3 * 33 + 10)), (3, 6.0));
    assert!(float("water", 0).is_nan() && (float("water", 25 * 33 + 25) - 5.2).abs() < 1e-3);
    assert_eq!(
        [0, 6 * 64 + 20, 50 * 64 + 50].map(|index| array(folder.path(), "pathing").1[index]),
        [7, 4 | 8, 4 | 64]
    );
    let description: Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("map.json")).unwrap()).unwrap();
    assert_eq!(
        ["x", "z", "yaw", "player"].map(|key| description["starts"][0][key].as_f64().unwrap()),
        [40.0, 8.0, 90.0, 0.0]
    );
    assert!(
        ["trees", "decor", "markers", "regions", "roads"].iter().all(|list| description[list].is_array())
    );
}

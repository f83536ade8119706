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
    assert!(description["starts"][0]["id"].is_u64());
    assert!(
        ["trees", "decor", "markers", "regions", "roads"].iter().all(|list| description[list].is_array())
    );
}

#[test]
fn each_object_is_in_its_list_and_each_grass_in_use_has_a_plane() {
    let map = scripted(
        r#"{"tool":"marker.start","at":[50,8],"settings":{"player":1}}
           {"tool":"marker.start","at":[8,50],"settings":{"player":0}}
           {"tool":"tree.place","at":[20,20],"settings":{"scatter":false,"prototypes":["oak"]}}
           {"tool":"decor.place","at":[30,20],"settings":{"prototypes":["boulder"]}}
           {"tool":"marker.point","at":[40,20]}
           {"tool":"marker.region","at":[[4,4],[12,12]]}
           {"tool":"road.draw","at":[[30,60],[60,60]]}
           {"tool":"detail.paint","at":[48,36],"brush":{"radius":6},"settings":{"prototypes":["daisy"]}}"#,
    );
    let folder = tempfile::tempdir().unwrap();
    export_arrays(&map, &ContentPack::builtin(), folder.path()).unwrap();
    let description: Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("map.json")).unwrap()).unwrap();
    let lists = ["trees", "decor", "starts", "markers", "regions", "roads", "details"];
    assert_eq!(lists.map(|list| description[list].as_array().unwrap().len()), [1, 1, 2, 1, 1, 1, 1]);
    assert_eq!(["trees", "decor"].map(|list| &description[list][0]["prototype"]), ["oak", "boulder"]);
    assert_eq!([0, 1].map(|index| &description["starts"][index]["x"]), [8.0, 50.0]);
    let (header, density) = array(folder.path(), "detail");
    assert!(header.contains("(64, 64, 1)") && density[36 * 64 + 48] > 0 && density[48 * 64 + 36] == 0);
}

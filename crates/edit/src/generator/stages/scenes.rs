//! Small groups of decor that tell a story. Each piece is a prototype, its place in metres, and its yaw.

pub(super) type Piece = (&'static str, [f64; 2], f64);

/// No piece reaches farther from a scene's middle.
pub(super) const REACH: f64 = 6.0;

const SHRINE: &[Piece] = &[
    ("statue", [0.0, 0.0], 0.0),
    ("pillar", [3.2, 2.6], 0.0),
    ("pillar", [-3.2, 2.6], 40.0),
    ("ruined-wall", [0.4, -3.6], 0.0),
    ("ruined-wall", [-3.8, -1.2], 75.0),
    ("pebbles", [3.4, -1.6], 0.0),
];

const GATE: &[Piece] = &[
    ("arch", [0.0, 2.0], 0.0),
    ("ruined-wall", [4.0, 1.2], 20.0),
    ("obelisk", [-0.6, -2.8], 10.0),
    ("pillar", [-4.0, 0.6], 0.0),
    ("bush", [3.0, -2.0], 0.0),
];

const CAMP: &[Piece] = &[
    ("campfire", [0.0, 0.8], 0.0),
    ("tent", [-3.0, -2.0], 45.0),
    ("tent", [2.6, -2.6], -40.0),
    ("crate", [4.4, 1.0], 15.0),
    ("barrel", [3.6, 2.6], 0.0),
    ("banner", [-3.2, 2.6], 0.0),
];

const FARM: &[Piece] = &[
    ("hut", [-1.2, -1.8], 0.0),
    ("well", [3.6, 1.6], 0.0),
    ("haystack", [3.4, -2.6], 0.0),
    ("cart", [-3.6, 2.8], 60.0),
    ("lantern", [0.6, 2.4], 0.0),
];

const STONES: &[Piece] = &[
    ("rock-spire", [0.0, -1.0], 0.0),
    ("boulder", [2.8, 1.0], 0.0),
    ("boulder", [-2.6, 0.6], 90.0),
    ("bones", [0.4, 3.0], 30.0),
    ("pebbles", [-1.8, -3.6], 0.0),
];

pub(super) const ALL: [&[Piece]; 5] = [SHRINE, CAMP, GATE, FARM, STONES];

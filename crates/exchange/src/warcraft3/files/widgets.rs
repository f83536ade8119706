//! `war3map.doo` and `war3mapUnits.doo`: what the game calls widgets, which is all that stands on the ground.

use super::Id;
use super::bytes::Bytes;
use crate::error::Cause;

/// The least that a doodad or a unit takes.
const LEAST_BYTES: usize = 42;
/// Of doodads, and of units. The game's own editor allows far fewer.
const MAX_WIDGETS: usize = 100_000;

#[derive(Default)]
pub(crate) struct Widgets {
    pub placed: Vec<Widget>,
    /// Decorations that replace a piece of cliff.
    pub on_cliffs: Vec<Id>,
}

pub(crate) struct Widget {
    pub id: Id,
    pub variation: u32,
    /// East, north and up.
    pub position: [f64; 3],
    /// Radians from east toward north.
    pub angle: f64,
    /// Forwards, sideways and up.
    pub scale: [f64; 3],
    /// Whether the editor fixed its height, rather than letting it follow the ground.
    pub has_own_height: bool,
    /// Of a doodad: a percentage, or 255 if it cannot be destroyed.
    pub life: u8,
    /// Of a unit, from 0.
    pub player: u32,
    pub gold: u32,
}

#[derive(Clone, Copy)]
struct Dialect {
    version: u32,
    subversion: u32,
    has_skins: bool,
}

impl Widgets {
    pub(crate) fn parse_doodads(bytes: &[u8]) -> Result<Self, Cause> {
        in_either_dialect(bytes, |bytes, dialect| {
            let placed = (0..count(bytes)?).map(|_| doodad(bytes, dialect)).collect::<Result<_, _>>()?;
            let _version = bytes.u32()?;
            let on_cliffs = bytes.list::<16>()?.iter().map(|entry| Id(entry.as_chunks().0[0])).collect();
            Ok(Self { placed, on_cliffs })
        })
    }

    pub(crate) fn parse_units(bytes: &[u8]) -> Result<Self, Cause> {
        // Protected maps leave a stub, since the game makes its units from the script.
        if bytes.len() < 16 && !bytes.starts_with(b"W3do") {
            return Ok(Self::default());
        }
        in_either_dialect(bytes, |bytes, dialect| {
            let placed = (0..count(bytes)?).map(|_| unit(bytes, dialect)).collect::<Result<_, _>>()?;
            Ok(Self { placed, on_cliffs: Vec::new() })
        })
    }
}

/// No version tells whether there are skin ids, so the right reading is the one that ends with the file.
fn in_either_dialect(
    bytes: &[u8],
    parse: impl Fn(&mut Bytes, Dialect) -> Result<Widgets, Cause>,
) -> Result<Widgets, Cause> {
    let mut start = Bytes::signed(bytes, "W3do")?;
    let at_version = start.clone();
    let (version, subversion) = (start.u32()?, start.u32()?);
    if !matches!(version, 7 | 8) {
        return Err(at_version.error(format!("this is version {version}; only 7 and 8 can be read")));
    }
    let attempt = |has_skins| {
        let mut bytes = start.clone();
        match parse(&mut bytes, Dialect { version, subversion, has_skins }) {
            Ok(_) if bytes.left() > 0 => {
                Err((bytes.at, bytes.error("the file goes on after its last entry")))
            }
            parsed => parsed.map_err(|cause| (bytes.at, cause)),
        }
    };
    // Of two failures, the later is more likely the real damage.
    attempt(false).or_else(|plain| {
        attempt(true).map_err(|skinned| if skinned.0 > plain.0 { skinned.1 } else { plain.1 })
    })
}

fn count(bytes: &mut Bytes) -> Result<usize, Cause> {
    match bytes.count(LEAST_BYTES)? {
        count @ ..=MAX_WIDGETS => Ok(count),
        count => Err(bytes.error(format!("its {count} entries are past the limit of {MAX_WIDGETS}"))),
    }
}

fn shared_fields(bytes: &mut Bytes, dialect: Dialect) -> Result<Widget, Cause> {
    let (id, variation) = (bytes.id()?, bytes.u32()?);
    let (position, [angle], scale) = (bytes.floats()?, bytes.floats()?, bytes.floats()?);
    bytes.take(if dialect.has_skins { 4 } else { 0 })?;
    let has_own_height = bytes.u8()? & 4 != 0;
    Ok(Widget { id, variation, position, angle, scale, has_own_height, life: u8::MAX, player: 0, gold: 0 })
}

fn skip_dropped_items(bytes: &mut Bytes) -> Result<(), Cause> {
    (0..bytes.count(4)?).try_for_each(|_| bytes.list::<8>().map(drop))
}

fn doodad(bytes: &mut Bytes, dialect: Dialect) -> Result<Widget, Cause> {
    let (widget, life) = (shared_fields(bytes, dialect)?, bytes.u8()?);
    if dialect.version == 8 {
        let _item_table = bytes.u32()?;
        skip_dropped_items(bytes)?;
    }
    let _serial_number = bytes.u32()?;
    Ok(Widget { life, ..widget })
}

fn unit(bytes: &mut Bytes, dialect: Dialect) -> Result<Widget, Cause> {
    let (widget, player) = (shared_fields(bytes, dialect)?, bytes.u32()?);
    let in_expansion = |length| if dialect.subversion >= 11 { length } else { 0 };
    let _flags_life_mana_and_item_table = bytes.take(10 + in_expansion(4))?;
    skip_dropped_items(bytes)?;
    let gold = bytes.u32()?;
    let _range_level_and_attributes = bytes.take(8 + in_expansion(12))?;
    let (_inventory, _abilities) = (bytes.list::<8>()?, bytes.list::<12>()?);
    // How a random unit is picked.
    match bytes.u32()? {
        0 => drop(bytes.take(4)?),
        1 => drop(bytes.take(8)?),
        2 => drop(bytes.list::<8>()?),
        _ => {}
    }
    let _color_waygate_and_serial_number = bytes.take(12)?;
    Ok(Widget { player, gold, ..widget })
}

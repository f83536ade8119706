//! Splat maps and masks as ground layers.

use std::path::{Path, PathBuf};

use highground_edit::EditError;
use highground_map::layers::{self, Value};
use highground_map::pack::Tileset;
use highground_map::{Lattice, LayerId, Map, MapError, Texel, Weights};

use super::Mask;
use crate::ExchangeError;
use crate::error::Cause;
use crate::heightmap::read_picture;

const CHANNELS: [&str; 4] = ["red", "green", "blue", "alpha"];

/// What the channels leave short of full goes to the first layer, unless one of them is that layer.
pub(super) fn splat(
    map: &mut Map,
    tileset: &Tileset,
    paths: &[PathBuf],
    names: &[String],
) -> Result<(), ExchangeError> {
    let Some(first) = paths.first() else { return Ok(()) };
    let (layout, lattice) = (*map.layout(), Lattice::Texels(map.layout().weight_resolution));
    let named: Result<Vec<usize>, _> = names.iter().map(|name| layer_named(tileset, name)).collect();
    let mut layers = named.map_err(|cause| ExchangeError::new(first, cause))?;
    if layers.is_empty() {
        layers.extend(0..tileset.layers.len().min(Weights::LAYERS));
    }
    let mut masks = Vec::new();
    for (path, first_channel) in paths.iter().zip((0..).step_by(4)) {
        let picture = read_picture(path).map_err(|cause| ExchangeError::new(path, cause))?;
        let pixels = picture.to_rgba8().into_raw();
        let channel = |channel: usize| pixels.iter().skip(channel).step_by(4).copied();
        let is_used = |number| channel(number).any(|share| share > 0);
        // Many programs add an opaque alpha to a picture that had none.
        let has_alpha =
            picture.color().has_alpha() && (channel(3).any(|share| share < 255) || !(0..3).any(is_used));
        for number in (0..3 + usize::from(has_alpha)).filter(|&number| is_used(number)) {
            let &layer = layers.get(first_channel + number).ok_or_else(|| {
                let cause = format!(
                    "its {} has no ground layer to stand for; name one with --splat-layers",
                    CHANNELS[number]
                );
                ExchangeError::new(path, cause)
            })?;
            masks.push((layer, Mask::new(&picture, channel(number).collect(), &layout, lattice)));
        }
    }
    let fills_up = masks.iter().all(|(layer, _)| *layer != 0);
    let weights = |texel: Texel| {
        let (at, mut shares) = (layout.position(lattice, texel), [0u16; Weights::LAYERS]);
        masks.iter().for_each(|(layer, mask)| {
            shares[*layer] = shares[*layer].saturating_add(mask.at(at).round() as u16)
        });
        if fills_up {
            shares[0] = shares.iter().fold(255, |rest: u16, &share| rest.saturating_sub(share));
        }
        Weights::from_shares(shares)
    };
    map.fill(&layers::WEIGHTS, weights).map_err(|cause| ExchangeError::new(first, cause))
}

pub(super) fn coat(map: &mut Map, tileset: &Tileset, name: &str, path: &Path) -> Result<(), Cause> {
    let (layer, layout) = (layer_named(tileset, name)?, *map.layout());
    let lattice = Lattice::Texels(layout.weight_resolution);
    let mask = Mask::read(path, &layout, lattice)?;
    Ok(map.update_tiles(&LayerId::Weights, [layout.sites(lattice)], |texels, values| {
        for (texel, bits) in texels.sites::<Texel>().zip(values) {
            let thickness = mask.at(layout.position(lattice, texel)).round() as u8;
            *bits = Weights::from_bits(*bits).coated(layer, thickness).to_bits();
        }
        Ok::<_, MapError>(())
    })?)
}

fn layer_named(tileset: &Tileset, name: &str) -> Result<usize, EditError> {
    let known = tileset.layers.iter().map(|layer| layer.name.as_str());
    tileset.layer_named(name.trim()).ok_or_else(|| EditError::unknown("ground layer", name, known))
}

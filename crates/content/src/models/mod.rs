//! The built-in trees, decor, grasses and resources: short recipes for a modelling kit, over one atlas.

mod atlas;
mod chance;
mod decor;
mod grasses;
mod kit;
#[cfg(test)]
mod tests;
mod trees;

use std::sync::Arc;

use highground_map::{ContentPack, Seed};

use crate::{Model, Texture};
pub(crate) use atlas::atlas;
use kit::{Kit, Recipe};

fn recipes() -> impl Iterator<Item = &'static (&'static str, Recipe)> {
    [trees::RECIPES, grasses::RECIPES].into_iter().chain(decor::RECIPES).flatten()
}

/// One variant of the built-in prototype with this id. Past its last variant they start again.
pub(crate) fn builtin_model(id: &str, variant: u8, atlas: &Arc<Texture>) -> Option<Model> {
    let (_, recipe) = recipes().find(|(known, _)| *known == id)?;
    let variant = variant % ContentPack::builtin().prototype(id)?.1.variants.max(1);
    let mut model = Kit::build(*recipe, Seed::new(variant.into()).with_text(id), variant.into(), atlas);
    if grasses::RECIPES.iter().any(|(known, _)| *known == id) {
        model.middle.clear();
    }
    Some(model)
}

//! Hiding entities that stand in the fog.
//!
//! `Visibility` belongs to the game. What is overridden is the `InheritedVisibility` that Bevy derives from it.

use bevy::prelude::*;
use highground::nav::Sight;

use super::FogOfWar;
use crate::Terrain;

/// Hides its entity, with all its descendants, while the shown team cannot see where it stands. Its `Visibility`
/// is left alone. Over no terrain with fog, it is shown.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub enum HideInFog {
    /// Shown only while in sight, as a unit is.
    #[default]
    UnlessVisible,
    /// Shown once its place has been explored, as a resource or a building is.
    UnlessExplored,
}

/// On an entity with [`HideInFog`] while the fog hides it, so that `Without<HiddenByFog>` finds what a player can
/// select. The plugin adds and removes it.
#[derive(Component, Clone, Copy, Debug)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct HiddenByFog;

type Hider<'a> = (Entity, Ref<'a, HideInFog>, Ref<'a, GlobalTransform>, Has<HiddenByFog>);

pub(super) fn mark_hidden(
    mut commands: Commands,
    terrains: Query<(Ref<FogOfWar>, &Terrain, Ref<GlobalTransform>)>,
    hiders: Query<Hider>,
    released: Query<Entity, (With<HiddenByFog>, Without<HideInFog>)>,
    mut fog_count: Local<usize>,
) {
    let fogs: Vec<_> = terrains.iter().map(|terrain| (terrain.2.affine().inverse(), terrain)).collect();
    let is_stale = std::mem::replace(&mut *fog_count, fogs.len()) != fogs.len()
        || fogs.iter().any(|(_, (fog, _, placed))| fog.is_changed() || placed.is_changed());
    for (entity, rule, placed, was_hidden) in &hiders {
        if !is_stale && !rule.is_changed() && !placed.is_changed() {
            continue;
        }
        let is_hidden = fogs.iter().any(|(to_map, (fog, terrain, _))| {
            let at = to_map.transform_point3(placed.translation()).xz();
            terrain.map().layout().contains(at.into())
                && match fog.shown_sight(at) {
                    Sight::Visible => false,
                    Sight::Explored => *rule == HideInFog::UnlessVisible,
                    Sight::Unexplored => true,
                }
        });
        match (was_hidden, is_hidden) {
            (false, true) => _ = commands.entity(entity).try_insert(HiddenByFog),
            (true, false) => _ = commands.entity(entity).try_remove::<HiddenByFog>(),
            _ => {}
        }
    }
    released.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<HiddenByFog>());
}

fn family(root: Entity, children: &Query<&Children>, mut visit: impl FnMut(Entity)) {
    visit(root);
    children.iter_descendants(root).for_each(visit);
}

/// Has Bevy work out again what was overridden.
pub(super) fn reveal(
    revealed: On<Remove, HiddenByFog>,
    children: Query<&Children>,
    mut visibilities: Query<&mut Visibility>,
) {
    family(revealed.entity, &children, |entity| {
        visibilities.get_mut(entity).into_iter().for_each(|mut visibility| visibility.set_changed());
    });
}

type Stirred = Or<(Changed<InheritedVisibility>, Changed<ChildOf>, Added<HiddenByFog>)>;

/// Overrides what has just been hidden, and what Bevy has just shown inside something hidden.
pub(super) fn conceal(
    hidden: Query<(), With<HiddenByFog>>,
    (parents, children): (Query<&ChildOf>, Query<&Children>),
    mut visibilities: ParamSet<(Query<Entity, Stirred>, Query<&mut InheritedVisibility>)>,
) {
    let is_in_fog = |&entity: &Entity| {
        hidden.contains(entity) || parents.iter_ancestors(entity).any(|parent| hidden.contains(parent))
    };
    let stirred: Vec<_> = visibilities.p0().iter().filter(is_in_fog).collect();
    let mut inherited = visibilities.p1();
    for root in stirred {
        family(root, &children, |entity| {
            if let Ok(mut visibility) = inherited.get_mut(entity) {
                visibility.set_if_neq(InheritedVisibility::HIDDEN);
            }
        });
    }
}

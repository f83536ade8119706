use std::collections::HashSet;
use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec3Swizzles};
use highground_map::pack::{FootprintShape, Prototype, PrototypeKind};
use highground_mesh::Mesh;

use super::*;
use crate::placeholder_model::placeholder_model;
use crate::{Matter, ModelDetail};

static ATLAS: LazyLock<Arc<Texture>> = LazyLock::new(|| Arc::new(atlas()));

/// Every variant of every built-in prototype, with a name for failures.
static MODELS: LazyLock<Vec<(String, Prototype, Model)>> = LazyLock::new(|| {
    let mut models = Vec::new();
    for (id, prototype) in &ContentPack::builtin().prototypes {
        for variant in 0..prototype.variants {
            models.push((
                format!("{id} {variant}"),
                prototype.clone(),
                builtin_model(id, variant, &ATLAS).expect(id),
            ));
        }
    }
    models
});

fn levels(model: &Model) -> impl Iterator<Item = &Mesh<ModelDetail>> {
    model
        .near
        .iter()
        .chain(&model.middle)
        .map(|part| &part.mesh)
        .chain([&model.far])
        .filter(|mesh| !mesh.is_empty())
}

fn bounds(mesh: &Mesh<ModelDetail>) -> [Vec3; 2] {
    mesh.triangles().flatten().fold([Vec3::MAX, Vec3::MIN], |[low, high], at| [low.min(at), high.max(at)])
}

/// Runs a check on every model, and lists all that fail.
fn require(check: impl Fn(&Prototype, &Model) -> bool) {
    let failed: Vec<_> =
        MODELS.iter().filter(|(_, of, model)| !check(of, model)).map(|(name, ..)| name).collect();
    assert!(failed.is_empty(), "{failed:?}");
}

#[test]
fn recipes_and_prototypes_match() {
    let mut ids: Vec<_> = recipes().map(|(id, _)| *id).collect();
    ids.sort_unstable();
    assert_eq!(ids, ContentPack::builtin().prototypes.keys().collect::<Vec<_>>());
    assert_eq!(builtin_model("unheard-of", 0, &ATLAS), None);
    assert_eq!(builtin_model("oak", 255, &ATLAS), builtin_model("oak", 1, &ATLAS));
}

#[test]
fn meshes_are_sound() {
    let is_sound = |mesh: &Mesh<ModelDetail>| {
        let is_share = |value: &f32| (0.0..=1.0).contains(value);
        mesh.positions.iter().all(|&at| Vec3::from(at).is_finite())
            && mesh.normals.iter().all(|&normal| Vec3::from(normal).is_normalized())
            && mesh.details.iter().all(|of| of.uv.iter().chain(&of.color).chain([&of.sway]).all(is_share))
            && mesh.indices.chunks(3).all(|corners| {
                let matter = |corner: usize| mesh.details[corners[corner] as usize].matter;
                matter(0) == matter(1) && matter(0) == matter(2)
            })
    };
    require(|_, model| levels(model).all(is_sound));
    assert_eq!(levels(&placeholder_model()).filter(|mesh| is_sound(mesh)).count(), 3);
}

#[test]
fn each_level_is_one_part_within_its_budget() {
    require(|prototype, model| {
        let budgets = match prototype.kind {
            PrototypeKind::Tree => [700, 140, 36],
            PrototypeKind::Detail => [14, 0, 0],
            _ => [900, 250, 40],
        };
        let shares_atlas =
            |part: &crate::Part| part.texture.as_ref().is_some_and(|of| Arc::ptr_eq(of, &ATLAS));
        (model.near.len(), model.middle.len()) == (1, usize::from(budgets[1] > 0))
            && model.near.iter().chain(&model.middle).all(shares_atlas)
            && levels(model).zip(budgets).all(|(mesh, budget)| mesh.indices.len() / 3 <= budget)
    });
}

#[test]
fn models_are_rooted_and_still_at_the_root() {
    require(|_, model| {
        model.near.iter().chain(&model.middle).all(|part| {
            let mut vertices = part.mesh.positions.iter().zip(&part.mesh.details);
            bounds(&part.mesh)[0].y < -0.02 && vertices.all(|(at, detail)| at[1] > 0.0 || detail.sway == 0.0)
        })
    });
}

#[test]
fn variants_differ() {
    for (index, (name, _, model)) in MODELS.iter().enumerate() {
        let positions = &model.near[0].mesh.positions;
        assert!(MODELS[..index].iter().all(|other| other.2.near[0].mesh.positions != *positions), "{name}");
    }
}

#[test]
fn far_shapes_are_closed_and_face_outward() {
    require(|prototype, Model { far, .. }| {
        let edges: HashSet<_> =
            far.indices.chunks(3).flat_map(|of| [(of[0], of[1]), (of[1], of[2]), (of[2], of[0])]).collect();
        // Shapes follow one another, and each ends where no triangle has a corner on both sides.
        let mut volumes = Vec::new();
        let mut highest = None;
        for (indices, [a, b, c]) in far.indices.chunks(3).zip(far.triangles()) {
            if indices.iter().min() > highest
                && edges.iter().all(|(from, to)| (Some(from) > highest) == (Some(to) > highest))
            {
                volumes.push(0.0);
            }
            highest = highest.max(indices.iter().max());
            *volumes.last_mut().unwrap() += a.dot(b.cross(c));
        }
        edges.len() == far.indices.len()
            && edges.iter().all(|&(from, to)| edges.contains(&(to, from)))
            && volumes.iter().all(|&volume| volume > 0.0)
            && (prototype.kind != PrototypeKind::Tree || !far.is_empty())
    });
}

#[test]
fn levels_agree_in_size() {
    require(|prototype, model| {
        let [low, high] = bounds(&model.near[0].mesh);
        let is_alike = |mesh| {
            let [other_low, other_high] = bounds(mesh);
            let error = (other_high - high).abs().max((other_low - low).abs().with_y(0.0));
            error.max_element() < 0.3 * (high - low).max_element()
        };
        levels(model).all(is_alike) && (prototype.kind != PrototypeKind::Tree || (5.0..8.1).contains(&high.y))
    });
}

#[test]
fn what_stands_on_the_ground_agrees_with_the_footprint() {
    require(|prototype, model| {
        let half = match prototype.footprint.map(|footprint| footprint.shape) {
            Some(FootprintShape::Circle(radius)) => Vec2::splat(radius.to_f64() as f32),
            Some(FootprintShape::Box(half)) => half.map(|half| half.to_f64() as f32).into(),
            None => return true,
        };
        let mesh = &model.near[0].mesh;
        let standing = mesh.positions.iter().zip(&mesh.details).filter(|(at, detail)| {
            at[1] < 1.0 && !matches!(detail.matter, Matter::Leaves | Matter::Evergreen)
        });
        let reach = standing.fold(Vec2::ZERO, |reach, (&at, _)| reach.max(Vec3::from(at).xz().abs()));
        (reach / half).max_element() > 0.55 && (reach - half).max_element() < 1.0
    });
}

#[test]
fn the_top_of_a_bridge_follows_its_deck() {
    let height_at = |mesh: &Mesh<ModelDetail>, at: Vec2| {
        let hits = mesh.triangles().filter_map(|corners| {
            let [a, b, c] = corners.map(|corner| corner.xz() - at);
            let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let weights = weights / weights.element_sum();
            (weights.is_finite() && weights.min_element() > -1e-4)
                .then(|| weights.dot(corners.map(|corner| corner.y).into()))
        });
        hits.fold(f32::MIN, f32::max)
    };
    assert_eq!(MODELS.iter().filter(|(_, prototype, _)| prototype.deck.is_some()).count(), 4);
    require(|prototype, model| {
        let Some(deck) = prototype.deck else { return true };
        (0..500).map(Seed::new).all(|seed| {
            let [across, along] = [0, 1].map(|axis| seed.with(axis).between(-0.95, 0.95));
            let at =
                glam::dvec2(across * deck.half_size[0].to_f64(), along / 0.95 * deck.half_size[1].to_f64());
            let wanted = deck.height.to_f64() + deck.arch.to_f64() * (1.0 - (along / 0.95).powi(2));
            levels(model).all(|mesh| (f64::from(height_at(mesh, at.as_vec2())) - wanted).abs() < 0.05)
        })
    });
}

//! The checks of ramps. A ramp is a patch of ramp cells; each gets the first finding that explains it.

mod blocked;
mod crossing;
mod dead_end;
mod invalid;
mod narrow;

use highground_map::surface::CellKind;
use highground_map::{Cell, Lattice, LayerId, Rect, Texel};
use highground_nav::Flags;

use self::crossing::Crossings;
use super::survey::{Mask, Patches, middle};
use super::{Finding, Severity, Survey};

struct Ramps<'a> {
    survey: &'a Survey<'a>,
    cells: Patches,
    squares: Mask,
}

pub(super) fn check(survey: &Survey) -> Vec<Finding> {
    let (map, layout) = (survey.map(), survey.map().layout());
    if map.is_untouched(&LayerId::Ramp, layout.sites(Lattice::Vertices)) {
        return Vec::new();
    }
    let playable = map.playable();
    let cells = Mask::from_fn(layout.cells(), |cell: Cell| {
        let shape = map.surface().cell(cell).filter(|_| playable.contains(cell));
        shape.is_some_and(|shape| shape.kind == CellKind::Ramp && !shape.is_hole)
    });
    let squares = cells.spread(layout.pathing_resolution.into(), 0);
    let ramps = Ramps { survey, cells: Patches::of(&cells), squares };
    let crossings = Crossings::new(&ramps);
    let (terrain, mut findings) = (crossings.over(&survey.terrain), Vec::new());
    let mut sound = Vec::new();
    for (ramp, crossing) in terrain.iter().enumerate() {
        // Wholly under deep water, it is the shape of a lake's bed.
        if ramps.squares(ramp).all(|square| survey.cleared.flags(square).has(Flags::DEEP)) {
            continue;
        }
        let fatal = invalid::check(&ramps, ramp)
            .or_else(|| blocked::by_terrain(&ramps, ramp, crossing))
            .or_else(|| dead_end::check(&ramps, ramp, crossing));
        if fatal.is_none() {
            findings.extend(narrow::check(&ramps, ramp, crossing));
            sound.push(ramp);
        }
        findings.extend(fatal);
    }
    findings.extend(blocked::by_objects(&ramps, &crossings, &sound, &terrain));
    findings
}

impl Ramps<'_> {
    fn squares(&self, ramp: usize) -> impl Iterator<Item = Texel> {
        let resolution = self.survey.map().layout().pathing_resolution.into();
        self.cells.sites::<Cell>(ramp).flat_map(move |cell| Rect::of(cell).finer(resolution).sites())
    }

    fn has_any(&self, ramp: usize, flags: Flags) -> bool {
        self.squares(ramp).any(|square| self.survey.cleared.flags(square).has(flags))
    }

    fn warning(&self, ramp: usize, code: &'static str, message: impl Into<String>) -> Finding {
        let at = middle(self.survey.map().layout(), Lattice::Texels(1), self.cells.sites(ramp));
        Finding::new(Severity::Warning, code, message).at(at).covering(0.0)
    }
}

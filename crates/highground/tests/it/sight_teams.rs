//! Fog over time: many viewers, teams and alliances, on a map that changes.

use highground::glam::Vec2;
use highground::map::Rect;
use highground::map::pack::{Effect, Footprint, FootprintShape};
use highground::nav::FootprintId;
use highground::prelude::*;

use crate::random::{Dice, for_seeds};
use crate::random_actions::apply;
use crate::sight::{BLUE, assert_fog, cells_of, looked, scene};
use crate::sight_random::{PLAYING, sight_pack};
use crate::text_maps::{flat, pathing};

const RED: Team = Team::new(1).unwrap();
const GREEN: Team = Team::new(15).unwrap();

/// One that sees only its own cell, in the first row.
fn sentry(team: Team, column: u8) -> Viewer {
    Viewer::new(team, [2.0 * f32::from(column) + 1.0, 1.0], 0.0)
}

#[test]
fn what_was_seen_stays_explored_and_nothing_changes_before_an_update() {
    let pathing = pathing(&flat(4, 2));
    let mut fog = Fog::new(&pathing);
    let scout = fog.add_viewer(sentry(BLUE, 0));
    assert_fog(&fog, BLUE, "#### ####");
    fog.update(&pathing);
    fog.move_viewer(scout, sentry(BLUE, 1).at);
    fog.move_viewer(scout, sentry(BLUE, 2).at);
    assert_fog(&fog, BLUE, "o### ####");
    fog.update(&pathing);
    assert_fog(&fog, BLUE, "-#o# ####");
    fog.remove_viewer(scout);
    assert_fog(&fog, BLUE, "-#o# ####");
    fog.update(&pathing);
    assert_fog(&fog, BLUE, "-#-# ####");
}

#[test]
fn there_are_16_teams_each_with_a_fog_of_its_own() {
    assert_eq!((Team::all().count(), Team::new(16)), (16, None));
    let fog = looked(&pathing(&flat(16, 2)), Team::all().map(|team| sentry(team, team.number())));
    for team in Team::all() {
        let seen = Team::all().filter(|other| fog.is_visible(team, sentry(*other, other.number()).at));
        assert_eq!(Vec::from_iter(seen), [team]);
    }
}

#[test]
fn a_cell_stays_visible_until_the_last_of_70_000_viewers_goes() {
    let pathing = pathing(&flat(2, 2));
    let mut fog = Fog::new(&pathing);
    let crowd: Vec<_> = (0..70_000).map(|_| fog.add_viewer(sentry(BLUE, 0))).collect();
    for id in crowd {
        fog.update(&pathing);
        assert!(fog.is_visible(BLUE, [1.0, 1.0]));
        fog.remove_viewer(id);
    }
    fog.update(&pathing);
    assert_fog(&fog, BLUE, "-# ##");
}

#[test]
fn allies_share_sight_but_an_ally_s_ally_does_not() {
    let pathing = pathing(&flat(4, 2));
    let mut fog = looked(&pathing, [sentry(BLUE, 0), sentry(GREEN, 3)]);
    let scout = fog.add_viewer(sentry(RED, 1));
    fog.update(&pathing);
    fog.move_viewer(scout, sentry(RED, 2).at);
    fog.set_allied(BLUE, RED, true);
    fog.set_allied(GREEN, RED, true);
    fog.update(&pathing);
    assert_fog(&fog, BLUE, "o-o# ####");
    assert_fog(&fog, RED, "o-oo ####");
    assert_fog(&fog, GREEN, "#-oo ####");

    fog.set_allied(RED, BLUE, false);
    fog.set_allied(BLUE, BLUE, false);
    fog.update(&pathing);
    assert_fog(&fog, BLUE, "o--# ####");
    assert_fog(&fog, RED, "--oo ####");
    assert_eq!([BLUE, RED, GREEN].map(|team| fog.are_allied(RED, team)), [false, true, true]);
}

#[test]
fn the_id_of_a_removed_viewer_names_nothing() {
    let pathing = pathing(&flat(3, 2));
    let mut fog = Fog::new(&pathing);
    let gone = fog.add_viewer(sentry(BLUE, 0));
    fog.remove_viewer(gone);
    let heir = fog.add_viewer(sentry(BLUE, 1));
    fog.move_viewer(gone, [5.0, 1.0]);
    fog.set_viewer(gone, sentry(RED, 2));
    fog.remove_viewer(gone);
    fog.update(&pathing);
    assert_eq!([fog.viewer(gone), fog.viewer(heir)], [None, Some(sentry(BLUE, 1))]);
    assert_fog(&fog, BLUE, "#o# ###");
}

#[test]
fn a_change_on_the_largest_map_is_reported_just_where_it_is() {
    let mut document = Document::new(flat(4096, 4096));
    let mut pathing = pathing(document.map());
    let mut fog = looked(&pathing, [Viewer::new(BLUE, [17.0, 17.0], 10.0)]);
    let scout = fog.add_viewer(Viewer::new(BLUE, [4017.0, 4017.0], 10.0));
    fog.update(&pathing);
    let revision = fog.revision();

    fog.move_viewer(scout, [4017.9, 4016.1]);
    document.apply(&Action::new("cliff.raise").at([1000.0, 1000.0])).unwrap();
    pathing.update(document.map());
    fog.update(&pathing);
    assert_eq!(fog.revision(), revision);

    fog.move_viewer(scout, [4019.0, 4017.0]);
    fog.update(&pathing);
    assert_eq!(Vec::from_iter(fog.changed_since(BLUE, revision)), [Rect::new([2000, 2000], [2016, 2016])]);
    assert_eq!(fog.changed_since(RED, revision).count(), 0);
    assert_eq!([BLUE, RED].map(|team| fog.explored_areas(team).count()), [2, 0]);
    assert_eq!(fog.changed_since(RED, 0).map(Rect::area).sum::<usize>(), 4096 * 4096);
}

/// A game that keeps one fog up to date, and beside it what each team should know.
struct Game {
    document: Document,
    pathing: Pathing,
    fog: Fog,
    viewers: Vec<(ViewerId, Viewer)>,
    footprints: Vec<FootprintId>,
    felled: Vec<ObjectId>,
    /// By team and cell: whether its own viewers have seen it, and what it knows.
    scouted: Vec<Vec<bool>>,
    known: Vec<Vec<Sight>>,
}

impl Game {
    fn new(map: Map) -> Self {
        let pathing = Pathing::new(&map, sight_pack());
        let (document, fog) = (Document::with_pack(map, sight_pack()), Fog::new(&pathing));
        let mut game = Self {
            document,
            pathing,
            fog,
            viewers: vec![],
            footprints: vec![],
            felled: vec![],
            scouted: vec![],
            known: vec![],
        };
        game.forget();
        game
    }

    fn forget(&mut self) {
        let cells = self.fog.cells().area();
        self.scouted = vec![vec![false; cells]; Team::COUNT];
        self.known = vec![vec![Sight::Unexplored; cells]; Team::COUNT];
    }

    fn play(&mut self, dice: &mut Dice) {
        let (fresh, some) = (dice.viewer(self.document.map()), dice.below(self.viewers.len().max(1)));
        match dice.below(18) {
            0..=2 => self.viewers.push((self.fog.add_viewer(fresh), fresh)),
            3 if some < self.viewers.len() => self.fog.remove_viewer(self.viewers.swap_remove(some).0),
            4 if some < self.viewers.len() => {
                let (id, viewer) = &mut self.viewers[some];
                match dice.below(3) {
                    0 => viewer.team = fresh.team,
                    1 => viewer.at = fresh.at,
                    _ => *viewer = fresh,
                }
                self.fog.set_viewer(*id, *viewer);
            }
            5 => self.fog.set_allied(fresh.team, dice.pick(&PLAYING), dice.chance(0.6)),
            6..=10 => self.edit(dice),
            11..=14 => self.build_or_fell(dice),
            _ => self.walk(dice),
        }
    }

    /// In steps that often stay in a cell, and often end on a boundary.
    fn walk(&mut self, dice: &mut Dice) {
        let step = self.document.map().layout().cell_size.to_f32() / dice.pick(&[2.0, 4.0, 7.3, 2048.0]);
        for (id, viewer) in &mut self.viewers {
            viewer.at += step * Vec2::from([0; 2].map(|_| dice.pick(&[-1.0, 0.0, 1.0])));
            self.fog.move_viewer(*id, viewer.at);
        }
    }

    fn build_or_fell(&mut self, dice: &mut Dice) {
        let objects = Vec::from_iter(self.document.map().objects().iter().map(|(id, _)| id));
        match dice.below(6) {
            0 => self.footprints.pop().into_iter().for_each(|id| _ = self.pathing.remove_footprint(id)),
            1 => self.felled.pop().into_iter().for_each(|id| _ = self.pathing.restore_object(id)),
            2 | 3 if !objects.is_empty() => {
                let id = dice.pick(&objects);
                self.felled.extend(self.pathing.remove_object(id).then_some(id));
            }
            _ => {
                let [x, z] = [0; 2].map(|_| dice.between(0.0, 6.0).into());
                let shape = dice.pick(&[FootprintShape::Circle(x), FootprintShape::Box([x, z])]);
                let (at, yaw) = (dice.place(self.document.map()), dice.between(0.0, 360.0) as f32);
                self.footprints.push(self.pathing.add_footprint(
                    Footprint::new(shape, Effect::BlocksSight),
                    at,
                    yaw,
                ));
            }
        }
    }

    fn edit(&mut self, dice: &mut Dice) {
        match dice.below(8) {
            0 => _ = self.document.undo().unwrap(),
            1 => {
                let bridge = |map: &mut Map| {
                    dice.add_bridge(map);
                    Ok(())
                };
                self.document.edit("Bridge", bridge).unwrap();
            }
            2..=4 => {
                let action = dice.action(&self.document);
                apply(&mut self.document, &action);
            }
            _ => dice.change_by_hand(&mut self.document),
        }
        self.pathing.update(self.document.map());
    }

    fn update_and_check(&mut self, dice: &mut Dice) {
        let (cells, revision) = (self.fog.cells(), self.fog.revision());
        self.fog.update(&self.pathing);
        if self.fog.cells() != cells {
            self.forget();
        }
        // Each viewer alone, in a fog made from nothing.
        let alone: Vec<_> =
            self.viewers.iter().map(|&(_, it)| (it.team, looked(&self.pathing, [it]))).collect();
        let mut seen = vec![vec![false; self.fog.cells().area()]; Team::COUNT];
        for (team, fog) in &alone {
            for (cell, _) in cells_of(fog, *team).iter().enumerate().filter(|it| *it.1 == Sight::Visible) {
                seen[usize::from(team.number())][cell] = true;
                self.scouted[usize::from(team.number())][cell] = true;
            }
        }
        for team in PLAYING {
            let allies = Vec::from_iter(Team::all().filter(|&other| self.fog.are_allied(team, other)));
            let changed = Vec::from_iter(self.fog.changed_since(team, revision));
            let explored = Vec::from_iter(self.fog.explored_areas(team));
            self.fog.read(team, self.fog.cells(), |cell, sight| {
                let index = self.fog.cells().index(cell);
                let any = |of: &[Vec<bool>]| allies.iter().any(|ally| of[usize::from(ally.number())][index]);
                let before = std::mem::replace(&mut self.known[usize::from(team.number())][index], sight);
                let is_explored = any(&self.scouted) || before > Sight::Unexplored;
                let expected = [sight == Sight::Visible, sight > Sight::Unexplored];
                assert_eq!(expected, [any(&seen), is_explored], "{cell:?} for {team:?}");
                assert!(sight == Sight::Unexplored || explored.iter().any(|area| area.contains(cell)));
                assert!(sight == before || changed.iter().any(|area| area.contains(cell)), "{cell:?}");
            });
            for at in (0..40).map(|_| dice.place(self.document.map())) {
                let is_seen = alone.iter().any(|(of, fog)| allies.contains(of) && fog.is_visible(*of, at));
                assert_eq!(self.fog.is_visible(team, at), is_seen, "{at} for {team:?}");
            }
        }
    }
}

#[test]
fn incremental_fog_equals_rebuilt() {
    for_seeds(60, |dice| {
        let mut game = Game::new(dice.map());
        for _ in 0..40 {
            (0..=dice.below(4)).for_each(|_| game.play(dice));
            game.update_and_check(dice);
        }
    });
}

#[test]
fn an_edit_of_the_map_changes_what_a_standing_viewer_sees() {
    let (mut map, viewer) = scene("@.T.. ..T..");
    let mut pathing = pathing(&map);
    let mut fog = looked(&pathing, [viewer]);
    assert_fog(&fog, BLUE, "ooo## ooo##");
    map.update(&layers::LEVEL, Rect::new([2, 0], [3, 3]), |_, _| Level(3)).unwrap();
    pathing.update(&map);
    fog.update(&pathing);
    assert_fog(&fog, BLUE, "oo-## oo-##");

    pathing.update(&flat(2, 2));
    fog.update(&pathing);
    assert_fog(&fog, BLUE, "oo oo");
}

#[test]
fn a_felled_tree_stops_blocking_and_a_game_s_footprint_blocks_if_it_says_so() {
    let (map, viewer) = scene("@...T. ....T.");
    let mut pathing = pathing(&map);
    let mut fog = looked(&pathing, [viewer]);
    assert_fog(&fog, BLUE, "ooooo# ooooo#");

    let wall = |effect| Footprint::new(FootprintShape::Box([1.0.into(), 2.0.into()]), effect);
    pathing.add_footprint(wall(Effect::Unwalkable), [3.0, 2.0], 0.0);
    let smoke = pathing.add_footprint(wall(Effect::BlocksSight), [5.0, 2.0], 0.0);
    map.objects().iter().for_each(|(id, _)| assert!(pathing.remove_object(id)));
    assert_fog(&fog, BLUE, "ooooo# ooooo#");
    fog.update(&pathing);
    assert_fog(&fog, BLUE, "ooo--# ooo--#");

    pathing.remove_footprint(smoke);
    fog.update(&pathing);
    assert_fog(&fog, BLUE, "oooooo oooooo");
}

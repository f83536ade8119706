//! The geometry of a finished ramp.
//!
//! Levels can change only within one cell, so a longer ramp spreads the climb with fine height.

use glam::{DVec2, IVec2};
use highground_map::{Cell, Fixed, Lattice, Layout, Level, Rect, Site, Vertex, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::View;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Direction {
    /// Whichever is nearest to square on to the wall.
    #[default]
    Any,
    /// Along the grid.
    Straight,
    /// Across the grid.
    Diagonal,
}

/// The place in a wall where a ramp goes.
pub(crate) struct Wall {
    /// One step uphill: along an axis, or a diagonal.
    up: IVec2,
    /// Where the wall stands, as a product with `up`. It lies half way between two rows of vertices.
    middle: f64,
    low: Level,
    high: Level,
}

impl Wall {
    pub(crate) fn nearest(view: View, at: DVec2, reach: f64, direction: Direction) -> Option<Self> {
        let cell_size = view.layout().cell_size.to_f64();
        let reach = reach.clamp(cell_size, 32.0 * cell_size);
        let cells = view.sites_between(Lattice::Texels(1), [at - reach, at + reach]);
        let levels = view.read(&layers::LEVEL, cells.grown(3));
        let corners = |cell: Cell| [0, 1, 2, 3].map(|corner| levels[cell.corner(corner)]);
        let distance = |cell: &Cell| view.layout().position(Lattice::Texels(1), *cell).distance(at);
        let walls =
            cells.sites().filter(|&cell| corners(cell) != [corners(cell)[0]; 4] && distance(&cell) <= reach);
        let cell = walls.min_by(|one, other| distance(one).total_cmp(&distance(other)))?;
        let (low, high) = (corners(cell).into_iter().min()?, corners(cell).into_iter().max()?);

        // Judged over a few cells, since a round wall is a zigzag in any one of them.
        let uphill = |margin: i32| {
            let around = Rect::new(cell.xz(), cell.offset(2, 2).xz()).grown(margin).sites::<[i32; 2]>();
            let pulls = around.map(|vertex| {
                let offset = 2 * (IVec2::from(vertex) - IVec2::from(cell.xz())) - 1;
                offset
                    * i32::from(levels.nearest(vertex).clamp(low, high).0)
                    * (36 - offset.length_squared()).max(0)
            });
            Some(pulls.sum::<IVec2>()).filter(|&pull| pull != IVec2::ZERO)
        };
        let pull = uphill(2).or(uphill(0)).unwrap_or(IVec2::X);
        let is_diagonal = match direction {
            // The tangent of 22.5°, half way between the two.
            Direction::Any => {
                f64::from(pull.abs().min_element()) > 0.414 * f64::from(pull.abs().max_element())
            }
            other => other == Direction::Diagonal,
        };
        let signs = pull.map(|part| if part < 0 { -1 } else { 1 });
        let up = match is_diagonal {
            true => signs,
            false if pull.x.abs() >= pull.y.abs() => signs * IVec2::X,
            false => signs * IVec2::Y,
        };
        let is_mostly_high = corners(cell).iter().filter(|&&level| level == high).count() > 2;
        let nudge = if !is_diagonal {
            0.0
        } else if is_mostly_high {
            -0.5
        } else {
            0.5
        };
        Some(Self {
            up,
            middle: (IVec2::from(cell.xz()).as_dvec2() + 0.5).dot(up.as_dvec2()) + nudge,
            low,
            high,
        })
    }

    /// At its foot and its top.
    pub(crate) fn levels(&self) -> [Level; 2] {
        [self.low, self.high]
    }

    pub(crate) fn uphill(&self) -> DVec2 {
        self.up.as_dvec2().normalize()
    }
}

/// A ramp, measured in rows of vertices: along it from the wall, and across it from its middle.
pub(crate) struct Flight<'a> {
    wall: &'a Wall,
    layout: &'a Layout,
    /// Metres from one row to the next.
    row: f64,
    /// Where its middle line lies, as a product with the way across.
    side: f64,
    half_width: f64,
    rows_per_level: f64,
    walkable_width: f64,
    /// The fine height under its middle, and how much that rises with each row.
    base: [f64; 2],
    /// How much of the way from a step to an even slope it goes.
    evenness: f64,
}

impl<'a> Flight<'a> {
    pub(crate) fn new(view: View<'a>, wall: &'a Wall, click: DVec2, [width, length]: [f64; 2]) -> Self {
        let (layout, rules) = (view.layout(), view.real_map().rules());
        let (cell, stretch) = (layout.cell_size.to_f64(), wall.up.as_dvec2().length());
        let (row, is_diagonal) = (cell / stretch, stretch > 1.0);
        // Each side wall blocks the pathing cells along it, and any within the margin.
        let square = cell / f64::from(layout.pathing_resolution);
        let blocked = square * (rules.cliff_margin.to_f64() / square + 0.5).floor().max(1.0);
        // On a diagonal the side walls are zigzags, whose tips reach one row further in.
        let lost = 2.0 * blocked / stretch + if is_diagonal { 2.0 * row } else { 0.0 };
        let rows = ((width + lost) / row).round().max(((lost + square) / row).ceil());
        let side = (click.dot(wall.up.perp().as_dvec2()) / cell - rows / 2.0).round() + rows / 2.0;
        let rows_per_level = (length / row).round().max(if is_diagonal { 2.0 } else { 1.0 });
        let mut flight = Self {
            wall,
            layout,
            row,
            side,
            half_width: rows / 2.0,
            rows_per_level,
            walkable_width: rows * row - lost,
            base: [0.0; 2],
            evenness: 0.0,
        };

        // From beyond its ends, so that building it again changes nothing.
        let beyond = flight.half_length() + 2.0 * flight.landing();
        let [foot, top] =
            [-beyond, beyond].map(|along| view.fine_height(flight.place(along, 0.0) * cell).to_f64());
        flight.base = [(foot + top) / 2.0, (top - foot) / (2.0 * beyond)];

        // Where an even slope would be too steep, as much of the step is kept as leaves the fine height walkable.
        let (even, per_level) = (stretch / rows_per_level, layout.level_height.to_f64() / cell);
        let step =
            if is_diagonal { stretch * (1.0 - 0.5 / f64::from(layout.pathing_resolution)) } else { 1.0 };
        let allowed = (0.97 * libm::tan(rules.walk_slope.to_f64().to_radians()) - flight.base[1].abs() / row)
            / per_level;
        flight.evenness = if even <= allowed { 1.0 } else { (allowed / even.max(step - even)).max(0.0) };
        flight
    }

    fn levels(&self) -> f64 {
        f64::from(self.wall.high.0 - self.wall.low.0)
    }

    fn half_length(&self) -> f64 {
        self.levels() * self.rows_per_level / 2.0
    }

    /// The rows that one cell spans.
    fn landing(&self) -> f64 {
        f64::from(self.wall.up.length_squared())
    }

    /// In cells from the map's corner.
    fn place(&self, along: f64, across: f64) -> DVec2 {
        let up = self.wall.up.as_dvec2();
        (up * (self.wall.middle + along) + up.perp() * (self.side + across)) / up.length_squared()
    }

    /// How far a place in cells lies along it, and how far outside its sides; unless it is past a landing.
    fn measure(&self, cells: DVec2) -> Option<(f64, f64)> {
        let up = self.wall.up.as_dvec2();
        let (along, across) = (cells.dot(up) - self.wall.middle, cells.dot(up.perp()) - self.side);
        (along.abs() <= self.half_length() + self.landing())
            .then_some((along, across.abs() - self.half_width))
    }

    fn along(&self, vertex: Vertex) -> Option<f64> {
        self.measure(IVec2::from(vertex.xz()).as_dvec2())
            .filter(|&(_, outside)| outside <= 0.0)
            .map(|(along, _)| along)
    }

    /// The levels that an even slope has climbed.
    fn climbed(&self, along: f64) -> f64 {
        (along / self.rows_per_level + self.levels() / 2.0).clamp(0.0, self.levels())
    }

    /// Its walkable width and its length, in metres.
    pub(crate) fn size(&self) -> [f64; 2] {
        [self.walkable_width, 2.0 * self.half_length() * self.row]
    }

    /// A rectangle around all that it changes.
    pub(crate) fn vertices(&self) -> Rect {
        let (along, across) = (self.half_length() + self.landing(), self.half_width + self.landing());
        let corners = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
            .map(|[a, b]| self.place(a * along, b * across));
        corners
            .iter()
            .fold(Rect::default(), |around, at| around.union(Rect::of(at.round().as_ivec2().to_array())))
            .grown(1)
    }

    pub(crate) fn covers(&self, metres: DVec2) -> bool {
        self.measure(metres / self.layout.cell_size.to_f64()).is_some_and(|(_, outside)| outside <= 0.0)
    }

    pub(crate) fn level(&self, vertex: Vertex) -> Option<Level> {
        Some(Level(self.wall.low.0 + self.climbed(self.along(vertex)?).round() as u8))
    }

    /// Beside it there must be no flags, or it would be wider than was asked.
    pub(crate) fn is_ramp(&self, vertex: Vertex) -> Option<bool> {
        let (along, outside) = self.measure(IVec2::from(vertex.xz()).as_dvec2())?;
        let is_on_slope = along.abs() <= self.half_length() + self.landing() - 0.5;
        (outside <= self.landing()).then_some(outside <= 0.0 && is_on_slope)
    }

    pub(crate) fn fine_height(&self, vertex: Vertex, is_eased: bool) -> Option<Fixed> {
        let along = self.along(vertex)?;
        let (climbed, evenness) = (self.climbed(along), if is_eased { self.evenness } else { 0.0 });
        let easing = (climbed - climbed.round()) * self.layout.level_height.to_f64() * evenness;
        Some((self.base[0] + self.base[1] * along + easing).into())
    }
}

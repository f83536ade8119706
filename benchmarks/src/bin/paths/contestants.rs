//! Each pathfinder, used as its own documentation shows.

use grid_pathfinding::PathingGrid;
use grid_util::{BoolGrid, ValueGrid};
use highground::exchange::Problem;
use highground::nav::{Flags, Path};
use highground::prelude::*;

pub struct Grid {
    pub width: i32,
    pub height: i32,
    open: Vec<bool>,
    file: Vec<u8>,
}

impl Grid {
    pub fn new(map: &Map) -> Self {
        let pathing = Pathing::new(map, ContentPack::builtin());
        let [width, height] = pathing.squares().max;
        let open =
            pathing.squares().sites().map(|square| pathing.flags(square).has(Flags::WALKABLE)).collect();
        Self { width, height, open, file: map.to_bytes() }
    }
}

pub trait Contestant: Sync {
    const NAME: &str;
    /// The grid in its own form, with nothing worked out. Making this is not timed.
    type Input;
    type Answer;

    fn input(grid: &Grid) -> Self::Input;
    fn prepare(input: Self::Input) -> Self;
    fn solve(&self, problem: &Problem) -> Self::Answer;
    fn length(answer: &Self::Answer) -> f64;
}

/// The call that games make, with its heights and its checks.
pub struct Highground<const SMOOTHS: bool>(Pathing);

impl<const SMOOTHS: bool> Contestant for Highground<SMOOTHS> {
    const NAME: &str = if SMOOTHS { "  pulled straight" } else { "Highground" };
    type Input = (Map, ContentPack);
    type Answer = Path;

    fn input(grid: &Grid) -> Self::Input {
        (Map::from_bytes(&grid.file).unwrap(), ContentPack::builtin())
    }

    fn prepare((map, pack): Self::Input) -> Self {
        let pathing = Pathing::new(&map, pack);
        pathing.prepare(0.0, Movement::Ground);
        Self(pathing)
    }

    fn solve(&self, problem: &Problem) -> Path {
        self.0.find_path(&PathRequest::new(problem.start, problem.goal).smooth(SMOOTHS))
    }

    fn length(path: &Path) -> f64 {
        path.grid_length.into()
    }
}

fn length_through(cells: impl Iterator<Item = (i32, i32)> + Clone) -> f64 {
    let legs =
        cells.clone().zip(cells.skip(1)).map(|(from, to)| [from.0.abs_diff(to.0), from.1.abs_diff(to.1)]);
    legs.map(|[x, z]| f64::from(x.abs_diff(z)) + f64::from(x.min(z)) * std::f64::consts::SQRT_2).sum()
}

/// With integer costs, the octile heuristic and successors that allocate nothing.
pub struct AStar {
    /// With a closed border.
    open: Vec<bool>,
    stride: i32,
}

impl Contestant for AStar {
    const NAME: &str = "pathfinding A*";
    type Input = Self;
    type Answer = Vec<(i32, i32)>;

    fn input(grid: &Grid) -> Self {
        let is_open = |x, z| {
            (0..grid.width).contains(&x)
                && (0..grid.height).contains(&z)
                && grid.open[(z * grid.width + x) as usize]
        };
        let open = (-1..=grid.height).flat_map(|z| (-1..=grid.width).map(move |x| is_open(x, z))).collect();
        Self { open, stride: grid.width + 2 }
    }

    fn prepare(input: Self) -> Self {
        input
    }

    fn solve(&self, problem: &Problem) -> Self::Answer {
        const STRAIGHT: u32 = 80_782;
        const DIAGONAL: u32 = 114_243;
        let [start, goal] = [problem.start, problem.goal].map(|[x, z]| (x as i32, z as i32));
        let is_open = |x: i32, z: i32| self.open[((z + 1) * self.stride + x + 1) as usize];
        let successors = |&(x, z): &(i32, i32)| {
            [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]
                .into_iter()
                .filter(move |&(east, south)| {
                    is_open(x + east, z + south) && is_open(x + east, z) && is_open(x, z + south)
                })
                .map(move |(east, south)| {
                    ((x + east, z + south), if east * south == 0 { STRAIGHT } else { DIAGONAL })
                })
        };
        let octile = |&(x, z): &(i32, i32)| {
            let [x, z] = [x.abs_diff(goal.0), z.abs_diff(goal.1)];
            x.abs_diff(z) * STRAIGHT + x.min(z) * DIAGONAL
        };
        pathfinding::prelude::astar(&start, successors, octile, |&at| at == goal)
            .map(|(cells, _)| cells)
            .unwrap_or_default()
    }

    fn length(cells: &Self::Answer) -> f64 {
        length_through(cells.iter().copied())
    }
}

/// Its jump point search, giving only the turns as ours does.
pub struct GridPathfinding<const PRUNES: bool>(PathingGrid);

impl<const PRUNES: bool> Contestant for GridPathfinding<PRUNES> {
    const NAME: &str = if PRUNES { "  with improved pruning" } else { "grid_pathfinding" };
    type Input = BoolGrid;
    type Answer = Vec<grid_util::Point>;

    fn input(grid: &Grid) -> BoolGrid {
        let mut blocked = BoolGrid::new(grid.width as usize, grid.height as usize, true);
        (0..)
            .zip(&grid.open)
            .for_each(|(index, open)| blocked.set(index % grid.width, index / grid.width, !open));
        blocked
    }

    fn prepare(blocked: BoolGrid) -> Self {
        let mut grid = PathingGrid::new(blocked.width, blocked.height, true);
        (grid.grid, grid.improved_pruning) = (blocked, PRUNES);
        grid.initialize();
        grid.generate_components();
        Self(grid)
    }

    fn solve(&self, problem: &Problem) -> Self::Answer {
        let [start, goal] =
            [problem.start, problem.goal].map(|[x, z]| grid_util::Point::new(x as i32, z as i32));
        self.0.get_waypoints_single_goal(start, goal, false).unwrap_or_default()
    }

    fn length(turns: &Self::Answer) -> f64 {
        length_through(turns.iter().map(|turn| (turn.x, turn.y)))
    }
}

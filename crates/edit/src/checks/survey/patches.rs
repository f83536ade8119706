//! The connected parts of a mask. They are kept as stretches of rows, so memory follows outlines and not areas.

use std::ops::Range;

use highground_map::{Lattice, Layout, Point, Rect, Site};

use super::Mask;

struct Run {
    z: i32,
    columns: Range<i32>,
    patch: usize,
}

/// Sites are joined by their sides. Patches are numbered from 0, from the north.
pub(crate) struct Patches {
    runs: Vec<Run>,
    /// Where each row begins in `runs`, and where the last ends.
    rows: Vec<usize>,
    /// The runs of each patch.
    members: Vec<Vec<usize>>,
    sizes: Vec<usize>,
}

impl Patches {
    pub(crate) fn of(mask: &Mask) -> Self {
        // Until the end, a run's patch is an earlier run that it is joined to, or itself.
        let (mut runs, mut rows) = (Vec::<Run>::new(), vec![0]);
        let root = |runs: &mut [Run], mut index: usize| {
            while runs[index].patch != index {
                runs[index].patch = runs[runs[index].patch].patch;
                index = runs[index].patch;
            }
            index
        };
        let mut above = 0..0;
        for z in 0..mask.sites.max[1] {
            let first = runs.len();
            for columns in mask.runs(z) {
                let new = runs.len();
                runs.push(Run { z, columns: columns.clone(), patch: new });
                above.start +=
                    runs[above.clone()].iter().take_while(|run| run.columns.end <= columns.start).count();
                let touching =
                    runs[above.clone()].iter().take_while(|run| run.columns.start < columns.end).count();
                for other in above.start..above.start + touching {
                    let (ours, theirs) = (root(&mut runs, new), root(&mut runs, other));
                    runs[ours.max(theirs)].patch = ours.min(theirs);
                }
            }
            above = first..runs.len();
            rows.push(runs.len());
        }
        let mut members = Vec::<Vec<usize>>::new();
        for index in 0..runs.len() {
            let parent = runs[index].patch;
            runs[index].patch = if parent == index { members.len() } else { runs[parent].patch };
            members.resize_with(members.len().max(runs[index].patch + 1), Vec::new);
            members[runs[index].patch].push(index);
        }
        let size = |own: &Vec<usize>| own.iter().map(|&run| runs[run].columns.len()).sum::<usize>();
        let sizes = members.iter().map(size).collect();
        Self { runs, rows, members, sizes }
    }

    pub(crate) fn count(&self) -> usize {
        self.members.len()
    }

    pub(crate) fn at(&self, site: impl Site) -> Option<usize> {
        let [x, z] = site.xz();
        let z = usize::try_from(z).ok().filter(|z| z + 1 < self.rows.len())?;
        let row = &self.runs[self.rows[z]..self.rows[z + 1]];
        let run = row.get(row.partition_point(|run| run.columns.end <= x))?;
        run.columns.contains(&x).then_some(run.patch)
    }

    /// How many sites a patch has.
    pub(crate) fn size(&self, patch: usize) -> usize {
        self.sizes[patch]
    }

    pub(crate) fn sites<S: Site>(&self, patch: usize) -> impl Iterator<Item = S> + Clone {
        let runs = self.members[patch].iter().map(|&run| &self.runs[run]);
        runs.flat_map(|run| run.columns.clone().map(|x| S::new(x, run.z)))
    }

    /// For each patch, whether a mask of the same grid has any of its sites.
    pub(crate) fn touched_by(&self, mask: &Mask) -> Vec<bool> {
        let mut touched = vec![false; self.count()];
        for run in &self.runs {
            touched[run.patch] = touched[run.patch] || run.columns.clone().any(|x| mask.has([x, run.z]));
        }
        touched
    }
}

/// The place among some sites that is nearest to their centroid. Mirrored sites give the mirrored place, unless
/// two far apart are equally fit in every way.
pub(crate) fn middle(
    layout: &Layout,
    lattice: Lattice,
    sites: impl Iterator<Item = [i32; 2]> + Clone,
) -> Point {
    let (count, sum) = sites.clone().fold((0, [0, 0]), |(count, sum), [x, z]| {
        (count + 1, [sum[0] + i64::from(x), sum[1] + i64::from(z)])
    });
    let distance = |site: [i32; 2]| {
        let [x, z] = [0, 1].map(|axis| i128::from(i64::from(site[axis]) * count - sum[axis]));
        x * x + z * z
    };
    let least = sites.clone().map(distance).min();
    let nearest: Vec<_> = sites.filter(|&site| Some(distance(site)) == least).collect();
    let around = nearest.iter().fold(Rect::default(), |around, &site| around.union(Rect::of(site)));
    let place = |site: [i32; 2]| layout.position(lattice, site);
    if around.size().into_iter().all(|side| side <= 2) {
        return place(around.min).midpoint(place(around.max.offset(-1, -1))).into();
    }
    let center = Point::from(layout.extent().to_dvec2() / 2.0);
    let places = nearest.into_iter().map(|site| Point::from(place(site)));
    places.min_by_key(|at| at.distance_squared(center)).unwrap_or_default()
}

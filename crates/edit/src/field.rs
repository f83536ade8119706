//! A rectangle of values in one piece of memory, for work that reads neighbours.

use std::ops::{Index, IndexMut};

use glam::DVec2;
use highground_map::layers::Value;
use highground_map::{Layer, LayerId, Map, Rect, Site};
use rayon::prelude::*;

#[derive(Clone, PartialEq)]
pub(crate) struct Field<T> {
    pub(crate) sites: Rect,
    /// Row by row.
    pub(crate) values: Vec<T>,
}

impl<T: Copy> Field<T> {
    pub(crate) fn filled(sites: Rect, value: T) -> Self {
        Self { sites, values: vec![value; sites.area()] }
    }

    pub(crate) fn from_fn<S: Site>(sites: Rect, value: impl FnMut(S) -> T) -> Self {
        let mut values = Vec::with_capacity(sites.area());
        values.extend(sites.sites().map(value));
        Self { sites, values }
    }

    /// [`Field::from_fn`] on all cores.
    pub(crate) fn par_from_fn(sites: Rect, value: impl Fn([i32; 2]) -> T + Sync) -> Self
    where
        T: Default + Send,
    {
        /// Fewer than this are done sooner than another thread wakes.
        const SITES_FOR_A_THREAD: usize = 16_384;
        let (mut field, width) = (Self::filled(sites, T::default()), sites.size()[0].max(1));
        let rows = field.values.par_chunks_mut(width).with_min_len(SITES_FOR_A_THREAD.div_ceil(width));
        rows.enumerate().for_each(|(row, values)| {
            for (column, slot) in values.iter_mut().enumerate() {
                *slot = value(sites.min.offset(column as i32, row as i32));
            }
        });
        field
    }

    /// The part of `area` that is on the map.
    pub(crate) fn of<S: Site>(map: &Map, layer: &Layer<S, T>, area: Rect) -> Self
    where
        T: Value,
    {
        let sites = area.intersection(map.layout().sites(layer.id().lattice(map.layout())));
        let mut field = Self::filled(sites, T::from_bits(0));
        map.read(layer, sites, |site, value| field[site] = value);
        field
    }

    pub(crate) fn map<U>(&self, convert: impl FnMut(T) -> U) -> Field<U> {
        Field { sites: self.sites, values: self.values.iter().copied().map(convert).collect() }
    }

    #[inline]
    pub(crate) fn get(&self, site: impl Site) -> Option<T> {
        self.sites.contains(site).then(|| self[site])
    }

    /// The value at a site, or at the nearest that it has.
    #[inline]
    pub(crate) fn nearest(&self, site: impl Site) -> T {
        self[self.sites.clamp(site)]
    }

    /// The bilinear mix of the values around a place, given in columns and rows.
    pub(crate) fn interpolated(&self, at: DVec2, number: impl Fn(T) -> f64) -> f64 {
        let (corner, part) = (at.floor().as_ivec2().to_array(), at - at.floor());
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|index| number(self.nearest(corner.offset(index & 1, index >> 1))));
        let (north, south) = (a + (b - a) * part.x, c + (d - c) * part.x);
        north + (south - north) * part.y
    }
}

impl Field<u128> {
    /// [`Field::of`] for code that treats all layers alike. All of `sites` must be on the map.
    pub(crate) fn of_bits(map: &Map, layer: &LayerId, sites: Rect) -> Self {
        let mut field = Self::filled(sites, 0);
        map.read_bits(layer, sites, |site, bits| field[site] = bits);
        field
    }
}

impl<S: Site, T> Index<S> for Field<T> {
    type Output = T;

    #[inline]
    fn index(&self, site: S) -> &T {
        &self.values[self.sites.index(site)]
    }
}

impl<S: Site, T> IndexMut<S> for Field<T> {
    #[inline]
    fn index_mut(&mut self, site: S) -> &mut T {
        &mut self.values[self.sites.index(site)]
    }
}

/// A turn, flip or shift of a grid, reduced to what is cheap to do for every site.
#[derive(Clone, Copy)]
pub(crate) struct GridMotion {
    origin: [i32; 2],
    steps: [[i32; 2]; 2],
}

impl GridMotion {
    pub(crate) fn new(motion: impl Fn([i32; 2]) -> [i32; 2]) -> Self {
        let origin = motion([0, 0]);
        Self { origin, steps: [[1, 0], [0, 1]].map(|step| motion(step).offset(-origin[0], -origin[1])) }
    }

    #[inline]
    pub(crate) fn site<S: Site>(self, site: S) -> S {
        let ([x, z], [east, south]) = (site.xz(), self.steps);
        S::new(self.origin[0] + x * east[0] + z * south[0], self.origin[1] + x * east[1] + z * south[1])
    }

    pub(crate) fn rect(self, sites: Rect) -> Rect {
        if sites.is_empty() {
            return Rect::default();
        }
        Rect::of(self.site(sites.min)).union(Rect::of(self.site(sites.max.offset(-1, -1))))
    }
}

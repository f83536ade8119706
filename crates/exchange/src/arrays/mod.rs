//! Everything in a map as NumPy arrays and one JSON file, for scripts, bots and other engines.

mod description;
mod npy;

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use highground_map::layers::{self, Value};
use highground_map::{ContentPack, Lattice, Layer, LayerId, Map, Rect, Site, Weights};
use highground_nav::Pathing;

use crate::ExchangeError;
use crate::heightmap::ground_of;

/// Writes a map's arrays and `map.json` into a folder, making it if need be. Other files there are left alone.
pub fn export_arrays(map: &Map, pack: &ContentPack, folder: impl AsRef<Path>) -> Result<(), ExchangeError> {
    let folder = folder.as_ref();
    let export = || {
        if folder.exists() && !folder.is_dir() {
            return Err(io::Error::other("this is a file, and arrays go into a folder"));
        }
        fs::create_dir_all(folder)?;
        // All are written before any is moved into place, so a failure leaves the old set whole.
        let staging = tempfile::Builder::new().prefix(".highground-").tempdir_in(folder)?;
        write_all(map, pack, staging.path())?;
        let names = fs::read_dir(staging.path())?
            .map(|entry| Ok(entry?.file_name()))
            .collect::<io::Result<Vec<_>>>()?;
        if let Some(name) = names.iter().find(|name| folder.join(name).is_dir()) {
            return Err(io::Error::other(format!("a folder is in the way of {}", name.display())));
        }
        names.iter().try_for_each(|name| fs::rename(staging.path().join(name), folder.join(name)))
    };
    export().map_err(|error| ExchangeError::new(folder, error))
}

fn write_all(map: &Map, pack: &ContentPack, folder: &Path) -> io::Result<()> {
    let arrays = Arrays { map, folder };
    arrays.bytes("level", &layers::LEVEL)?;
    arrays.bytes("ramp", &layers::RAMP)?;
    arrays.bytes("cliff_type", &layers::CLIFF_TYPE)?;
    arrays.bytes("hole", &layers::HOLE)?;
    arrays.bytes("overrides", &layers::OVERRIDES)?;

    let layout = map.layout();
    let (vertices, heights) = (layout.sites(Lattice::Vertices), ground_of(map));
    arrays.write("height", "<f4", vertices, None, |vertex: [i32; 2], file| {
        file.write_all(&heights[vertices.index(vertex)].to_le_bytes())
    })?;
    arrays.write("water", "<f4", vertices, None, |vertex, file| {
        let water = map.get(&layers::WATER, vertex).and_then(|water| water.height());
        file.write_all(&water.map_or(f32::NAN, |height| height.to_f32()).to_le_bytes())
    })?;
    let texels = layout.sites(Lattice::Texels(layout.weight_resolution));
    arrays.write("splat", "|u1", texels, Some(Weights::LAYERS), |texel, file| {
        file.write_all(&map.surface().weights(texel).unwrap_or_default().amounts())
    })?;

    let prototypes: Vec<&str> = map
        .layers()
        .filter_map(|layer| if let LayerId::Detail(prototype) = layer { Some(&**prototype) } else { None })
        .collect();
    let details: Vec<_> = prototypes.iter().map(|prototype| layers::detail(prototype)).collect();
    let texels = layout.sites(Lattice::Texels(layout.detail_resolution));
    arrays.write("detail", "|u1", texels, Some(details.len()), |texel, file| {
        details.iter().try_for_each(|layer| file.write_all(&[map.get(layer, texel).unwrap_or(0)]))
    })?;
    let pathing = Pathing::new(map, pack.clone());
    arrays.write("pathing", "|u1", pathing.squares(), None, |square, file| {
        file.write_all(&[pathing.flags(square).bits()])
    })?;

    arrays.create("map.json", |file| Ok(description::write(file, map, &prototypes)?))
}

type File = BufWriter<fs::File>;

struct Arrays<'a> {
    map: &'a Map,
    folder: &'a Path,
}

impl Arrays<'_> {
    fn bytes<S: Site, T: Value>(&self, name: &str, layer: &Layer<S, T>) -> io::Result<()> {
        let sites = self.map.layout().sites(layer.id().lattice(self.map.layout()));
        self.write(name, "|u1", sites, None, |site, file| {
            file.write_all(&[self.map.get(layer, site).map_or(0, |value| value.to_bits() as u8)])
        })
    }

    /// An array indexed `[z, x]`, or `[z, x, depth]`, written site by site.
    fn write<S: Site>(
        &self,
        name: &str,
        element: &str,
        sites: Rect,
        depth: Option<usize>,
        write_site: impl Fn(S, &mut File) -> io::Result<()>,
    ) -> io::Result<()> {
        let shape: Vec<_> = sites.size().into_iter().rev().chain(depth).collect();
        self.create(&format!("{name}.npy"), |file| {
            npy::write_header(file, element, &shape)?;
            sites.sites().try_for_each(|site| write_site(site, file))
        })
    }

    fn create(&self, name: &str, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let mut file = BufWriter::new(fs::File::create(self.folder.join(name))?);
        write(&mut file)?;
        file.into_inner()?.sync_all()
    }
}

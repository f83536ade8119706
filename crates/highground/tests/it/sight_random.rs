//! Random viewers, and maps with all that sight reads.

use highground::map::objects::Decor;
use highground::map::pack::Effect;
use highground::map::{Lattice, Overrides};
use highground::prelude::*;

use crate::random::{Dice, rich_pack};

/// The teams of random viewers.
pub const PLAYING: [Team; 4] =
    [Team::new(0).unwrap(), Team::new(1).unwrap(), Team::new(2).unwrap(), Team::new(15).unwrap()];

/// In which the `wall` and ground layer 2 block sight.
pub fn sight_pack() -> ContentPack {
    let mut pack = rich_pack();
    pack.prototypes.get_mut("wall").unwrap().blocks_sight = true;
    pack.tilesets[0].layers[2].effect = Some(Effect::BlocksSight);
    pack
}

impl Dice {
    /// With a radius on either side of the range at which sight changes its method.
    pub fn viewer(&mut self, map: &Map) -> Viewer {
        let (any, whole) = (self.between(0.0, 20.0), self.below(18) as f64);
        let far = self.between(15.0, 150.0);
        let radius = self.pick(&[any, whole, far]) * map.layout().cell_size.to_f64();
        Viewer::new(self.pick(&PLAYING), self.place(map), radius as f32).flying(self.chance(0.1))
    }

    /// A map wider than a word of bits, with lone blockers from a few to a thicket.
    pub fn thicket(&mut self) -> Map {
        let mut layout = Layout::new(50 + self.below(100) as u32, 20 + self.below(50) as u32);
        layout.pathing_resolution = 1;
        let (mut map, density) = (Map::new(layout).unwrap(), self.pick(&[0.002, 0.01, 0.05, 0.3]));
        let scatter = |_, old: Overrides| {
            if self.chance(density) { old.with(Effect::BlocksSight) } else { old }
        };
        map.update(&layers::OVERRIDES, layout.sites(Lattice::Texels(1)), scatter).unwrap();
        map
    }

    pub fn add_bridge(&mut self, map: &mut Map) {
        let mut decor = Decor::new("bridge");
        decor.scale = [self.between(0.2, 1.5).into(); 3];
        let mut bridge = Object::new(self.point(map.layout()), ObjectKind::Decor(decor));
        bridge.yaw =
            if self.chance(0.5) { 45.0 * self.below(8) as f64 } else { self.between(0.0, 360.0) }.into();
        bridge.lift = self.pick(&[0.0, 0.0, 2.5]).into();
        map.add_object(self.seed(), bridge).unwrap();
    }
}

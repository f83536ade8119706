//! The numbers that an accessor points at.

use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};

use super::{GltfFile, slice};
use crate::Problem;

impl GltfFile<'_> {
    pub(super) fn count(&self, index: Index<Accessor>) -> Result<u64, Problem> {
        Ok(self.get("accessor", index)?.count.0)
    }

    /// The first `N` components of each element. The caller vouches for `count`, which the accessor must have.
    pub(super) fn elements<const N: usize>(
        &self,
        index: Index<Accessor>,
        count: u64,
    ) -> Result<Vec<[f32; N]>, Problem> {
        let accessor = self.get("accessor", index)?;
        let fault = |what: &str| self.problem(format!("accessor {index} {what}"));
        let (Valid(component), Valid(shape)) = (&accessor.component_type, accessor.type_) else {
            return Err(fault("has an unknown type"));
        };
        let (component, width) = (component.0, shape.multiplicity());
        if width < N || accessor.count.0 != count {
            return Err(fault("has the wrong type or count for its use"));
        }
        let size = (component.size() * width) as u64;
        let element = |bytes: &[u8], at: u64| -> Result<[f32; N], Problem> {
            let bytes = slice(bytes, at, size).ok_or_else(|| fault("runs past the end of its data"))?;
            let parts = std::array::from_fn(|part| {
                number(&bytes[part * component.size()..], component, accessor.normalized)
            });
            parts
                .iter()
                .all(|part| part.is_finite())
                .then_some(parts)
                .ok_or_else(|| fault("holds a number that is not finite"))
        };
        let mut elements: Vec<_> = match accessor.buffer_view {
            Some(view) => {
                let stride = self
                    .get("buffer view", view)?
                    .byte_stride
                    .map_or(size, |stride| size.max(stride.0 as u64));
                let (bytes, start) = (self.view(view)?, accessor.byte_offset.unwrap_or_default().0);
                (0..count)
                    .map(|at| element(bytes, start.saturating_add(at.saturating_mul(stride))))
                    .collect::<Result<_, _>>()?
            }
            None => vec![[0.0; N]; count as usize],
        };
        if let Some(sparse) = &accessor.sparse {
            let Valid(kind) = &sparse.indices.component_type else {
                return Err(fault("has an unknown type"));
            };
            let (places, values) =
                (self.view(sparse.indices.buffer_view)?, self.view(sparse.values.buffer_view)?);
            let step = kind.0.size() as u64;
            for at in 0..sparse.count.0.min(count) {
                let place = slice(places, sparse.indices.byte_offset.0.saturating_add(at * step), step);
                let place = place.and_then(|bytes| elements.get_mut(number(bytes, kind.0, false) as usize));
                *place.ok_or_else(|| fault("has a sparse index out of range"))? =
                    element(values, sparse.values.byte_offset.0.saturating_add(at * size))?;
            }
        }
        Ok(elements)
    }
}

/// Exact for every index within the limit on vertices.
fn number(bytes: &[u8], component: ComponentType, is_normalized: bool) -> f32 {
    let (value, most) = match component {
        ComponentType::I8 => (f32::from(bytes[0] as i8), 127.0),
        ComponentType::U8 => (f32::from(bytes[0]), 255.0),
        ComponentType::I16 => (f32::from(i16::from_le_bytes([bytes[0], bytes[1]])), 32_767.0),
        ComponentType::U16 => (f32::from(u16::from_le_bytes([bytes[0], bytes[1]])), 65_535.0),
        ComponentType::U32 => return u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]) as f32,
        ComponentType::F32 => return f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
    };
    if is_normalized { (value / most).max(-1.0) } else { value }
}

//! The triangles of a glTF file's scene, in the scene's own space.

use glam::{Mat4, Quat};
use gltf::json::mesh::Mode;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Node};

use super::{GltfFile, Primitive};
use crate::Problem;

const MAX_TRIANGLES: u64 = 1_000_000;
const MAX_VERTICES: u64 = 3 * MAX_TRIANGLES;
const MAX_PRIMITIVES: usize = 65_536;

/// A node of the scene, with the whole transform of its mesh.
type Placed = (Index<Node>, Mat4);

impl GltfFile<'_> {
    /// All that the scene shows.
    pub(crate) fn primitives(&self) -> Result<Vec<Primitive>, Problem> {
        self.primitives_under(self.roots()?)
    }

    /// The nodes of the scene whose names are wanted, but for those inside another such.
    pub(crate) fn nodes_named(&self, is_wanted: fn(&str) -> bool) -> Result<Vec<(&str, Placed)>, Problem> {
        let mut found = Vec::new();
        self.walk(self.roots()?, |node, placed| {
            let name = node.name.as_deref().filter(|name| is_wanted(name));
            found.extend(name.map(|name| (name, placed)));
            Ok(name.is_none())
        })?;
        Ok(found)
    }

    pub(crate) fn primitives_under(&self, roots: Vec<Placed>) -> Result<Vec<Primitive>, Problem> {
        let (mut placed, mut vertices, mut triangles) = (Vec::new(), 0_u64, 0_u64);
        self.walk(roots, |node, (_, to_scene)| {
            let Some(mesh) = node.mesh else { return Ok(true) };
            for primitive in &self.get("mesh", mesh)?.primitives {
                let [points, corners] = self.counts(primitive)?;
                vertices = vertices.saturating_add(points);
                triangles = triangles.saturating_add(if primitive.mode == Valid(Mode::Triangles) {
                    corners / 3
                } else {
                    corners
                });
                if vertices > MAX_VERTICES || triangles > MAX_TRIANGLES || placed.len() == MAX_PRIMITIVES {
                    let limits = format!(
                        "{MAX_TRIANGLES} triangles, {MAX_VERTICES} vertices or {MAX_PRIMITIVES} primitives"
                    );
                    return Err(self.problem(format!("it is past the limit of {limits}")));
                }
                placed.push((primitive, to_scene));
            }
            Ok(true)
        })?;
        placed
            .into_iter()
            .filter_map(|(primitive, to_scene)| self.primitive(primitive, to_scene).transpose())
            .collect()
    }

    fn roots(&self) -> Result<Vec<Placed>, Problem> {
        let roots = match self.root.scene.or((!self.root.scenes.is_empty()).then(|| Index::new(0))) {
            Some(scene) => self.get("scene", scene)?.nodes.clone(),
            None => {
                let children = self.root.nodes.iter().flat_map(|node| node.children.iter().flatten());
                let children: std::collections::HashSet<_> = children.map(Index::value).collect();
                (0..self.root.nodes.len())
                    .filter(|node| !children.contains(node))
                    .map(|node| Index::new(node as u32))
                    .collect()
            }
        };
        roots.into_iter().map(|node| Ok((node, transform(self.get("node", node)?)))).collect()
    }

    /// In the order of the file. `visit` says whether to go on to a node's children.
    fn walk<'a>(
        &'a self,
        mut waiting: Vec<Placed>,
        mut visit: impl FnMut(&'a Node, Placed) -> Result<bool, Problem>,
    ) -> Result<(), Problem> {
        let mut seen = vec![false; self.root.nodes.len()];
        waiting.reverse();
        while let Some((index, to_scene)) = waiting.pop() {
            let node = self.get("node", index)?;
            if std::mem::replace(&mut seen[index.value()], true) {
                return Err(self.problem(format!("node {index} is its own ancestor, or has two parents")));
            }
            if visit(node, (index, to_scene))? {
                for &child in node.children.iter().flatten().rev() {
                    waiting.push((child, to_scene * transform(self.get("node", child)?)));
                }
            }
        }
        Ok(())
    }
}

fn transform(node: &Node) -> Mat4 {
    let rotation = glam::Vec4::from(node.rotation.unwrap_or_default().0).normalize_or(glam::Vec4::W);
    let (scale, translation) = (node.scale.unwrap_or([1.0; 3]), node.translation.unwrap_or_default());
    let composed =
        || Mat4::from_scale_rotation_translation(scale.into(), Quat::from_vec4(rotation), translation.into());
    node.matrix.as_ref().map_or_else(composed, Mat4::from_cols_array)
}

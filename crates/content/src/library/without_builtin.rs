//! What stands in for the built-in materials and models in a build that leaves them out.

use super::{Library, Problem};
use crate::{Model, Texture};

impl Library {
    /// Never under the built-in material's key in the cache, which programs with the feature share.
    pub(super) fn builtin_material(&self, id: &str, color: [u8; 3]) -> Result<[Texture; 2], Problem> {
        self.note(&self.left_out("material", id));
        self.plain_material(color)
    }

    pub(super) fn builtin_model(&self, id: &str, _variant: u8) -> Result<Model, Problem> {
        Err(self.left_out("model", id))
    }

    fn left_out(&self, what: &str, id: &str) -> Problem {
        self.manifest_problem(format!("the built-in {what} {id:?} needs the cargo feature `builtin-pack`"))
    }
}

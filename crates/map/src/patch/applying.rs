//! Writing a patch into a map, which may have changed since the patch was made.

use std::borrow::Cow;
use std::sync::Arc;

use super::Patch;
use crate::file::bytes::to_json;
use crate::objects::ObjectChange;
use crate::settings::Settings;
use crate::{Map, MapError, ObjectId, Seed};

/// Decides each value that a patch changes.
struct Referee {
    /// Whether the map's value stays where both have changed it.
    yields: bool,
    has_yielded: bool,
}

impl Referee {
    fn choose<T: PartialEq>(&mut self, [before, present, after]: [T; 3]) -> T {
        let stays = self.yields && present != before && present != after;
        self.has_yielded |= stays;
        if stays { present } else { after }
    }
}

impl Patch {
    /// Writes the values that this patch changed into a map, and leaves the rest of it alone.
    ///
    /// That always works on the map it was made from. Another map must have the same layout, and stay
    /// within the limits.
    pub fn apply(&self, map: &mut Map) -> Result<(), MapError> {
        *map = match self.replaced.as_deref() {
            Some([before, after]) if map == before => after.without_cache(),
            Some(_) => {
                let cause = "a patch that changes the layout fits only the map it was made from";
                return Err(MapError::Invalid(cause.into()));
            }
            None if *map.layout() != self.layout => {
                return Err(MapError::Invalid("the patch is for a map of another layout".into()));
            }
            None => self.written(map, &mut Referee { yields: false, has_yielded: false })?,
        };
        Ok(())
    }

    /// A three-way merge: writes only the values that the map still has as this patch found them. It returns the
    /// conflicts, as a patch from the values that stayed to those that this one wanted.
    ///
    /// A texel's weights are one value, and so are an object, a setting and a custom section. A change of layout on
    /// either side conflicts with all of the other. Two objects that were added under one id both stay.
    ///
    /// ```
    /// use highground_map::{Layout, Level, Map, Patch, Vertex, layers::LEVEL};
    ///
    /// let base = Map::new(Layout::new(64, 64))?;
    /// let (mut ours, mut theirs) = (base.clone(), base.clone());
    /// let [west, east] = [3, 40].map(|x| Vertex { x, z: 9 });
    /// ours.set(&LEVEL, west, Level(3))?;
    /// theirs.set(&LEVEL, west, Level(1))?;
    /// theirs.set(&LEVEL, east, Level(4))?;
    ///
    /// let conflicts = Patch::between(&base, &theirs).merge_into(&mut ours)?;
    /// assert_eq!([west, east].map(|at| ours.get(&LEVEL, at)), [Some(Level(3)), Some(Level(4))]);
    /// assert_eq!(conflicts.differences()[0].to_string(), "level: 1 vertex at 6,18");
    /// # Ok::<(), highground_map::MapError>(())
    /// ```
    pub fn merge_into(&self, map: &mut Map) -> Result<Self, MapError> {
        match self.replaced.as_deref() {
            Some([before, after]) if map == before || map == after => *map = after.clone(),
            None if *map.layout() == self.layout => {
                let patch = self.keeping_namesakes(map);
                let mut referee = Referee { yields: true, has_yielded: false };
                let merged = patch.written(map, &mut referee)?;
                let mut wanted = merged.clone();
                if referee.has_yielded {
                    patch.apply(&mut wanted)?;
                }
                *map = merged;
                return Ok(Self::between(map, &wanted));
            }
            _ => return Ok(self.clone()),
        }
        Ok(Self::between(map, map))
    }

    /// Ids are hashed from a seed and a place, so two people can give different objects the same one. One of those
    /// moves to another id, by a rule that does not ask whose it is.
    fn keeping_namesakes(&self, map: &Map) -> Cow<'_, Self> {
        let mut patch = Cow::Borrowed(self);
        for (index, ObjectChange { id, before, after }) in self.objects.iter().enumerate() {
            if let (None, Some(ours), Some(theirs)) = (before, map.objects.shared(*id), after)
                && ours != theirs
            {
                let mut both = [ours, theirs].map(|object| (to_json(object), object.clone()));
                both.sort_by(|one, other| one.0.cmp(&other.0));
                let [(_, staying), (json, moving)] = both;
                let free = ObjectId::hashed(json.into_iter().fold(Seed::new((*id).into()), Seed::with));
                let objects = &mut patch.to_mut().objects;
                objects[index] = ObjectChange { id: *id, before: Some(ours.clone()), after: Some(staying) };
                objects.push(ObjectChange { id: free, before: None, after: Some(moving) });
            }
        }
        patch
    }

    fn written(&self, map: &Map, referee: &mut Referee) -> Result<Map, MapError> {
        let mut patched = map.clone();
        self.write_layers(&mut patched, referee)?;
        // Removals go first throughout, so that a map at a limit has room for what replaces them.
        for change in &self.objects {
            patched.remove_object(change.id);
        }
        for ObjectChange { id, before, after } in &self.objects {
            if let Some(object) = referee.choose([before.as_ref(), map.objects.shared(*id), after.as_ref()]) {
                patched.insert_object(*id, object.clone())?;
            }
        }
        for (tag, _) in &self.sections {
            patched.set_custom_section(*tag, None)?;
        }
        for (tag, [before, after]) in &self.sections {
            let bytes = referee.choose([before.as_deref(), map.custom_section(*tag), after.as_deref()]);
            patched.set_custom_section(*tag, bytes)?;
        }
        if let Some([before, after]) = &self.settings {
            patched.settings = merged_settings([before, &map.settings, after], referee)?;
        }
        if let Some([before, after]) = &self.foreign {
            patched.foreign = referee.choose([before, &map.foreign, after]).clone();
        }
        Ok(patched)
    }

    fn write_layers(&self, map: &mut Map, referee: &mut Referee) -> Result<(), MapError> {
        let (present, absent): (Vec<_>, Vec<_>) =
            self.layers.iter().partition(|(id, _)| map.grid(id).is_some());
        for (id, changes) in present.into_iter().chain(absent) {
            let mut grid = map.grid_to_edit(id)?;
            changes.iter().try_for_each(|change| change.apply(&mut grid, |values| referee.choose(values)))?;
            map.replace_grid(grid, changes.iter().map(|change| change.sites));
        }
        Ok(())
    }
}

/// No setting's limits depend on another, so any mix of valid ones is valid.
fn merged_settings(versions: [&Arc<Settings>; 3], referee: &mut Referee) -> Result<Arc<Settings>, MapError> {
    if versions[0] == versions[1] {
        return Ok(versions[2].clone());
    }
    let [before, present, after] = versions.map(|settings| settings.values());
    let values = before.into_iter().zip(present).zip(after);
    let chosen = values.map(|(((name, before), (_, present)), (_, after))| match before == after {
        true => (name, present),
        false => (name, referee.choose([before, present, after])),
    });
    Settings::from_values(chosen).map(Arc::new)
}

//! How a game shows and hides its editor.

use bevy::prelude::*;

/// Shows, hides or disables the editor of [`EditorPlugin::in_game`](crate::EditorPlugin::in_game), which inserts
/// this. A change takes effect before the next `Update`.
///
/// ```
/// use bevy::prelude::*;
/// use highground_editor::InGameEditor;
///
/// #[derive(Resource)]
/// struct RankedMatch;
///
/// fn forbid_cheating(mut editor: ResMut<InGameEditor>, ranked: Option<Res<RankedMatch>>) {
///     editor.set_enabled(ranked.is_none());
/// }
/// # bevy::ecs::system::assert_is_system(forbid_cheating);
/// ```
#[derive(Resource, Debug)]
pub struct InGameEditor {
    is_enabled: bool,
    pub(in crate::scene) is_wanted: bool,
    pub(super) is_shown: bool,
}

impl InGameEditor {
    pub(super) fn new() -> Self {
        Self { is_enabled: true, is_wanted: false, is_shown: false }
    }

    /// Shows it as F2 does, unless it is disabled. It waits until the game has a camera in the primary window.
    pub fn show(&mut self) {
        self.is_wanted = self.is_enabled;
    }

    /// Hides it, and ends any play test. It keeps its history and unsaved changes for the next time.
    pub fn hide(&mut self) {
        self.is_wanted = false;
    }

    /// Whether it has the window now. During a play test it has not.
    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    /// Disabling it hides it, and then neither F2 nor [`InGameEditor::show`] shows it.
    pub fn set_enabled(&mut self, is_enabled: bool) {
        self.is_enabled = is_enabled;
        self.is_wanted &= is_enabled;
    }

    /// Whether it can be shown, as it can at first.
    pub fn is_enabled(&self) -> bool {
        self.is_enabled
    }
}

/// A run condition for [`InGameEditor::is_shown`]. The editor takes no events away from a game, so pause the game's
/// input with this. In an app with no such editor it is false.
///
/// ```
/// use bevy::prelude::*;
/// use highground_editor::editor_is_shown;
///
/// fn order_units() {}
///
/// App::new().add_systems(Update, order_units.run_if(not(editor_is_shown))).update();
/// ```
pub fn editor_is_shown(editor: Option<Res<InGameEditor>>) -> bool {
    editor.is_some_and(|editor| editor.is_shown())
}

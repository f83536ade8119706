//! What becomes of the user's work when the editor has to stop.
//!
//! A panic, a render error and a game's own exit all end with the world being dropped, so that is where the last
//! step is written. A panic hook would be global, and would also hear the panics that jobs survive.

use std::io::{self, Write};
use std::sync::Arc;
use std::{env, thread};

use bevy::prelude::*;
use bevy::render::error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy};

use super::frame::{AfterLast, BeforeUpdate};
use super::pace::set_pace;
use super::play_test::Stopping;
use crate::session::Session;
use crate::session::files::journal::Desk;

#[derive(Resource)]
pub(super) struct Rescue {
    desk: Option<Arc<Desk>>,
    /// What stopped the drawing, if something did.
    cause: Option<&'static str>,
    /// In a game, a panic is most likely none of the editor's business.
    explains_panics: bool,
    /// From the end of one frame's systems to the start of the next, when the renderer runs.
    is_drawing: bool,
    /// Bevy's, which exits, or the game's own.
    usual_handler: RenderErrorHandler,
    terminal: Box<dyn Write + Send + Sync>,
}

/// It keeps the work, and leaves errors to the game.
pub(super) fn in_game(session: &Session) -> Rescue {
    Rescue {
        desk: session.journal_desk(),
        cause: None,
        explains_panics: false,
        is_drawing: false,
        usual_handler: default(),
        terminal: Box::new(io::stderr()),
    }
}

pub(super) fn plugin(app: &mut App) {
    let mut rescue = in_game(app.world().resource());
    (rescue.explains_panics, rescue.usual_handler) =
        (true, app.world_mut().remove_resource().unwrap_or_default());
    app.insert_resource(rescue);
    app.add_systems(BeforeUpdate, (|mut rescue: ResMut<Rescue>| rescue.is_drawing = false).before(Stopping));
    app.add_systems(AfterLast, (|mut rescue: ResMut<Rescue>| rescue.is_drawing = true).after(set_pace));
    app.insert_resource(RenderErrorHandler(note_render_error));
}

fn note_render_error(error: &RenderError, world: &mut World, render_world: &mut World) -> RenderErrorPolicy {
    let policy = (world.resource::<Rescue>().usual_handler.0)(error, world, render_world);
    world.resource_mut::<Rescue>().cause =
        matches!(policy, RenderErrorPolicy::StopRendering).then_some(match error.ty {
            ErrorType::DeviceLost => {
                "The graphics device was lost; if that happens again, update its driver."
            }
            ErrorType::OutOfMemory => "The graphics device ran out of memory; a lower quality needs less.",
            _ => "The graphics driver refused to draw, with the error above.",
        });
    policy
}

impl Drop for Rescue {
    fn drop(&mut self) {
        // Bevy's renderer often panics over a lost device before its handler hears of it.
        let panic = match self.is_drawing {
            true => "Drawing failed, perhaps because the graphics device was lost.",
            false => "The editor stopped on an internal error.",
        };
        let cause = self.cause.or((self.explains_panics && thread::panicking()).then_some(panic));
        // On a thread of its own, since a second panic on this one would abort.
        let rescue = |desk: Arc<Desk>| thread::Builder::new().spawn(move || desk.rescue(&env::temp_dir()));
        let advice = self.desk.take().and_then(|desk| rescue(desk).ok()?.join().ok()?);
        let words: Vec<_> = cause.into_iter().chain(advice.as_deref()).collect();
        if !words.is_empty() {
            // There may be no terminal.
            _ = writeln!(self.terminal, "{}", words.join(" "));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::panic::{self, AssertUnwindSafe};
    use std::path::Path;

    use highground::prelude::Map;

    use super::*;
    use crate::testing::{Editor, flat};

    fn session_in(home: &Path) -> Session {
        let mut session = Session::new(flat(), None);
        session.move_into(home, home);
        session
    }

    /// Renames the map, lets `accident` happen, and gives what the terminal says.
    fn after(home: &Path, accident: impl FnOnce(&mut App)) -> String {
        let (mut app, log) = (App::new(), tempfile::NamedTempFile::new().unwrap());
        app.insert_resource(session_in(home)).add_plugins((super::super::frame::plugin, plugin));
        app.world_mut().resource_mut::<Rescue>().terminal = Box::new(File::create(&log).unwrap());
        let mut session = app.world_mut().resource_mut::<Session>();
        session.edit("Rename", |map: &mut Map| map.edit_info(|info| info.name = "Precious".into()));
        session.wait_for_all();
        _ = panic::catch_unwind(AssertUnwindSafe(move || {
            let mut app = app;
            accident(&mut app);
        }));
        fs::read_to_string(log).unwrap()
    }

    #[test]
    fn a_panic_ends_with_the_work_kept_and_a_line_on_what_to_do() {
        let home = tempfile::tempdir().unwrap();
        let said = after(home.path(), |app| app.add_systems(Update, || -> () { panic!("a fault") }).update());
        assert_eq!(
            said,
            "The editor stopped on an internal error. Your unsaved work is kept. Start the editor again, and choose Recover.\n"
        );
        assert_eq!(Editor::with(session_in(home.path())).click("Recover").map().info().name, "Precious");
    }

    #[test]
    fn a_panic_in_the_renderer_points_to_the_graphics_device() {
        let said = after(tempfile::tempdir().unwrap().path(), |app| {
            app.update();
            panic!("a buffer is invalid");
        });
        assert!(said.starts_with("Drawing failed") && said.ends_with("choose Recover.\n"), "{said}");
    }

    #[test]
    fn so_does_a_lost_device() {
        let home = tempfile::tempdir().unwrap();
        let said = after(home.path(), |app| {
            let error = RenderError { ty: ErrorType::DeviceLost, description: String::new(), source: None };
            (app.world().resource::<RenderErrorHandler>().0)(&error, app.world_mut(), &mut World::new());
            assert_eq!(app.should_exit(), Some(AppExit::error()));
        });
        assert!(
            said.starts_with("The graphics device was lost") && said.ends_with("choose Recover.\n"),
            "{said}"
        );
        assert_eq!(Editor::with(session_in(home.path())).click("Recover").map().info().name, "Precious");
    }
}

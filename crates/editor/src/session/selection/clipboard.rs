//! The system's clipboard, or one of the editor's own where there is none.

use std::sync::{Arc, Mutex, PoisonError};

use crate::session::Session;
use crate::session::jobs::Notice;

/// A field takes no more than so many letters at once, since it lays all of them out in every frame.
const LONGEST_FOR_A_FIELD: usize = 10_000;

/// Any of its calls can wait seconds for another program, so only jobs make them.
#[derive(Default)]
pub(super) struct Board {
    uses_system: bool,
    /// It is kept, because on X11 what was copied goes with it.
    system: Option<arboard::Clipboard>,
    /// What the system's clipboard did not take.
    own: Option<String>,
}

impl Board {
    fn system(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.uses_system && self.system.is_none() {
            self.system = arboard::Clipboard::new().ok();
        }
        self.system.as_mut()
    }

    /// Says whether other programs can have it.
    pub(super) fn write(&mut self, text: String) -> bool {
        let is_shared = self.system().is_some_and(|system| system.set_text(&text).is_ok());
        self.own = (!is_shared).then_some(text);
        is_shared
    }

    pub(super) fn read(&mut self) -> Result<String, String> {
        if let Some(text) = &self.own {
            return Ok(text.clone());
        }
        match self.system().map(arboard::Clipboard::get_text) {
            Some(Ok(text)) => Ok(text),
            None | Some(Err(arboard::Error::ContentNotAvailable)) => Ok(String::new()),
            Some(Err(error)) => Err(format!("The clipboard could not be read: {error}")),
        }
    }
}

/// The default keeps to itself.
#[derive(Default)]
pub(crate) struct Clipboard {
    board: Arc<Mutex<Board>>,
    /// What has been read for the field that has the focus.
    pub(crate) for_field: Option<String>,
}

impl Clipboard {
    pub(crate) fn of_system() -> Self {
        Self { board: Arc::new(Mutex::new(Board { uses_system: true, ..Board::default() })), for_field: None }
    }
}

impl Session {
    /// Keys and clicks wait for it, so that they find its result.
    pub(super) fn with_clipboard<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Board) -> T + Send + 'static,
        then: impl FnOnce(&mut Session, T) + Send + 'static,
    ) {
        let board = self.selection.clipboard.board.clone();
        let work = move |_: &_| work(&mut board.lock().unwrap_or_else(PoisonError::into_inner));
        self.selection.preparing = self.start_job(Notice::Quiet, work, then);
    }

    pub(crate) fn copy_text(&mut self, text: String) {
        self.with_clipboard(|board| board.write(text), |_, _| {});
    }

    pub(crate) fn paste_text(&mut self) {
        let read =
            |board: &mut Board| board.read().map(|text| text.chars().take(LONGEST_FOR_A_FIELD).collect());
        self.with_clipboard(read, |session, text| match text {
            Ok(text) => {
                session.selection.clipboard.for_field = Some(text);
                session.wake_within(std::time::Duration::ZERO);
            }
            Err(problem) => session.warn(problem),
        });
    }
}

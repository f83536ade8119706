//! What the session asks of the user, and the stack of dialogs that waits for answers.

use std::any::Any;
use std::path::PathBuf;

use super::Session;
use crate::ui::dialog::Dialog;

type Answer = Box<dyn FnOnce(&mut Session) + Send + Sync>;

/// A few sentences and a row of buttons. Enter presses the first; Esc closes it and does nothing.
pub(crate) struct Question {
    pub(crate) title: String,
    /// What went wrong, in a library's words.
    pub(crate) cause: Option<String>,
    pub(crate) text: String,
    pub(crate) choices: Vec<(&'static str, Answer)>,
}

impl Question {
    pub(crate) fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), cause: None, text: text.into(), choices: Vec::new() }
    }

    pub(crate) fn cause(self, cause: impl Into<String>) -> Self {
        Self { cause: Some(cause.into()), ..self }
    }

    pub(crate) fn choice(
        mut self,
        label: &'static str,
        answer: impl FnOnce(&mut Session) + Send + Sync + 'static,
    ) -> Self {
        self.choices.push((label, Box::new(answer)));
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileUse {
    Open,
    Save,
    Folder,
}

/// The choice of a file or folder.
pub(crate) struct FileRequest {
    pub(crate) title: &'static str,
    pub(crate) purpose: FileUse,
    /// What such files are called, and their extensions. The first is added to a name that is saved without one.
    pub(crate) kind: (&'static str, &'static [&'static str]),
    /// Where to start, if not beside the map.
    pub(crate) folder: Option<PathBuf>,
    /// The name to suggest for saving.
    pub(crate) name: String,
}

impl Session {
    /// In front of any that are open.
    pub(crate) fn open_dialog(&mut self, dialog: impl Dialog) {
        self.end_drag();
        self.dialogs.push(Box::new(dialog));
    }

    /// The foremost open dialog of this type. One that is being shown is not among them.
    pub(crate) fn dialog_mut<T: Dialog>(&mut self) -> Option<&mut T> {
        self.dialogs.iter_mut().rev().find_map(|dialog| (&mut **dialog as &mut dyn Any).downcast_mut())
    }

    pub(crate) fn ask_for_file(
        &mut self,
        request: FileRequest,
        then: impl FnOnce(&mut Session, PathBuf) + Send + Sync + 'static,
    ) {
        self.open_dialog(crate::ui::file_picker::FilePicker::new(request, Box::new(then)));
    }

    /// Says that something could not be done, and why.
    pub(crate) fn report_failure(&mut self, title: &str, cause: impl Into<String>) {
        let question = Question::new(title, "The map in the editor is as it was.");
        self.open_dialog(question.cause(cause).choice("OK", |_| {}));
    }
}

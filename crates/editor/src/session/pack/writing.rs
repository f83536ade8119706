//! Writing the manifest behind the frame, and never over what another program put there.

use std::fs;
use std::path::{Path, PathBuf};

use highground::map::pack::Manifest;
use highground::map::replace_file;

use super::{Trouble, read};
use crate::session::Session;
use crate::session::files::disk;
use crate::session::jobs::Notice;
use crate::session::questions::Question;

const NOT_SAVED: &str = "The pack was not saved";

/// With the line endings that the file has.
pub(super) fn write(manifest: &Manifest) -> Result<(), String> {
    let has_returns = fs::read(&manifest.file).is_ok_and(|bytes| bytes.contains(&b'\r'));
    let text = manifest.text.replace('\n', if has_returns { "\r\n" } else { "\n" });
    replace_file(&manifest.file, |out| out.write_all(text.as_bytes()))
        .map_err(|error| fault(&manifest.file, error))
}

/// Without the system's number for the error.
pub(super) fn plain(error: impl ToString) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().into()
}

pub(super) fn fault(file: &Path, error: std::io::Error) -> String {
    disk::trouble(file, &error)
}

fn write_over(manifest: &Manifest, expected: &str) -> Result<(), Trouble> {
    match Manifest::read(&manifest.file) {
        Ok(found) if found.text == expected => write(manifest).map_err(Trouble::Unwritten),
        Ok(_) => Err(Trouble::Conflict),
        Err(error) => Err(Trouble::Broken(error.to_string())),
    }
}

/// Copies a file to a name beside it that is free, unless it is gone.
fn set_aside(file: &Path) -> Result<Option<PathBuf>, String> {
    let mut names = (1..).map(|number| file.with_file_name(format!("pack.other-{number}.toml")));
    let copy = names.find(|name| !name.exists()).filter(|_| file.exists());
    copy.iter().try_for_each(|copy| fs::copy(file, copy).map(drop).map_err(|error| fault(copy, error)))?;
    Ok(copy)
}

impl Session {
    pub(super) fn write_pack(&mut self) {
        let Some(source) = &self.pack_editing.source else { return };
        if source.has_unwritten_edits() && source.trouble.is_none() && !source.is_busy() {
            let expected = source.on_disk.clone();
            self.start_writing(move |manifest| write_over(manifest, &expected).map(|()| None));
        }
    }

    /// `write` gives where it put the file that was there, if it kept that.
    fn start_writing(
        &mut self,
        write: impl FnOnce(&Manifest) -> Result<Option<PathBuf>, Trouble> + Send + 'static,
    ) {
        let Some(manifest) = self.pack_editing.source.as_ref().map(|source| source.manifest.clone()) else {
            return;
        };
        let job = self.start_job(
            Notice::Quiet,
            move |_| write(&manifest).map(|kept| (manifest.text, kept)),
            |session, written| match (written, &mut session.pack_editing.source) {
                (Ok((text, kept)), Some(source)) => {
                    (source.on_disk, source.trouble) = (text, None);
                    session.message.take_if(|note| note.text.starts_with(NOT_SAVED));
                    kept.inspect(|kept| {
                        session.say(format!("The other version is kept as {}", kept.display()))
                    });
                }
                (Err(trouble), _) => session.meet_trouble(trouble),
                _ => {}
            },
        );
        if let Some(source) = &mut self.pack_editing.source {
            (source.writing, source.watch) = (job, None);
        }
    }

    pub(super) fn meet_trouble(&mut self, trouble: Trouble) {
        let Some(source) = &mut self.pack_editing.source else { return };
        if source.trouble.replace(trouble.clone()).as_ref() == Some(&trouble) {
            return;
        }
        match trouble {
            Trouble::Broken(fault) => return self.warn(format!("The last good pack stays in use. {fault}")),
            Trouble::Unwritten(fault) => self.warn(format!("{NOT_SAVED}. {fault}")),
            Trouble::Conflict => self.warn(format!("{NOT_SAVED}, since another program has changed it")),
        }
        self.show_pack_panel(true);
    }

    pub(crate) fn retry_writing_pack(&mut self) {
        if let Some(source) = &mut self.pack_editing.source {
            source.trouble = None;
        }
    }

    /// Writes the editor's manifest, and keeps the one on disk under another name.
    pub(crate) fn keep_own_manifest(&mut self) {
        if self.pack_editing.source.as_ref().is_some_and(|source| !source.is_busy()) {
            self.start_writing(|manifest| {
                let kept = set_aside(&manifest.file).map_err(Trouble::Unwritten)?;
                write(manifest).map(|()| kept).map_err(Trouble::Unwritten)
            });
        }
    }

    /// Takes the manifest on disk. The editor's own is one step back.
    pub(crate) fn take_manifest_on_disk(&mut self) {
        let Some(file) = self.pack_editing.source.as_ref().map(|source| source.manifest.file.clone()) else {
            return;
        };
        self.start_job(
            Notice::Quiet,
            move |_| (read(&file), file),
            |session, (reading, file)| {
                let source = session.pack_editing.source.as_mut();
                let Some(source) = source.filter(|source| source.manifest.file == file) else { return };
                if reading.is_ok() {
                    source.on_disk = source.manifest.text.clone();
                }
                session.take_reading(reading, None);
            },
        );
    }

    /// Goes on once all edits are written, or the user has given them up.
    pub(crate) fn leave_pack(&mut self, then: impl FnOnce(&mut Session) + Send + Sync + 'static) {
        while let Some(source) = self.pack_editing.source.as_ref().filter(|source| source.is_busy()) {
            [source.writing.clone(), source.adding.clone()].iter().for_each(|job| self.wait_for(job));
        }
        self.write_pack();
        let Some(writing) = self.pack_editing.source.as_ref().map(|source| source.writing.clone()) else {
            return then(self);
        };
        self.wait_for(&writing);
        if !self.pack_editing.source.as_ref().is_some_and(|source| source.has_unwritten_edits()) {
            return then(self);
        }
        let text =
            format!("The content pack {} has changes that could not be saved.", self.document.pack().id);
        let discard = |session: &mut Session| {
            session.pack_editing.source = None;
            then(session);
        };
        self.open_dialog(
            Question::new("Give up the pack's changes?", text)
                .choice("Go back", |session| session.show_pack_panel(true))
                .choice("Discard changes", discard),
        );
    }
}

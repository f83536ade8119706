//! Noticing changes to the pack's files on a thread, so that the editor wakes only when there is one.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use highground::prelude::ContentPack;
use highground_content::PackWatch;

use super::{Reading, Trouble, read};
use crate::session::Session;
use crate::session::jobs::Waker;

const INTERVAL: Duration = Duration::from_millis(300);

pub(super) struct Watch {
    news: Mutex<Receiver<Reading>>,
    /// The thread ends when this is dropped. What is sent makes it look at once, and is dropped when it has.
    _requests: Sender<Sender<()>>,
}

impl Watch {
    /// `known` is the manifest's text as it was last read or written.
    fn start(pack: Arc<ContentPack>, known: String, waker: Option<Waker>) -> Self {
        let ((tell, news), (requests, asked)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            let Some((mut watch, folder)) = PackWatch::new(&pack).zip(pack.folder.as_deref()) else { return };
            let tell = |reading| {
                if tell.send(reading).is_ok() {
                    waker.iter().for_each(|wake| wake());
                }
            };
            match read(folder) {
                Ok((manifest, _)) if manifest.text == known => {}
                changed_already => tell(changed_already),
            }
            while let _request @ (Ok(_) | Err(RecvTimeoutError::Timeout)) = asked.recv_timeout(INTERVAL) {
                if watch.poll().is_some() {
                    tell(read(folder));
                }
            }
        });
        Self { news: news.into(), _requests: requests }
    }
}

impl Session {
    pub(super) fn watch_pack(&mut self) {
        let Some(source) = &mut self.pack_editing.source else { return };
        if source.watch.is_none() && !source.is_busy() {
            let (pack, waker) = (self.document.pack().clone(), self.jobs.waker.clone());
            source.watch = Some(Watch::start(pack, source.on_disk.clone(), waker));
        }
    }

    /// Waits until the thread has looked at the files once more.
    #[cfg(test)]
    pub(super) fn wait_for_watch(&self) {
        let (request, done) = mpsc::channel();
        let watch = self.pack_editing.source.as_ref().and_then(|source| source.watch.as_ref());
        watch.expect("no pack is watched")._requests.send(request).unwrap();
        done.recv().unwrap_err();
    }

    pub(super) fn take_news_of_pack(&mut self) {
        let watch = self.pack_editing.source.as_mut().and_then(|source| source.watch.as_mut());
        if let Some(reading) = watch.and_then(|watch| watch.news.get_mut().ok()?.try_iter().last()) {
            self.take_reading(reading, None);
        }
    }

    /// Takes up the files as they are now. A new text becomes a step, which has a name if it was made here.
    pub(super) fn take_reading(&mut self, reading: Reading, own_step: Option<&str>) {
        let Some(source) = &mut self.pack_editing.source else { return };
        let text = match reading {
            Ok((manifest, _)) => manifest.text,
            Err(error) => return self.meet_trouble(Trouble::Broken(error.to_string())),
        };
        if text != source.on_disk && text != source.manifest.text {
            if source.has_unwritten_edits() {
                return self.meet_trouble(Trouble::Conflict);
            }
            let map = own_step.map(|_| self.document.map().clone());
            source.step_to(own_step.unwrap_or("Change on disk"), text.clone(), map);
        }
        (source.on_disk, source.trouble, source.audit.is_due) = (text, None, true);
        self.say("The content pack was reloaded");
        self.show_manifest();
    }
}

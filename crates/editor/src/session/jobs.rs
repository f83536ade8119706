//! Work that runs behind the frame, and hands its result to the session when it is done.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use highground::edit::Progress;

use super::Session;

/// What the status bar says about a job. The names read as in "Saving…".
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    Quiet,
    Shown(String),
    /// With a button that cancels it.
    Cancellable(String),
}

/// A handle on a job. The default is one that is over.
#[derive(Clone, Default)]
pub(crate) struct Job {
    is_running: Arc<AtomicBool>,
    progress: Progress,
}

impl Job {
    /// Until it is cancelled, or its result is handed over.
    pub(crate) fn is_running(&self) -> bool {
        self.is_running.load(Ordering::Relaxed)
    }

    /// Its result is dropped, and its `Progress` tells it to stop.
    pub(crate) fn cancel(&self) {
        self.progress.cancel();
        self.is_running.store(false, Ordering::Relaxed);
    }

    pub(crate) fn fraction(&self) -> f64 {
        self.progress.fraction()
    }
}

type Delivery = Box<dyn FnOnce(&mut Session) + Send>;
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

struct Running {
    job: Job,
    notice: Notice,
    /// Set before the waker is called, when the thread itself has not quite ended.
    is_done: Arc<AtomicBool>,
    thread: JoinHandle<Option<Delivery>>,
}

#[derive(Default)]
pub(crate) struct Jobs {
    running: Vec<Running>,
    /// Brings on a frame, from any thread.
    pub(crate) waker: Option<Waker>,
}

impl Jobs {
    pub(crate) fn all(&self) -> impl Iterator<Item = (&Job, &Notice)> {
        let live = self.running.iter().filter(|running| running.job.is_running());
        live.map(|running| (&running.job, &running.notice))
    }
}

impl Session {
    /// Runs `work` on a thread of its own, and in a later frame gives its result to `then`.
    pub(crate) fn start_job<T: Send + 'static>(
        &mut self,
        notice: Notice,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        then: impl FnOnce(&mut Session, T) + Send + 'static,
    ) -> Job {
        let job = Job { is_running: Arc::new(true.into()), progress: Progress::default() };
        let is_done = Arc::<AtomicBool>::default();
        let (progress, waker, done) = (job.progress.clone(), self.jobs.waker.clone(), is_done.clone());
        let thread = thread::spawn(move || {
            let result = panic::catch_unwind(AssertUnwindSafe(|| work(&progress))).ok();
            done.store(true, Ordering::Release);
            waker.inspect(|wake| wake());
            result.map(|result| Box::new(|session: &mut Session| then(session, result)) as Delivery)
        });
        self.jobs.running.push(Running { job: job.clone(), notice, is_done, thread });
        job
    }

    /// Holds up the frame until a job is over: for when the order of two things matters more than a frame.
    pub(crate) fn wait_for(&mut self, job: &Job) {
        if job.is_running() {
            self.finish_first(|running| Arc::ptr_eq(&running.job.is_running, &job.is_running));
        }
    }

    /// Waits for every job, and for those that they start.
    #[cfg(test)]
    pub(crate) fn wait_for_all(&mut self) {
        while self.finish_first(|_| true) {}
    }

    pub(super) fn finish_jobs(&mut self) {
        while self.finish_first(|running| running.is_done.load(Ordering::Acquire)) {}
    }

    fn finish_first(&mut self, is_wanted: impl Fn(&Running) -> bool) -> bool {
        let Some(index) = self.jobs.running.iter().position(is_wanted) else { return false };
        let Running { job, thread, .. } = self.jobs.running.remove(index);
        match (thread.join().ok().flatten(), job.is_running.swap(false, Ordering::Relaxed)) {
            (_, false) => {}
            (Some(deliver), true) => deliver(self),
            (None, true) => self.warn("An internal error stopped some work; the map is as it was"),
        }
        true
    }
}

//! Work that follows a changing request behind the frame, for a live preview.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use highground::edit::Progress;

use crate::session::Session;
use crate::session::jobs::{Job, Notice};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// Work that is outdated is cancelled, and the next starts when it has stopped, so a drag piles up no threads.
pub(crate) struct Forecast<Request, T> {
    running: Option<Running<Request, T>>,
    last: Option<(Request, Result<T, String>)>,
}

struct Running<Request, T> {
    /// None once it is cancelled.
    request: Option<Request>,
    job: Job,
    result: Arc<OnceLock<Result<T, String>>>,
}

impl<Request, T> Default for Forecast<Request, T> {
    fn default() -> Self {
        Self { running: None, last: None }
    }
}

impl<Request, T> Drop for Forecast<Request, T> {
    fn drop(&mut self) {
        self.stop();
    }
}

impl<Request, T> Forecast<Request, T> {
    pub(crate) fn stop(&mut self) {
        if let Some(running) = &mut self.running {
            running.request = None;
            running.job.cancel();
        }
    }

    /// The latest result, which may be outdated, and what it answers.
    pub(crate) fn last(&self) -> Option<(&Request, &Result<T, String>)> {
        self.last.as_ref().map(|(request, result)| (request, result))
    }

    /// How far the work under way has come.
    pub(crate) fn progress(&self) -> Option<f32> {
        self.running.as_ref().map(|running| running.job.fraction() as f32)
    }
}

impl<Request: Clone + PartialEq + Send + 'static, T: Send + Sync + 'static> Forecast<Request, T> {
    /// Call it in every frame. It gives the answer to this very request, once there is one.
    pub(crate) fn follow(
        &mut self,
        session: &mut Session,
        request: &Request,
        work: impl FnOnce(Request, &Progress) -> Result<T, String> + Send + 'static,
    ) -> Option<&Result<T, String>> {
        self.collect();
        let is_answered = self.last.as_ref().is_some_and(|(last, _)| last == request);
        match &self.running {
            Some(running) if running.request.as_ref() != Some(request) => self.stop(),
            Some(_) => session.wake_within(PROGRESS_INTERVAL),
            None if is_answered => {}
            None => {
                let result = Arc::<OnceLock<_>>::default();
                let (slot, asked) = (result.clone(), request.clone());
                let fill = move |progress: &Progress| _ = slot.set(work(asked, progress));
                let job = session.start_job(Notice::Quiet, fill, |_, ()| {});
                self.running = Some(Running { request: Some(request.clone()), job, result });
                session.wake_within(PROGRESS_INTERVAL);
            }
        }
        self.last.as_ref().filter(|_| is_answered).map(|(_, result)| result)
    }

    /// The thread lets go of its slot when it ends, whether or not it has filled it.
    fn collect(&mut self) {
        let ended = self.running.take_if(|running| Arc::strong_count(&running.result) == 1);
        if let Some(Running { request: Some(request), result, .. }) = ended {
            let result = Arc::into_inner(result).and_then(OnceLock::into_inner);
            let broken = || Err("an internal error stopped the preview".into());
            self.last = Some((request, result.unwrap_or_else(broken)));
        }
    }
}

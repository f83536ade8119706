//! Starting and stopping a play test, during which the session stands still.

use super::Session;

/// The scene takes it on from `Starting` and from `Stopping`, and events wait for that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PlayTest {
    #[default]
    NotOffered,
    Ready,
    Starting,
    Running,
    Stopping,
}

impl PlayTest {
    pub(crate) fn is_on(self) -> bool {
        !matches!(self, Self::NotOffered | Self::Ready)
    }

    /// Whether the terrain and the window are the game's.
    pub(crate) fn has_window(self) -> bool {
        matches!(self, Self::Running | Self::Stopping)
    }

    pub(crate) fn is_changing(self) -> bool {
        matches!(self, Self::Starting | Self::Stopping)
    }
}

impl Session {
    pub(crate) fn play_test_refusal(&self) -> Option<&'static str> {
        match self.play_test {
            PlayTest::NotOffered => Some("This game has given the editor no play test"),
            PlayTest::Ready if self.is_busy() || self.maps.screenshots.order.is_some() => {
                Some("Something else is under way; try again when it is done")
            }
            PlayTest::Ready => self.hides_map().or(self.game_s_refusal()),
            _ => Some("A play test is under way"),
        }
    }

    pub(crate) fn start_play_test(&mut self) {
        self.put_down();
        self.play_test = PlayTest::Starting;
    }

    pub(crate) fn stop_play_test(&mut self) {
        if self.play_test == PlayTest::Running {
            self.play_test = PlayTest::Stopping;
        }
    }
}

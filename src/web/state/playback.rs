//! Whether the run is playing, and how the user has been stepping.

use splitscope::timeline::navigation::StepSize;
use std::rc::Rc;
use yew::Reducible;

/// What is played, and the milliseconds between moves. The message `ui.speed` names each.
pub const SPEEDS: [(StepSize, u32); 5] = [
    (StepSize::Into, 4000),
    (StepSize::Into, 1500),
    (StepSize::Into, 300),
    (StepSize::RecordOrSort, 1200),
    (StepSize::RecordOrSort, 150),
];

#[derive(Clone, Copy, PartialEq)]
pub struct Playback {
    pub is_playing: bool,
    /// An index into [`SPEEDS`].
    pub speed: usize,
    /// The back button takes a step of the size that was used last.
    pub last_size: StepSize,
}

impl Default for Playback {
    fn default() -> Self {
        Self { is_playing: false, speed: 1, last_size: StepSize::RecordOrSort }
    }
}

pub enum PlaybackAction {
    Play,
    Pause,
    Speed(usize),
    Stepped(StepSize),
}

impl Reducible for Playback {
    type Action = PlaybackAction;

    fn reduce(self: Rc<Self>, action: PlaybackAction) -> Rc<Self> {
        Rc::new(match action {
            PlaybackAction::Play => Self { is_playing: true, ..*self },
            PlaybackAction::Pause => Self { is_playing: false, ..*self },
            PlaybackAction::Speed(speed) => Self { speed: speed.min(SPEEDS.len() - 1), ..*self },
            PlaybackAction::Stepped(last_size) => Self { last_size, ..*self },
        })
    }
}

//! Playing: one move after another, at a chosen speed.

use crate::timeline::navigation::{Move, StepSize};
use crate::timeline::position::Phase;
use crate::view::viewer::RunView;
use gloo_timers::callback::Timeout;
use yew::Callback;

/// What is played, and the milliseconds between moves. Each is named by `ui.speed`.
pub const SPEEDS: [(StepSize, u32); 5] = [
    (StepSize::Into, 4000),
    (StepSize::Into, 1500),
    (StepSize::Into, 300),
    (StepSize::Record, 1200),
    (StepSize::Record, 150),
];

pub struct Player {
    pub is_playing: bool,
    pub speed: usize,
    timer: Option<Timeout>,
}

impl Default for Player {
    fn default() -> Self {
        Self { is_playing: false, speed: 1, timer: None }
    }
}

impl Player {
    pub fn start(&mut self) {
        self.is_playing = true;
    }

    /// Gives whether it was playing.
    pub fn stop(&mut self) -> bool {
        self.timer = None;
        std::mem::take(&mut self.is_playing)
    }

    pub fn set_speed(&mut self, speed: usize) {
        self.speed = speed.min(SPEEDS.len() - 1);
    }

    /// A stride of a whole record would pass over breakpoints.
    pub fn next_move(&self, breakpoints: &[String]) -> Move {
        Move::Step(if breakpoints.is_empty() { SPEEDS[self.speed].0 } else { StepSize::Into }, 1)
    }

    /// The wait begins when a step is on screen, so that moves never pile up.
    pub fn arrived(&mut self, screens: &[RunView], breakpoints: &[String], tick: Callback<()>) {
        let has_ended = screens.iter().all(|screen| screen.view.position.phase == Phase::End);
        if has_ended || screens.iter().any(|screen| screen.view.is_at(breakpoints)) {
            self.stop();
        } else if self.is_playing {
            self.timer = Some(Timeout::new(SPEEDS[self.speed].1, move || tick.emit(())));
        }
    }
}

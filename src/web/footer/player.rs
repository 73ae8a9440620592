//! Playing: one move after another, at the chosen speed.

use crate::state::{Actions, Playback, PlaybackAction, SPEEDS, use_actions, use_store};
use futures::FutureExt;
use gloo_timers::future::TimeoutFuture;
use splitscope::session::Request;
use splitscope::timeline::navigation::{Move, StepSize};
use yew::prelude::*;

#[hook]
pub fn use_player() {
    let (actions, playback) = (use_actions(), use_store::<Playback>());
    use_effect_with(playback.is_playing, move |&is_playing| {
        let (task, abort) = futures::future::abortable(play(actions));
        if is_playing {
            wasm_bindgen_futures::spawn_local(task.map(drop));
        }
        move || abort.abort()
    });
}

/// The wait begins when a step has arrived, so that moves never pile up.
async fn play(actions: Actions) {
    loop {
        let playback = actions.playback();
        let size = match SPEEDS[playback.speed].0 {
            StepSize::Into
                if playback.last_size == StepSize::Own && actions.work().has_program() =>
            {
                StepSize::Own
            }
            size => size,
        };
        let request = match actions.run().has_ended() {
            true => Request::Go(Move::Scrub(0.0)),
            false => Request::Play { size, breakpoints: actions.panes().breakpoints.clone() },
        };
        let has_failed = actions.client.request(request).await.is_err();
        let (run, panes) = (actions.run(), actions.panes());
        if has_failed
            || run.has_ended()
            || run.views.iter().any(|view| view.step.is_at(&panes.breakpoints))
        {
            return actions.playback().dispatch(PlaybackAction::Pause);
        }
        TimeoutFuture::new(SPEEDS[actions.playback().speed].1).await;
    }
}

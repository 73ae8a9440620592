//! The one set of step buttons.

use super::moves::MovesMenu;
use crate::state::{Command, PaneOptions, Playback, RunState, use_actions, use_lang, use_store};
use crate::widgets::{IconButton, single_click};
use splitscope::timeline::navigation::{Move, StepSize};
use splitscope::timeline::position::Phase;
use yew::prelude::*;

/// What the main button goes to.
#[derive(Clone, Copy, PartialEq)]
pub enum Next {
    Record,
    Stage,
    Key,
    Start,
}

impl Next {
    pub fn of(run: &RunState) -> Self {
        match &run.views[..] {
            _ if run.has_ended() => Self::Start,
            [view]
                if matches!(view.step.position.phase, Phase::Reduce(_))
                    && view.step.position.round > 0 =>
            {
                Self::Key
            }
            [view, ..] if view.step.in_shuffle => Self::Stage,
            _ => Self::Record,
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub next: Next,
    pub has_program: bool,
}

#[component]
pub fn Buttons(&Props { next, has_program }: &Props) -> Html {
    let (lang, actions, playback) = (use_lang(), use_actions(), use_store::<Playback>());
    let has_breakpoints = !use_store::<PaneOptions>().breakpoints.is_empty();
    let title = |size: StepSize, count: i64| {
        lang.text(&message!("ui.step-title", size = size.name(), count = count))
    };
    let step = |size| {
        actions.callback(move |actions, event: MouseEvent| {
            actions.execute(Command::Step(size, if event.shift_key() { -1 } else { 1 }));
        })
    };
    let (label, onclick) = match next {
        Next::Record => ("ui.next-record", step(StepSize::RecordOrSort)),
        Next::Stage => ("ui.next-stage", step(StepSize::Stage)),
        Next::Key => ("ui.next-key", step(StepSize::RecordOrSort)),
        // The first click of a double click may have reached the end.
        Next::Start => ("ui.again", single_click(actions.on(Command::Go(Move::Scrub(0.0))))),
    };
    html! {
        <>
            <div class="buttons">
                <div class="joined">
                    <IconButton class="back" icon="◀" title={title(playback.last_size, -1)}
                        onclick={actions.on(Command::Step(playback.last_size, -1))} />
                    <MovesMenu />
                </div>
                <button type="button" class="play" onclick={actions.on(Command::TogglePlay)}>
                    {lang.word(if playback.is_playing { "ui.pause" } else { "ui.play" })}
                </button>
                for size in [StepSize::Into, StepSize::Over, StepSize::Out].into_iter().chain(has_program.then_some(StepSize::Own)) {
                    <button type="button" title={title(size, 1)} onclick={step(size)}>
                        {lang.text(&message!("ui.step", size = size.name()))}
                    </button>
                }
                if has_breakpoints {
                    <IconButton class="continue" icon="▷●" title={lang.text(&message!("ui.continue-title", forward = true))}
                        onclick={actions.on(Command::Continue(true))} />
                }
            </div>
            <button type="button" class="primary next" {onclick}>{lang.word(label)}</button>
        </>
    }
}

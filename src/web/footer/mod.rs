//! The bottom of the page: the sentence that says why, and the controls that move.

mod buttons;
mod moves;
mod player;
mod scrubber;

use super::state::{
    Mode, PaneOptions, Playback, PlaybackAction, RunAction, RunState, SPEEDS, Teaching,
    use_actions, use_lang, use_shared, use_store,
};
use super::widgets::Rich;
use buttons::Buttons;
use scrubber::Scrubber;
use splitscope::i18n::Message;
use splitscope::session::Request;
use splitscope::timeline::recorder::Event;
use splitscope::view::viewer::RunView;
use std::rc::Rc;
use yew::prelude::*;

#[component]
pub fn Footer() -> Html {
    let (actions, run) = (use_actions(), use_store::<RunState>());
    player::use_player();
    let Some(first) = run.views.first() else { return Html::default() };
    let unfinished = run.views.iter().find(|view| view.summary.outcome.is_none());
    html! {
        <@{if actions.mode == Mode::Page { "footer" } else { "div" }} class="bottom">
            <Narration views={run.views.clone()} is_outdated={run.looks_outdated()} code_problem={run.code_problem.clone()} />
            <div class="controls">
                <Buttons next={buttons::Next::of(&run)} has_program={first.summary.is_program} />
                <Scrubber view={first.clone()} />
                if let Some(view) = unfinished {
                    <Survey percent={(view.summary.surveyed * 100.0) as u32} is_cancelled={run.is_cancelled} />
                }
            </div>
        </@>
    }
}

#[derive(PartialEq, Properties)]
struct NarrationProps {
    views: Vec<Rc<RunView>>,
    is_outdated: bool,
    code_problem: Option<Message>,
}

#[component]
fn Narration(NarrationProps { views, is_outdated, code_problem }: &NarrationProps) -> Html {
    let (lang, teaching) = (use_lang(), use_shared::<Teaching>());
    let (playback, panes) = (use_store::<Playback>(), use_store::<PaneOptions>());
    // A screen reader reads each step aloud, except while steps come faster than speech.
    let is_fast = playback.is_playing && SPEEDS[playback.speed].1 < 2000;
    let sentences = |view: &Rc<RunView>| {
        let class = matches!(view.step.event, Event::Throw | Event::Unwind).then_some("thrown");
        html! {
            <p {class}>
                if view.step.is_at(&panes.breakpoints) {
                    <b class="stop">{lang.word("ui.at-breakpoint")}{" "}</b>
                }
                for sentence in view.narration() {
                    {lang.html(sentence)}{" "}
                }
            </p>
        }
    };
    html! {
        <div class="narration" aria-live={if is_fast { "off" } else { "polite" }} aria-atomic="true">
            if let Some(problem) = code_problem {
                <p class="soft outdated">{lang.word("code.outdated")}<span class="why" aria-hidden="true">{lang.html(problem)}</span></p>
            } else if *is_outdated {
                <p class="soft outdated">{lang.word("ui.outdated")}</p>
            } else if teaching.is_asking() {
                <p class="soft">{lang.word("lessons.predict")}</p>
            } else {
                {for views.iter().map(sentences)}
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct SurveyProps {
    percent: u32,
    is_cancelled: bool,
}

/// Shown while the worker is still running the job.
#[component]
fn Survey(&SurveyProps { percent, is_cancelled }: &SurveyProps) -> Html {
    let (lang, actions) = (use_lang(), use_actions());
    let label = lang.text(&message!("ui.surveyed", percent = percent, cancelled = is_cancelled));
    let onclick = actions.callback(move |actions, _| {
        actions.playback().dispatch(PlaybackAction::Pause);
        match is_cancelled {
            true => actions.client.send(Request::Survey(true)),
            false => actions.client.cancel(),
        }
        actions.run().dispatch(RunAction::Cancel(!is_cancelled));
    });
    html! {
        <div class="survey">
            <span>{label}</span>
            <button type="button" {onclick}>{lang.word(if is_cancelled { "ui.resume" } else { "ui.cancel" })}</button>
        </div>
    }
}

//! The card that says what is wrong with a program's run, at every step of it.

use super::ViewProps;
use crate::code::go_to_line;
use crate::state::{Actions, Command, use_actions, use_lang};
use crate::widgets::{Rich, Scroll, Shortened, breakable};
use splitscope::i18n::{Lang, Message, show};
use splitscope::session::Request;
use splitscope::timeline::summary::Outcome;
use splitscope::view::program::{Failure, SourceLine};
use splitscope::view::viewer::RunView;
use yew::prelude::*;

pub fn has_trouble(view: &RunView) -> bool {
    let is_stopped = matches!(view.summary.outcome, Some(Outcome::Refused(_)));
    view.program.as_ref().is_some_and(|program| program.failure.is_some() || is_stopped)
}

#[component]
pub fn Trouble(&ViewProps { run, ref view }: &ViewProps) -> Html {
    let (lang, actions) = (use_lang(), use_actions());
    let Some(program) = view.program.as_ref().filter(|_| has_trouble(view)) else {
        return Html::default();
    };
    html! {
        <section class="card trouble" aria-label={lang.word("code.trouble")}>
            <Scroll label={lang.word("code.trouble")}>
                if let Some(failure) = &program.failure {
                    {exception(&actions, run, failure, lang)}
                } else if let Some(Outcome::Refused(why)) = &view.summary.outcome {
                    {stopped(&actions, run, why, program.is_endless, lang)}
                }
            </Scroll>
        </section>
    }
}

fn line_link(actions: &Actions, run: usize, at: &SourceLine) -> Html {
    let SourceLine { file, line, .. } = at.clone();
    let onclick = actions.callback(move |actions, _| go_to_line(actions, run, &file, line));
    html! { <button type="button" class="link" {onclick}>{at.breakpoint()}</button> }
}

fn exception(actions: &Actions, run: usize, failure: &Failure, lang: Lang) -> Html {
    let mut cause = failure.cause.clone();
    cause.values.retain(|(name, _)| name != Message::SOURCE_LINE);
    let frame = |(method, at): &(String, Option<SourceLine>)| {
        html! { <li class={classes!(at.is_none().then_some("soft"))}>{breakable(method)}{" "}{at.as_ref().map(|at| line_link(actions, run, at))}</li> }
    };
    html! {
        <article>
            <h2 class="headline bad">{breakable(&failure.exception)}</h2>
            if !failure.message.is_empty() {
                <p class="data"><Shortened text={failure.message.clone()} /></p>
            }
            <p>{failure.at.as_ref().map(|at| line_link(actions, run, at))}{" "}{lang.html(&cause)}</p>
            if let Some(record) = &failure.record {
                <p>{lang.html(&message!("code.failed-record", task = record.task, record = record.record, key = show(&record.key), value = record.value.clone()))}</p>
            }
            <button type="button" class="proof" onclick={actions.on(Command::GoTo { run, place: failure.place.clone() })}>
                {lang.word("code.to-throw")}
            </button>
            if !failure.stack.is_empty() {
                <h3>{lang.word("code.stack")}</h3>
                <ol class="stack-trace mono">{for failure.stack.iter().map(frame)}</ol>
            }
        </article>
    }
}

fn stopped(actions: &Actions, run: usize, why: &Message, is_endless: bool, lang: Lang) -> Html {
    let onclick = actions.callback(move |actions, _| actions.travel(Request::GoOn { run }));
    html! {
        <article>
            <h2 class="headline bad">{lang.word("ui.stopped")}</h2>
            <p>{lang.html(why)}</p>
            if is_endless {
                <button type="button" class="proof" {onclick}>{lang.word("code.go-on")}</button>
            }
        </article>
    }
}

//! The card that says what is wrong with a program's run, at every step of it.

use super::ViewProps;
use super::tables::more;
use crate::code::{go_to_line, parse_line};
use crate::state::{Actions, Command, WorkspaceAction, use_actions, use_lang};
use crate::widgets::{Rich, Scroll, Shortened, breakable, single_click};
use splitscope::findings::{Column, Finding, OtherRun};
use splitscope::i18n::{Lang, Message, show};
use splitscope::session::Request;
use splitscope::session::screen::Screen;
use splitscope::timeline::navigation::StepSize;
use splitscope::timeline::position::Place;
use splitscope::timeline::summary::Outcome;
use splitscope::view::program::{Failure, SourceLine};
use splitscope::view::viewer::RunView;
use yew::prelude::*;

pub fn findings(view: &RunView) -> impl Iterator<Item = &Finding> {
    view.verdict.iter().flat_map(|verdict| &verdict.findings)
}

pub fn has_trouble(view: &RunView) -> bool {
    let is_stopped = matches!(view.summary.outcome, Some(Outcome::Refused(_)));
    let is_wrong = is_stopped || findings(view).next().is_some();
    view.summary.is_program
        && view.program.as_ref().is_some_and(|it| it.failure.is_some() || is_wrong)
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
                {for findings(view).map(|it| finding(&actions, run, it, lang))}
                if let Some(failure) = &program.failure {
                    {exception(&actions, run, failure, findings(view).next().is_some(), lang)}
                } else if let Some(Outcome::Refused(why)) = &view.summary.outcome {
                    {stopped(&actions, run, why, program.is_endless, lang)}
                }
            </Scroll>
        </section>
    }
}

fn line_link(actions: &Actions, run: usize, file: &str, line: u32) -> Html {
    let (label, file) = (format!("{file}:{line}"), file.to_owned());
    let onclick = actions.callback(move |actions, _| go_to_line(actions, run, &file, line));
    html! { <button type="button" class="link" {onclick}>{label}</button> }
}

fn finding(actions: &Actions, run: usize, finding: &Finding, lang: Lang) -> Html {
    let at = finding.at.as_deref().and_then(parse_line).filter(|(file, _)| file.ends_with(".java"));
    let onclick = match finding.comparison.as_ref().and_then(|it| it.other_run.clone()) {
        Some(other) => single_click(actions.callback(move |it, _| show_other_run(it, run, &other))),
        None => actions.on(Command::GoTo { run, place: finding.place.clone() }),
    };
    let label = if finding.comparison.is_some() { "code.to-difference" } else { "ui.to-evidence" };
    html! {
        <article>
            <h2 class="headline bad">{lang.html(finding.title.as_ref().unwrap_or(&message!("code.trouble")))}</h2>
            <p>{lang.html(&finding.message)}</p>
            if let Some(comparison) = &finding.comparison {
                <div class="both-lists">{for comparison.columns.iter().map(|it| column(it, lang))}</div>
            }
            if let Some(cure) = &finding.cure {
                <p>{lang.html(cure)}</p>
            }
            <div class="row proof-row">
                <button type="button" class="proof" {onclick}>{lang.word(label)}</button>
                {at.map(|(file, line)| line_link(actions, run, file, line))}
            </div>
        </article>
    }
}

fn column(column: &Column, lang: Lang) -> Html {
    html! {
        <div>
            <h3>{lang.html(&column.heading)}</h3>
            {more(column.before as u64, lang)}
            for row in &column.rows {
                <div class={classes!("data", row.differs.then_some("differs"))}>{&row.text}</div>
            }
            {more(column.after as u64, lang)}
        </div>
    }
}

/// Changes the settings to those under which the program goes wrong, and goes to where it does.
fn show_other_run(actions: &Actions, run: usize, other: &OtherRun) {
    let work = actions.work().changed(run, |scenario| {
        scenario.conf.retain(|(name, _)| other.conf.iter().all(|(set, _)| set != name));
        scenario.conf.extend(other.conf.iter().cloned());
    });
    let breakpoints = actions.panes().breakpoints.clone();
    let screen = Screen { breakpoints, ..Screen::at(other.place.clone()) };
    actions.dispatch(WorkspaceAction::EditAndGo(work, screen));
}

/// With `is_explained`, a finding above it has given the cause and the way to it.
fn exception(
    actions: &Actions,
    run: usize,
    failure: &Failure,
    is_explained: bool,
    lang: Lang,
) -> Html {
    let link =
        |at: &Option<SourceLine>| at.as_ref().map(|at| line_link(actions, run, &at.file, at.line));
    let mut cause = failure.cause.clone();
    cause.values.retain(|(name, _)| name != Message::SOURCE_LINE);
    let frame = |(method, at): &(String, Option<SourceLine>)| {
        html! { <li class={classes!(at.is_none().then_some("soft"))}>{breakable(method)}{" "}{link(at)}</li> }
    };
    html! {
        <article>
            <h2 class={classes!((!is_explained).then_some("headline bad"))}>{breakable(&failure.exception)}</h2>
            if !failure.message.is_empty() {
                <p class="data"><Shortened text={failure.message.clone()} /></p>
            }
            if !is_explained {
                <p>{lang.html(&cause)}</p>
            }
            if let Some(record) = &failure.record {
                <p>{lang.html(&message!("code.failed-record", task = record.task, record = record.record, key = show(&record.key), value = record.value.clone()))}</p>
            }
            if !failure.stack.is_empty() {
                <h3>{lang.word("code.stack")}</h3>
                <ol class="stack-trace mono">{for failure.stack.iter().map(frame)}</ol>
            }
            if !is_explained {
                <div class="row proof-row">
                    <button type="button" class="proof" onclick={actions.on(Command::GoTo { run, place: failure.place.clone() })}>
                        {lang.word("ui.to-evidence")}
                    </button>
                    {link(&failure.at)}
                </div>
            }
        </article>
    }
}

fn stopped(actions: &Actions, run: usize, why: &Message, is_endless: bool, lang: Lang) -> Html {
    let go_on = actions.callback(move |actions, _| actions.travel(Request::GoOn { run }));
    let last_line = actions.callback(move |actions, _| {
        actions.execute(Command::GoTo { run, place: Place::end() });
        actions.execute(Command::Step(StepSize::Own, -1));
    });
    html! {
        <article>
            <h2 class="headline bad">{lang.word("ui.stopped")}</h2>
            <p>{lang.html(why)}</p>
            if is_endless {
                <div class="row proof-row">
                    <button type="button" class="proof" onclick={last_line}>{lang.word("code.to-stop")}</button>
                    <button type="button" onclick={single_click(go_on)}>{lang.word("code.go-on")}</button>
                </div>
            }
        </article>
    }
}

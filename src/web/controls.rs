//! The bottom of the page: the sentence that says why, and the controls that move.

use super::app::Action;
use super::player::SPEEDS;
use super::ui::{Ui, div, paragraph, span, tag, when};
use crate::i18n::Message;
use crate::session::Request;
use crate::timeline::navigation::{Move, StepSize};
use crate::timeline::position::Phase;
use crate::timeline::recorder::Event;
use crate::view::picture::task_class;
use crate::view::viewer::RunView;
use std::rc::Rc;
use yew::{Html, InputEvent, html};

/// The scrubber's resolution.
const NOTCHES: f64 = 2000.0;
/// With more tasks than this, they share one segment.
const SEGMENTS: usize = 40;

pub fn footer(ui: &Ui) -> Html {
    let Some(first) = ui.app.screens.first() else { return Html::default() };
    // Read aloud at each step, except while steps come faster than speech.
    let live = if ui.app.player.is_playing && SPEEDS[ui.app.player.speed].1 < 2000 {
        "off"
    } else {
        "polite"
    };
    let narration = html! {
        <div class="narration" aria-live={live} aria-atomic="true">{for ui.app.screens.iter().map(|screen| narration(ui, screen))}</div>
    };
    let progress = div(
        "progress",
        vec![scrubber(ui, first), span("where", ui.text(&first.location())), survey(ui)],
    );
    let name = if ui.app.settings.is_page { "footer" } else { "div" };
    tag(name, "bottom".into(), vec![narration, div("controls", vec![buttons(ui, first), progress])])
}

fn narration(ui: &Ui, screen: &RunView) -> Html {
    if ui.app.is_refused {
        return paragraph("soft", ui.word("ui.outdated"));
    }
    if ui.app.is_asking() {
        return paragraph("soft", ui.word("lessons.predict"));
    }
    let class = when(matches!(screen.view.event, Event::Throw | Event::Unwind), "thrown");
    paragraph(
        class,
        screen
            .narration()
            .into_iter()
            .flat_map(|sentence| [ui.say(sentence), " ".into()])
            .collect::<Html>(),
    )
}

pub fn step(size: StepSize, count: i64) -> Action {
    Action::Ask(Request::Go(Move::Step(size, count)))
}

fn buttons(ui: &Ui, screen: &RunView) -> Html {
    let player = &ui.app.player;
    let stepper = |class, size: StepSize, count: i64| {
        let which = |id| ui.text(&Message::new(id).with("size", size.name()).with("count", count));
        html! { <button type="button" {class} title={which("ui.step-title")} onclick={ui.on(step(size, count))}>{which("ui.step")}</button> }
    };
    let continuer = |forward: bool| {
        let title = ui.text(&message!("ui.continue-title", forward = forward));
        let button = ui.icon(
            "continue",
            (if forward { "▷●" } else { "●◁" }).into(),
            title,
            Action::Continue { forward },
        );
        if ui.app.breakpoints.is_empty() { Html::default() } else { button }
    };
    let speeds =
        (0..SPEEDS.len()).map(|speed| ui.text(&message!("ui.speed", speed = speed))).collect();
    let has_ended = ui.app.screens.iter().all(|screen| screen.view.position.phase == Phase::End);
    let primary = match screen.view.position.phase {
        _ if has_ended => {
            ui.button("primary", ui.word("ui.again"), Action::Ask(Request::Go(Move::Scrub(0.0))))
        }
        Phase::Reduce(_) if ui.app.screens.len() == 1 => {
            ui.button("primary", ui.word("ui.next-key"), step(StepSize::Record, 1))
        }
        _ => ui.button(
            "primary",
            ui.text(&message!("ui.step", size = "record", count = 1)),
            step(StepSize::Record, 1),
        ),
    };
    let back = vec![
        continuer(false),
        stepper("back-record", StepSize::Record, -1),
        stepper("back-out fine", StepSize::Out, -1),
        stepper("back-over fine", StepSize::Over, -1),
        stepper("back-into", StepSize::Into, -1),
    ];
    let play = vec![
        ui.button(
            "play",
            ui.word(if player.is_playing { "ui.pause" } else { "ui.play" }),
            Action::Play,
        ),
        ui.select(
            "speed",
            ui.word("ui.speed-title"),
            speeds,
            player.speed,
            Rc::new(|speed| Some(Action::Speed(speed))),
        ),
    ];
    let forward = vec![
        stepper("into", StepSize::Into, 1),
        stepper("over fine", StepSize::Over, 1),
        stepper("out fine", StepSize::Out, 1),
        continuer(true),
    ];
    div("buttons", vec![div("joined", back), div("joined", play), div("joined", forward), primary])
}

/// A segment for each phase, under a slider that cannot be seen but can be dragged and keyed.
fn scrubber(ui: &Ui, screen: &RunView) -> Html {
    let (summary, view) = (&screen.summary, &screen.view);
    let (start, width) = summary.share(view.position.phase);
    let fraction =
        if view.position == Default::default() { 0.0 } else { start + width * view.within };
    let notch = |fraction: f64| (fraction * NOTCHES + 0.5) as i64;
    let mut segments =
        vec![(Phase::Submit, Phase::Submit, "unsorted"), (Phase::End, Phase::End, "unsorted")];
    for (count, phase) in
        [(summary.maps, Phase::Map as fn(usize) -> Phase), (summary.reduces, Phase::Reduce)]
    {
        let class =
            |task| if matches!(phase(0), Phase::Map(_)) { task_class(task) } else { "unsorted" };
        match count {
            0..=SEGMENTS => {
                segments.extend((0..count).map(|task| (phase(task), phase(task), class(task))))
            }
            _ => segments.push((phase(0), phase(count - 1), class(0))),
        }
    }
    let percent = |notches: i64| format!("{}.{:02}%", notches / 20, notches % 20 * 5);
    let bar = |class: String, from: i64, to: i64| html! { <rect {class} x={percent(from)} width={percent((to - from).max(0))} y="25%" height="50%" rx="3" /> };
    let segment = |(first, last, class): (Phase, Phase, &str)| {
        let (from, to) = (
            notch(summary.share(first).0),
            notch(summary.share(last).0 + summary.share(last).1) - 8,
        );
        [
            bar([class, " ahead"].concat(), from, to),
            bar(class.into(), from, to.min(notch(fraction))),
        ]
    };
    let oninput = ui.on_value(Rc::new(|value| {
        Some(Action::Ask(Request::Go(Move::Scrub(f64::from(value.parse::<u32>().ok()?) / NOTCHES))))
    }));
    html! {
        <div class="scrubber">
            <svg aria-hidden="true">
                {for segments.into_iter().flat_map(segment)}
                <circle cx={percent(notch(fraction))} cy="50%" r="6" />
            </svg>
            <input type="range" min="0" max="2000" value={notch(fraction).to_string()} aria-label={ui.word("ui.scrubber")}
                aria-valuetext={ui.text(&screen.location())} oninput={oninput.reform(InputEvent::into)} />
        </div>
    }
}

/// While the worker is still running the job.
fn survey(ui: &Ui) -> Html {
    let unfinished = ui
        .app
        .screens
        .iter()
        .map(|screen| &screen.summary)
        .find(|summary| summary.outcome.is_none());
    let Some(summary) = unfinished else { return Html::default() };
    let percent = (summary.surveyed * 100.0) as u32;
    let label =
        ui.text(&message!("ui.surveyed", percent = percent, cancelled = ui.app.is_cancelled));
    let bar =
        html! { <progress max="100" value={percent.to_string()} aria-label={label.clone()} /> };
    div(
        "survey",
        vec![
            span("", label),
            bar,
            ui.button(
                "cancel",
                ui.word(if ui.app.is_cancelled { "ui.resume" } else { "ui.cancel" }),
                Action::Cancel,
            ),
        ],
    )
}

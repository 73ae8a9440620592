//! The keyboard, and the help that lists it.

use super::app::{Action, Panel};
use super::controls::step;
use super::lesson::Turn;
use super::panes::source;
use super::ui::{Row, Ui, div, paragraph, tag};
use crate::session::Request;
use crate::timeline::navigation::{Move, StepSize};
use crate::view::viewer::WindowChange;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::{Callback, Html, KeyboardEvent};

/// Keys that belong together, the message that explains them, and what each does.
fn bindings(ui: &Ui) -> Vec<(&'static str, Vec<(&'static str, Action)>)> {
    let app = ui.app;
    let both_ways = |size, forward, back| vec![(forward, step(size, 1)), (back, step(size, -1))];
    let look = |look| Action::Ask(Request::Window { run: 0, look });
    let zoom = |factor| look(WindowChange::Zoom { factor, anchor: 0.5 });
    let scrub = |fraction| Action::Ask(Request::Go(Move::Scrub(fraction)));
    let turn = Action::Lesson;
    let leave = if app.panel.is_some() { Action::Panel(None) } else { Action::Present(false) };
    vec![
        ("keys.record", both_ways(StepSize::Record, "ArrowRight", "ArrowLeft")),
        ("keys.into", both_ways(StepSize::Into, "ArrowDown", "ArrowUp")),
        match app.course {
            Some(_) => (
                "keys.lesson",
                vec![("PageDown", turn(Turn::Forward)), ("PageUp", turn(Turn::Back))],
            ),
            None => ("keys.clicker", both_ways(StepSize::Into, "PageDown", "PageUp")),
        },
        ("keys.over", both_ways(StepSize::Over, "o", "O")),
        ("keys.out", both_ways(StepSize::Out, "u", "U")),
        ("keys.play", vec![(" ", Action::Play)]),
        (
            "keys.speed",
            vec![
                ("]", Action::Speed(app.player.speed + 1)),
                ("[", Action::Speed(app.player.speed.saturating_sub(1))),
            ],
        ),
        ("keys.ends", vec![("Home", scrub(0.0)), ("End", scrub(1.0))]),
        ("keys.breakpoint", vec![("b", Action::Breakpoint(source::sites_of_current_line(app)))]),
        (
            "keys.continue",
            vec![
                ("c", Action::Continue { forward: true }),
                ("C", Action::Continue { forward: false }),
            ],
        ),
        ("keys.zoom", vec![("+", zoom(0.5)), ("-", zoom(2.0)), ("0", look(WindowChange::Toggle))]),
        (
            "keys.pan",
            vec![(",", look(WindowChange::Pan(-0.5))), (".", look(WindowChange::Pan(0.5)))],
        ),
        ("keys.present", vec![("p", Action::Present(!app.settings.is_presenting))]),
        ("keys.help", vec![("?", Action::Panel(Some(Panel::Help))), ("Escape", leave)]),
    ]
}

pub fn listener(ui: &Ui) -> Callback<KeyboardEvent> {
    let (bindings, send) = (bindings(ui), ui.send.clone());
    Callback::from(move |event: KeyboardEvent| {
        if let Some(action) = super::editor::shortcut(&event) {
            event.prevent_default();
            return send.emit(action);
        }
        let key = event.key();
        let key = if key == "=" { "+" } else { &key };
        // Controls keep the keys that they use themselves.
        let owners = match key {
            "Escape" => "textarea",
            " " => "input, select, textarea, button, summary",
            "ArrowUp" | "ArrowDown" => {
                "input:not([type=checkbox]), select, textarea, .scroll:focus-visible"
            }
            // A menu keeps the focus after a choice, and would make another.
            "ArrowLeft" | "ArrowRight" => "input:not([type=checkbox]), textarea",
            "PageUp" | "PageDown" => "input[type=text], textarea",
            _ => "input:not([type=checkbox]), select, textarea",
        };
        let is_owned = event
            .target()
            .is_some_and(|target| target.unchecked_into::<Element>().matches(owners) == Ok(true));
        let bound = bindings.iter().flat_map(|(_, keys)| keys).find(|(bound, _)| *bound == key);
        if let (Some((_, action)), false) = (
            bound,
            is_owned
                || event.is_composing()
                || event.ctrl_key()
                || event.meta_key()
                || event.alt_key(),
        ) {
            event.prevent_default();
            send.emit(action.clone());
        }
    })
}

fn cap(key: &str) -> Html {
    let label = match key {
        "ArrowRight" => "→".into(),
        "ArrowLeft" => "←".into(),
        "ArrowDown" => "↓".into(),
        "ArrowUp" => "↑".into(),
        " " => "Space".into(),
        "Escape" => "Esc".into(),
        "O" | "U" | "C" => ["Shift ", key].concat(),
        _ if key.len() == 1 => key.to_ascii_uppercase(),
        _ => key.to_owned(),
    };
    tag("kbd", "".into(), vec![label.into()])
}

pub fn help(ui: &Ui) -> Html {
    let row = |(meaning, keys): &(&str, Vec<(&str, Action)>)| Row {
        class: String::new(),
        cells: vec![keys.iter().map(|(key, _)| cap(key)).collect(), ui.word(meaning).into()],
        action: None,
    };
    let bindings = bindings(ui);
    let tables = bindings
        .chunks(bindings.len().div_ceil(2))
        .map(|half| ui.table(&["keys.key", "keys.does"], half.iter().map(row).collect()));
    let about = [
        message!("help.what"),
        message!("help.bytes"),
        message!("help.glyphs"),
        message!("help.model"),
    ];
    let about = div("about", about.iter().map(|text| paragraph("", ui.say(text))).collect());
    super::page::panel(
        ui,
        "help",
        ui.word("ui.help"),
        div("columns", [about].into_iter().chain(tables).collect()),
    )
}

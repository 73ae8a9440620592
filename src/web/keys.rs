//! The keyboard, and the help that lists it.

use super::dom;
use super::panes::sites_of_shown_line;
use super::state::{Actions, Command, Panel, Teaching, use_actions, use_lang, use_shared};
use super::widgets::{PanelFrame, Rich, Table};
use splitscope::course::progress::LessonAction;
use splitscope::i18n::Message;
use splitscope::timeline::navigation::{Move, StepSize};
use splitscope::view::viewer::WindowChange;
use yew::prelude::*;

#[derive(Clone)]
enum Binding {
    Command(Command),
    Breakpoint,
    TogglePresent,
    /// Closes the panel, or else leaves present mode.
    Leave,
}

/// Keys that belong together, under the id of the message that explains them.
fn bindings(in_lesson: bool) -> Vec<(&'static str, Vec<(&'static str, Binding)>)> {
    let keys = |pairs: &[(&'static str, Command)]| -> Vec<_> {
        pairs.iter().map(|(key, command)| (*key, Binding::Command(command.clone()))).collect()
    };
    let steps = |size, forward, back| {
        keys(&[(forward, Command::Step(size, 1)), (back, Command::Step(size, -1))])
    };
    let pages = |forward, back| {
        keys(&[
            (forward, Command::Lesson(LessonAction::Forward)),
            (back, Command::Lesson(LessonAction::Back)),
        ])
    };
    let window = |change| Command::Window { run: 0, change };
    let zoom = |factor| window(WindowChange::Zoom { factor, anchor: 0.5 });
    let by_mode = match in_lesson {
        // A clicker sends either pair.
        true => [
            (
                "keys.lesson",
                [pages("ArrowRight", "ArrowLeft"), pages("PageDown", "PageUp")].concat(),
            ),
            ("keys.record", steps(StepSize::RecordOrSort, "n", "N")),
        ],
        false => [
            (
                "keys.record",
                [
                    steps(StepSize::RecordOrSort, "ArrowRight", "ArrowLeft"),
                    steps(StepSize::RecordOrSort, "n", "N"),
                ]
                .concat(),
            ),
            ("keys.clicker", steps(StepSize::Into, "PageDown", "PageUp")),
        ],
    };
    let always = [
        ("keys.stage", steps(StepSize::Stage, "s", "S")),
        ("keys.into", steps(StepSize::Into, "ArrowDown", "ArrowUp")),
        ("keys.over", steps(StepSize::Over, "o", "O")),
        ("keys.out", steps(StepSize::Out, "u", "U")),
        ("keys.own", steps(StepSize::Own, "m", "M")),
        ("keys.play", keys(&[(" ", Command::TogglePlay)])),
        ("keys.speed", keys(&[("]", Command::ChangeSpeed(1)), ("[", Command::ChangeSpeed(-1))])),
        (
            "keys.ends",
            keys(&[
                ("Home", Command::Go(Move::Scrub(0.0))),
                ("End", Command::Go(Move::Scrub(1.0))),
            ]),
        ),
        ("keys.breakpoint", vec![("b", Binding::Breakpoint)]),
        ("keys.continue", keys(&[("c", Command::Continue(true)), ("C", Command::Continue(false))])),
        (
            "keys.zoom",
            keys(&[("+", zoom(0.5)), ("-", zoom(2.0)), ("0", window(WindowChange::Toggle))]),
        ),
        (
            "keys.pan",
            keys(&[(",", window(WindowChange::Pan(-0.5))), (".", window(WindowChange::Pan(0.5)))]),
        ),
        ("keys.present", vec![("p", Binding::TogglePresent)]),
        (
            "keys.help",
            vec![
                ("?", Binding::Command(Command::Panel(Some(Panel::Help)))),
                ("Escape", Binding::Leave),
            ],
        ),
    ];
    by_mode.into_iter().chain(always).collect()
}

const TEXT_FIELDS: &str = "input[type=text], textarea";

/// Gives the root's handlers for keys and for the pointer.
#[hook]
pub fn use_keys(root: &NodeRef) -> (Callback<KeyboardEvent>, Callback<PointerEvent>) {
    let (actions, panel, root) = (use_actions(), use_shared::<Option<Panel>>(), root.clone());
    // A control that was merely clicked does not keep the keys. One that was tabbed to does.
    let was_tabbed_to = use_mut_ref(|| false);
    let clicked = was_tabbed_to.clone();
    let onpointerdown = Callback::from(move |_| *clicked.borrow_mut() = false);
    let onkeydown = actions.callback(move |actions, event: KeyboardEvent| {
        let key = event.key();
        *was_tabbed_to.borrow_mut() |= key == "Tab";
        if let Some(command) = undo_shortcut(&event) {
            event.prevent_default();
            return actions.execute(command);
        }
        let has_modifier = event.ctrl_key() || event.meta_key() || event.alt_key();
        let keeps_keys = *was_tabbed_to.borrow();
        if event.is_composing() || has_modifier || control_uses(&event, keeps_keys) {
            return;
        }
        let key = if key == "=" { "+" } else { &key };
        let groups = bindings(actions.workspace().course.is_some());
        let mut all = groups.into_iter().flat_map(|(_, keys)| keys);
        let Some((_, binding)) = all.find(|(bound, _)| *bound == key) else { return };
        event.prevent_default();
        if !keeps_keys && !dom::is_within(&event, TEXT_FIELDS) {
            root.cast().iter().for_each(dom::focus);
        }
        match binding {
            // A key that is held would use up one question after another.
            Binding::Command(Command::Lesson(_)) if event.repeat() => {}
            Binding::Command(command) => actions.execute(command),
            Binding::Breakpoint => actions.toggle_breakpoint(sites_of_shown_line(actions)),
            Binding::TogglePresent => toggle_present(actions),
            Binding::Leave if panel.is_some() => actions.execute(Command::Panel(None)),
            Binding::Leave => actions.execute(Command::Present(false)),
        }
    });
    (onkeydown, onpointerdown)
}

fn toggle_present(actions: &Actions) {
    actions.execute(Command::Present(!actions.appearance().is_presenting));
}

/// Ctrl Z, Ctrl Shift Z and Ctrl Y. The browser's own undo has one stack for all the editor's
/// fields, so only a field that is no part of the work is left to it.
fn undo_shortcut(event: &KeyboardEvent) -> Option<Command> {
    let forward = match &*event.key() {
        "z" | "Z" => event.shift_key(),
        "y" => true,
        _ => return None,
    };
    let is_native = dom::is_within(event, TEXT_FIELDS) && !dom::is_within(event, ".undoable");
    ((event.ctrl_key() || event.meta_key()) && !is_native).then_some(Command::Travel(forward))
}

/// Whether the control that has the focus needs this key for itself.
fn control_uses(event: &KeyboardEvent, was_tabbed_to: bool) -> bool {
    let key = event.key();
    if dom::is_within(event, ".answer input") {
        let is_caret_key = ["ArrowLeft", "ArrowRight", "Home", "End"].contains(&&*key);
        return key.chars().count() == 1 || is_caret_key && !dom::value(event).is_empty();
    }
    if dom::is_within(event, TEXT_FIELDS) {
        return key != "Escape";
    }
    let users = match &*key {
        " " => "input, select, button",
        "ArrowUp" | "ArrowDown" | "Home" | "End" => "input[type=range], select, .scroll",
        "ArrowLeft" | "ArrowRight" => "input[type=range]",
        "Escape" | "PageUp" | "PageDown" => return false,
        _ => "select",
    };
    was_tabbed_to && dom::target(event).is_some_and(|target| target.matches(users) == Ok(true))
}

fn key_cap(key: &str) -> String {
    match key {
        "ArrowRight" => "→".into(),
        "ArrowLeft" => "←".into(),
        "ArrowDown" => "↓".into(),
        "ArrowUp" => "↑".into(),
        " " => "Space".into(),
        "Escape" => "Esc".into(),
        _ if key.len() > 1 => key.into(),
        _ if key.starts_with(char::is_uppercase) => format!("Shift {key}"),
        _ => key.to_uppercase(),
    }
}

#[component]
pub fn HelpPanel() -> Html {
    let lang = use_lang();
    let groups = bindings(use_shared::<Teaching>().course.is_some());
    let about = ["help.what", "help.bytes", "help.back", "help.glyphs", "help.model"];
    html! {
        <PanelFrame class="help" title={lang.word("ui.help")}>
            <div class="columns">
                <div class="about">
                    for id in about {
                        <p>{lang.html(&Message::new(id))}</p>
                    }
                </div>
                for half in groups.chunks(groups.len().div_ceil(2)) {
                    <Table heads={vec!["keys.key", "keys.does"]}>
                        for (meaning, keys) in half {
                            <tr>
                                <td>{for keys.iter().map(|(key, _)| html! { <kbd>{key_cap(key)}</kbd> })}</td>
                                <td>{lang.word(meaning)}</td>
                            </tr>
                        }
                    </Table>
                }
            </div>
        </PanelFrame>
    }
}

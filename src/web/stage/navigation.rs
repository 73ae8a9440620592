//! Moving about in the input: zoom, and going to a byte, a split, a task or a record.

use crate::state::{Command, Teaching, use_actions, use_lang, use_shared};
use crate::widgets::{IconButton, Menu, Select};
use splitscope::hadoop::configuration::parse_long_bytes;
use splitscope::session::Request;
use splitscope::timeline::navigation::Move;
use splitscope::timeline::position::{Phase, Place};
use splitscope::view::viewer::{Byte, RunView, Target, WindowChange};
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: usize,
    pub view: Rc<RunView>,
}

#[component]
pub fn Navigation(&Props { run, ref view }: &Props) -> Html {
    let (lang, in_lesson) = (use_lang(), use_shared::<Teaching>().course.is_some());
    let shows_all = view.bytes.window.cells >= view.bytes.total;
    // An input that fits as it is needs no zoom buttons in sight.
    let fits = shows_all && (view.bookmark.window.cells.is_none() || in_lesson);
    let zoom = html! { <Zoom {run} {shows_all} /> };
    html! {
        <div class="navigation">
            if !fits {
                {zoom.clone()}
            }
            <Menu class="go-to end" label={lang.word("ui.go-to")}>
                <GoTo {run} view={view.clone()} />
                if fits {
                    {zoom}
                }
            </Menu>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ZoomProps {
    run: usize,
    shows_all: bool,
}

#[component]
fn Zoom(&ZoomProps { run, shows_all }: &ZoomProps) -> Html {
    let (lang, actions) = (use_lang(), use_actions());
    let on = |change| actions.on::<MouseEvent>(Command::Window { run, change });
    let zoom = |factor| on(WindowChange::Zoom { factor, anchor: 0.5 });
    html! {
        <div class="joined zoom">
            <IconButton icon="−" title={lang.word("ui.zoom-out")} onclick={zoom(2.0)} />
            <IconButton icon="+" title={lang.word("ui.zoom-in")} onclick={zoom(0.5)} />
            <button type="button" onclick={on(WindowChange::Toggle)}>
                {lang.word(if shows_all { "ui.zoom-bytes" } else { "ui.zoom-all" })}
            </button>
        </div>
    }
}

#[derive(Clone, PartialEq)]
enum Goal {
    ByteOf(String),
    Split,
    Map,
    Record,
}

/// The file that the user last asked about or is reading comes first, and then the others.
fn goals(view: &RunView) -> Vec<Goal> {
    let files =
        view.bytes.files.iter().chain(&view.overview.files).filter(|file| !file.is_directory);
    let reading = view.step.reader.as_ref().map(|reader| reader.file);
    let in_sight = view.bytes.files.iter().find(|file| Some(file.file) == reading);
    let first =
        view.bookmark.byte.as_ref().map(|byte| &byte.path).or(in_sight.map(|file| &file.path));
    let mut goals = Vec::new();
    for goal in first.into_iter().chain(files.map(|file| &file.path)).cloned().map(Goal::ByteOf) {
        if !goals.contains(&goal) {
            goals.push(goal);
        }
    }
    goals.splice(goals.len().min(1)..goals.len().min(1), [Goal::Split, Goal::Map, Goal::Record]);
    goals
}

#[component]
fn GoTo(&Props { run, ref view }: &Props) -> Html {
    let (lang, actions, field) = (use_lang(), use_actions(), use_node_ref());
    // The list must not change under the user while the job runs on.
    let (goals, chosen) = (use_memo((), |()| goals(view)), use_state(|| 0));
    let label = |goal: &Goal| match goal {
        Goal::ByteOf(path) => lang.text(&message!("ui.go-to-byte", path = path)),
        Goal::Split => lang.word("ui.go-to-split"),
        Goal::Map => lang.word("ui.go-to-map"),
        Goal::Record => lang.word("ui.go-to-record"),
    };
    let job = view.step.position.job;
    let (goal, input) = (goals[*chosen].clone(), field.clone());
    let onsubmit = actions.callback(move |actions, event: SubmitEvent| {
        event.prevent_default();
        let typed = input.cast::<HtmlInputElement>().map(|input| input.value()).unwrap_or_default();
        let number =
            parse_long_bytes(&typed.replace(',', "")).and_then(|it| u64::try_from(it).ok());
        let number = number.ok_or(message!("ui.not-a-number", typed = typed.as_bytes()));
        let Some(number) = actions.report(number) else { return };
        let index = number.try_into().unwrap_or(usize::MAX);
        actions.travel(match goal.clone() {
            Goal::ByteOf(path) => {
                Request::Inspect { run, target: Target::Byte(Byte { path, offset: number }) }
            }
            Goal::Split => Request::Inspect { run, target: Target::Boundary(index) },
            Goal::Map => Request::GoTo {
                run,
                place: Place { job, phase: Phase::Map(index), ..Place::default() },
            },
            Goal::Record => Request::Go(Move::Record(number)),
        });
    });
    let options: Vec<String> = goals.iter().map(label).collect();
    let choose = {
        let chosen = chosen.setter();
        Callback::from(move |index| chosen.set(index))
    };
    html! {
        <form class="jump stays" {onsubmit}>
            <Select title={lang.word("ui.go-to")} {options} chosen={*chosen} {choose} />
            <input ref={field} type="text" inputmode="numeric" placeholder="0" required=true aria-label={lang.word("ui.jump-number")} />
            <button class="primary">{lang.word("ui.jump")}</button>
        </form>
    }
}

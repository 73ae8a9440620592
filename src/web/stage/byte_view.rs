//! The byte picture, and what the pointer does on it.

use super::picture_card::{drawing, picture_options};
use crate::dom;
use crate::state::{Actions, Command, Teaching, use_actions, use_lang, use_shared};
use gloo_events::{EventListener, EventListenerOptions};
use splitscope::course::progress::LessonAction;
use splitscope::session::Request;
use splitscope::view::picture;
use splitscope::view::viewer::{Byte, RunView, Target, WindowChange};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

/// A shorter move of the pointer, as a part of the picture's width, is still a click.
const LEAST_DRAG: f64 = 0.012;

#[derive(Clone, Copy)]
struct Drag {
    /// Where the pointer was pressed or last dragged to, as a part of the picture's width.
    at: f64,
    has_moved: bool,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: usize,
    pub view: Rc<RunView>,
    pub width: u32,
}

/// A click asks about a byte, a drag moves the window, and the wheel zooms with Ctrl held.
#[component]
pub fn ByteView(&Props { run, ref view, width }: &Props) -> Html {
    let (lang, actions, teaching) = (use_lang(), use_actions(), use_shared::<Teaching>());
    let (node, drag) = (use_node_ref(), use_mut_ref(|| None::<Drag>));
    use_wheel(&actions, &node, run);
    let options = picture_options(run, view, width, lang, &teaching);

    let (area, shown) = (node.clone(), view.clone());
    let onpointer = actions.callback(move |actions, event: PointerEvent| {
        let Some(area) = area.cast::<Element>() else { return };
        let (at, drag) = (dom::fraction_across(&event, &area), &mut *drag.borrow_mut());
        let least = LEAST_DRAG.max(1.0 / shown.bytes.window.cells as f64);
        match (&*event.type_(), *drag) {
            ("pointerdown", _) => {
                *drag = (event.button() == 0).then_some(Drag { at, has_moved: false })
            }
            ("pointermove", Some(last))
                if event.buttons() == 1 && (at - last.at).abs() >= least =>
            {
                *drag = Some(Drag { at, has_moved: true });
                actions.execute(Command::Window { run, change: WindowChange::Pan(last.at - at) });
            }
            ("pointerup", Some(last)) => {
                *drag = None;
                if !last.has_moved {
                    click(actions, run, &shown, picture::cell_at(shown.bytes.window, width, at));
                }
            }
            _ => {}
        }
    });
    let centre = actions.callback(move |actions, event: PointerEvent| {
        let strip = dom::target(&event).and_then(|target| target.closest(".overview").ok()?);
        if let Some(strip) = strip.filter(|_| event.buttons() == 1) {
            let change = WindowChange::Centre(dom::fraction_across(&event, &strip));
            actions.execute(Command::Window { run, change });
        }
    });
    html! {
        <>
            if view.bytes.window.cells < view.bytes.total {
                <div class="overview" onpointerdown={centre.clone()} onpointermove={centre}>
                    {drawing(picture::overview(view, &options), width, lang.word("ui.overview"))}
                </div>
            }
            <div class="byte-view" ref={node} onpointerdown={onpointer.clone()} onpointermove={onpointer.clone()} onpointerup={onpointer}>
                {drawing(picture::bytes(view, &options), width, lang.word("ui.byte-view"))}
            </div>
        </>
    }
}

fn click(actions: &Actions, run: usize, view: &RunView, cell: u64) {
    let Some(file) = view.bytes.files.iter().rfind(|file| file.cells.from <= cell as f64) else {
        return;
    };
    // The gap after a file stands for its last byte.
    let offset = (cell - file.cells.from as u64).min(file.length.saturating_sub(1));
    let teaching = actions.teaching();
    if run == 0 && teaching.asks_for_byte_of() == Some(file.file) {
        actions.execute(Command::Lesson(LessonAction::Guess(offset.into())));
    } else if !teaching.is_asking() {
        // While a question is open, saying who reads a byte would give the answer away.
        let target = Target::Byte(Byte { path: file.path.clone(), offset });
        actions.travel(Request::Inspect { run, target });
    }
}

/// Yew's own listener is on the root, where it would slow down all scrolling.
#[hook]
fn use_wheel(actions: &Actions, node: &NodeRef, run: usize) {
    use_effect_with((actions.clone(), node.clone()), move |(actions, node)| {
        let (actions, options) = (actions.clone(), EventListenerOptions::enable_prevent_default());
        let listener = node.cast::<Element>().map(|area| {
            EventListener::new_with_options(&area.clone(), "wheel", options, move |event| {
                let event: &WheelEvent = event.unchecked_ref();
                let change = match (event.delta_x(), event.delta_y()) {
                    (_, down) if event.ctrl_key() => WindowChange::Zoom {
                        factor: if down > 0.0 { 1.25 } else { 0.8 },
                        anchor: dom::fraction_across(event, &area),
                    },
                    (right, down) if right.abs() > down.abs() => {
                        WindowChange::Pan(right / f64::from(area.client_width()))
                    }
                    _ => return,
                };
                event.prevent_default();
                actions.execute(Command::Window { run, change });
            })
        });
        move || drop(listener)
    });
}

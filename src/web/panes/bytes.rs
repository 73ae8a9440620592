//! The byte view: its picture, and the ways to move about in it.

use super::{Pane, settings};
use crate::session::Request;
use crate::timeline::navigation::Move;
use crate::timeline::position::{Phase, Place};
use crate::view::picture::{self, Options};
use crate::view::viewer::{RunView, Target, WindowChange};
use crate::web::app::Action;
use crate::web::dom;
use crate::web::ui::{Ui, div, paragraph};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::HtmlFormElement;
use yew::{Callback, Html, MouseEvent, PointerEvent, SubmitEvent, WheelEvent, html};

pub fn options(ui: &Ui, run: usize) -> Options {
    let app = ui.app;
    Options {
        width: app.width,
        lang: app.settings.lang,
        shows_uncut: app.course.is_none(),
        flags: if run == 0 { app.flags() } else { Vec::new() },
    }
}

pub fn pane(ui: &Ui, run: usize, screen: &RunView) -> Html {
    let options = options(ui, run);
    let draw = |(inside, height): (String, i32), description: &str| {
        // As one element, a layer is put in and taken out in one go.
        let layer = |layer| Html::from_html_unchecked(["<g>", layer, "</g>"].concat().into());
        html! {
            <svg class="picture" viewBox={format!("0 0 {} {height}", options.width)} role="img" aria-label={ui.word(description)}>
                {for inside.split('\n').map(layer)}
            </svg>
        }
    };
    let is_partial = screen.tape.window.cells < screen.tape.total;
    let overview = is_partial.then(|| {
        let centre = pointer(ui, move |event| {
            let fraction = dom::fraction_across(event, ".overview").filter(|_| event.buttons() == 1)?;
            Some(look(run, WindowChange::Centre(fraction)))
        });
        html! { <div class="overview" onpointerdown={centre.clone()} onpointermove={centre}>{draw(picture::overview(screen, &options), "ui.overview")}</div> }
    });
    let notices =
        screen.summary.notices.iter().map(|notice| paragraph("notice", ui.say(notice))).collect();
    html! {
        <section class={ui.pane_class("card", Pane::Bytes)} aria-label={ui.text(&message!("ui.bytes-of-run", run = run))}>
            <header>{settings::choices(ui, run, screen)}{navigation(ui, run, screen)}</header>
            {settings::switches(ui, run, screen)}
            {div("notices", notices)}
            {overview}
            {tape(ui, run, screen, draw(picture::tape(screen, &options), "ui.tape"))}
        </section>
    }
}

fn look(run: usize, look: WindowChange) -> Action {
    Action::Ask(Request::Window { run, look })
}

fn pointer(
    ui: &Ui,
    act: impl Fn(&MouseEvent) -> Option<Action> + 'static,
) -> Callback<PointerEvent> {
    ui.on_event(Rc::new(move |event: PointerEvent| act(&event)))
}

thread_local! {
    /// Where the pointer was pressed or last dragged to, and whether it has moved since the press.
    static DRAG: Cell<Option<(f64, bool)>> = const { Cell::new(None) };
}

/// A click asks about a byte, a drag moves the window, and the wheel zooms with Ctrl held.
fn tape(ui: &Ui, run: usize, screen: &RunView, picture: Html) -> Html {
    const LEAST_DRAG: f64 = 0.012;
    let (window, width) = (screen.tape.window, ui.app.width);
    let across = |event: &MouseEvent| dom::fraction_across(event, ".tape");
    let onpointerdown = pointer(ui, move |event| {
        DRAG.set(across(event).filter(|_| event.button() == 0).map(|fraction| (fraction, false)));
        None
    });
    let onpointermove = pointer(ui, move |event| {
        let ((was, _), now) = (DRAG.get().filter(|_| event.buttons() == 1)?, across(event)?);
        let least = LEAST_DRAG.max(1.0 / window.cells as f64);
        ((now - was).abs() >= least).then(|| {
            DRAG.set(Some((now, true)));
            look(run, WindowChange::Pan(was - now))
        })
    });
    let onpointerup = pointer(ui, move |event| {
        DRAG.take().filter(|&(_, has_moved)| !has_moved)?;
        Some(Action::Ask(Request::Inspect {
            run,
            target: Target::Cell(picture::cell_at(window, width, across(event)?)),
        }))
    });
    let onwheel = ui.on_event(Rc::new(move |event: WheelEvent| {
        let wanted = match (event.delta_x(), event.delta_y()) {
            (_, down) if event.ctrl_key() => WindowChange::Zoom {
                factor: if down > 0.0 { 1.25 } else { 0.8 },
                anchor: across(&event)?,
            },
            (right, down) if right.abs() > down.abs() => {
                WindowChange::Pan(right / f64::from(width))
            }
            _ => return None,
        };
        event.prevent_default();
        Some(look(run, wanted))
    }));
    html! { <div class="tape" {onpointerdown} {onpointermove} {onpointerup} {onwheel}>{picture}</div> }
}

fn navigation(ui: &Ui, run: usize, screen: &RunView) -> Html {
    let cells = screen.tape.window.cells;
    let is_zoomed_out =
        cells >= screen.tape.total && cells > picture::columns(ui.app.width) * 3 / 2;
    let zoom = |factor| look(run, WindowChange::Zoom { factor, anchor: 0.5 });
    let zooms = vec![
        ui.icon("zoom-out", "−".into(), ui.word("ui.zoom-out"), zoom(2.0)),
        ui.icon("zoom-in", "+".into(), ui.word("ui.zoom-in"), zoom(0.5)),
        ui.button(
            "zoom-all",
            ui.word(if is_zoomed_out { "ui.zoom-bytes" } else { "ui.zoom-all" }),
            look(run, WindowChange::Toggle),
        ),
    ];
    div("navigation", vec![jump(ui, run), div("joined", zooms)])
}

/// Go to a byte, a split's boundary, a task or a record.
fn jump(ui: &Ui, run: usize) -> Html {
    let onsubmit = ui.send.reform(move |event: SubmitEvent| {
        event.prevent_default();
        let form: Option<HtmlFormElement> = event.target().map(JsCast::unchecked_into);
        let field = |name| {
            form.as_ref()
                .and_then(|form| dom::value_of(&form.get_with_name(name)?.into()))
                .unwrap_or_default()
        };
        let typed = field("number");
        let Some(number) = crate::hadoop::configuration::parse_long_bytes(&typed.replace(',', ""))
            .and_then(|number| u64::try_from(number).ok())
        else {
            return Action::Problem(Some(message!("ui.not-a-number", typed = typed.as_bytes())));
        };
        let index = number.try_into().unwrap_or(usize::MAX);
        Action::Ask(match field("kind").as_str() {
            "0" => Request::Inspect { run, target: Target::Offset(number) },
            "1" => Request::Inspect { run, target: Target::Boundary(index) },
            "2" => Request::Go(Move::To(Place { phase: Phase::Map(index), ..Place::default() })),
            _ => Request::Go(Move::Record(number)),
        })
    });
    let kinds = (0..4usize).map(|kind| html! { <option value={kind.to_string()} selected={kind == 0}>{ui.text(&message!("ui.jump-kind", kind = kind))}</option> });
    html! {
        <form class="jump joined" {onsubmit}>
            <select name="kind" aria-label={ui.word("ui.jump")}>{for kinds}</select>
            <input name="number" type="text" inputmode="numeric" size="6" placeholder="0" required=true aria-label={ui.word("ui.jump-number")} />
            <button>{ui.word("ui.jump")}</button>
        </form>
    }
}

//! One file in the editor: a transparent text area over its coloured lines.
//!
//! Lines do not wrap and are all equally high, so the two layers agree, and only the lines near
//! those in sight need to be drawn.

use super::completion::{SuggestionList, Suggestions};
use super::input::{self, Anchor, Input};
use crate::dom::{self, use_size};
use crate::editor::{set_text, use_native_undo};
use crate::state::{CodeAction, CodeOptions, Mode, SourceTab, use_actions, use_lang, use_store};
use gloo_events::EventListener;
use splitscope::editor::code::highlight::{self, Piece};
use splitscope::editor::code::lines::breakpoint;
use splitscope::editor::code::typing::Buffer;
use splitscope::timeline::position::Place;
use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlTextAreaElement};
use yew::prelude::*;

/// The lines are drawn in three pages of this many, around the first line in sight.
const PAGE_LINES: usize = 100;

/// What a run and the compiler say about the lines of a file, which are counted from 1.
#[derive(Clone, Default, PartialEq)]
pub struct Marks {
    pub current: Option<u32>,
    /// The line of the compile error, or else of a finding or of the exception.
    pub error: Option<u32>,
    pub notes: Vec<(u32, String)>,
    pub breakpoints: Vec<u32>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: usize,
    pub file: usize,
    pub name: AttrValue,
    /// With LF as its only line end.
    pub text: AttrValue,
    pub marks: Marks,
    pub is_editable: bool,
    /// The sheet scrolls to its marked line when this changes. None while the user has chosen the file.
    pub follows: Option<Place>,
}

#[component]
pub fn Sheet(props: &Props) -> Html {
    let &Props { run, file, ref name, ref text, ref marks, is_editable, .. } = props;
    let (lang, actions) = (use_lang(), use_actions());
    let (scroller, area, exit, pointer) =
        (use_node_ref(), use_node_ref(), use_node_ref(), use_node_ref());
    let (page, anchor) = (use_state_eq(|| 0), use_state(|| None::<Rc<Anchor>>));
    let suggestions = use_reducer_eq(Suggestions::default);
    let keeps_tab = use_memo((), |()| Cell::new(false));
    let input = Input {
        actions: actions.clone(),
        run,
        file,
        area: area.clone(),
        exit: exit.clone(),
        keeps_tab,
        is_pasting: use_memo((), |()| Cell::new(false)),
        suggestions: suggestions.clone(),
        anchor: anchor.setter(),
    };
    let count = text.matches('\n').count() + 1;
    let first = usize::min(*page, count / PAGE_LINES).saturating_sub(1) * PAGE_LINES;
    let widest = use_memo(text.clone(), |text| highlight::widest_line(text).to_owned());
    let lines = use_memo((text.clone(), first), |(text, first)| {
        let owned = |line: Vec<Piece>| line.into_iter().map(|it| (it.0, it.1.to_owned())).collect();
        let lines = highlight::lines(text, *first..first + 3 * PAGE_LINES);
        lines.into_iter().map(owned).collect::<Vec<Rc<[_]>>>()
    });

    let measures = (count, first, anchor.as_ref().map_or(0, |anchor| anchor.line.max(1) - 1));
    use_effect_with((scroller.clone(), measures), |(scroller, (count, first, anchor))| {
        if let Some(scroller) = scroller.cast::<HtmlElement>() {
            for (name, lines) in
                [("--lines", *count), ("--first", *first), ("--anchor", *anchor as usize)]
            {
                let _ = scroller.style().set_property(name, &lines.to_string());
            }
        }
    });
    use_text(&input, &scroller, text);
    use_scrolling(&input, &scroller, props);
    use_anchor(&scroller, &pointer, (*anchor).clone());
    let (field, before_input) = (area.clone(), input.callback(Input::before_input));
    use_effect_with((run, file), move |_| {
        let emit = move |event: &Event| before_input.emit(event.clone().unchecked_into());
        let listener = field.get().map(|field| EventListener::new(&field, "beforeinput", emit));
        move || drop(listener)
    });
    use_native_undo(&area, Some(input.callback(|input, _, forward| input.travel(forward))));

    let onscroll = {
        let scroller = scroller.clone();
        move |_| {
            if let Some(scroller) = scroller.cast::<HtmlElement>() {
                page.set(
                    (f64::from(scroller.scroll_top()) / row_height(&scroller)) as usize
                        / PAGE_LINES,
                );
            }
        }
    };
    let toggle = use_callback(name.clone(), move |line, name| {
        actions.toggle_breakpoint(vec![breakpoint(name, line)]);
    });
    let line = |(pieces, number): (&Rc<[_]>, u32)| {
        let class = classes!(
            "line",
            (marks.current == Some(number)).then_some("current"),
            (marks.error == Some(number)).then_some("error"),
            marks.breakpoints.contains(&number).then_some("stops"),
        );
        let note = marks.notes.iter().find(|note| note.0 == number).map(|note| note.1.clone());
        html! { <Line key={number} {class} {number} pieces={pieces.clone()} {note} toggle={toggle.clone()} /> }
    };
    let onpointerdown = input.callback(|input, _, _| input.caret_moved());
    // The file stays while the user is in it, wherever an edit takes the run.
    let onfocus = input.callback(|input, _, _| {
        input.actions.code().dispatch(CodeAction::Show(SourceTab::File(input.file)));
    });
    let onblur = input.callback(|input, _, _| {
        input.caret_moved();
        input.keeps_tab.set(false);
    });
    let chosen = suggestions.chosen_id();
    html! {
        <div class="sheet-frame">
            <div class="sheet-scroll" ref={scroller} {onscroll}>
                <div class="sheet">
                    <div aria-hidden="true">
                        <div class="widest">{&**widest}</div>
                        <div class="drawn">{for lines.iter().zip(first as u32 + 1..).map(line)}</div>
                        <div class="anchor">{anchor.as_ref().map(|anchor| &*anchor.before)}<span ref={pointer.clone()} /></div>
                    </div>
                    <textarea ref={area} aria-label={lang.text(&message!("code.editor", name = &**name))} aria-describedby="editor-keys"
                        aria-invalid={marks.error.map(|_| "true")} aria-autocomplete="list" aria-controls={chosen.as_ref().map(|_| "members")}
                        aria-activedescendant={chosen} readonly={!is_editable} placeholder={lang.word("code.placeholder")}
                        spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off" wrap="off" translate="no"
                        oninput={input.callback(Input::on_input)} onkeydown={is_editable.then(|| input.callback(Input::on_key))}
                        {onpointerdown} {onfocus} {onblur} />
                </div>
            </div>
            <SuggestionList suggestions={(*suggestions).clone()} anchor={pointer} accept={input.callback(Input::accept)} />
            <p id="editor-keys" class="unseen" ref={exit} tabindex="-1">{lang.word("code.keys")}</p>
        </div>
    }
}

fn row_height(scroller: &HtmlElement) -> f64 {
    dom::find(scroller, ".widest").map_or(1, |row| row.offset_height().max(1)).into()
}

/// Gives the text area its text. Each file keeps its scroll position and selection while another is shown.
#[hook]
fn use_text(input: &Input, scroller: &NodeRef, text: &AttrValue) {
    let (shown, left) = (use_mut_ref(|| None), use_mut_ref(HashMap::new));
    let (input, scroller) = (input.clone(), scroller.clone());
    let opening = input.actions.workspace().opening.id;
    use_effect_with(((opening, input.run, input.file), text.clone()), move |(file, text)| {
        let area = input.area.cast::<HtmlTextAreaElement>();
        let Some((area, scroller)) = area.zip(scroller.cast::<HtmlElement>()) else { return };
        let before = shown.replace(Some(*file));
        if before == Some(*file) {
            // An undo shows what it has changed.
            if set_text(&area, text) {
                let buffer = input::read(&area);
                input.point_at(&buffer, buffer.caret());
            }
            return;
        }
        let mut left = left.borrow_mut();
        let caret = area.selection_end().ok().flatten().unwrap_or(0);
        left.extend(before.map(|before| (before, (scroller.scroll_top(), caret))));
        let (top, caret) = left.get(file).copied().unwrap_or_default();
        area.set_value(text);
        let _ = area.set_selection_range(caret, caret);
        scroller.scroll_to_with_x_and_y(0.0, top.into());
        input.anchor.set(None);
        input.close_suggestions();
        if text.is_empty() && input.actions.mode == Mode::Page {
            dom::focus(&area);
        }
    });
}

/// Scrolls to the line that the step is at, and takes the caret to a line that the user has asked for.
#[hook]
fn use_scrolling(input: &Input, scroller: &NodeRef, props: &Props) {
    let (goal, size) = (use_store::<CodeOptions>().goal, use_size(scroller));
    let line = props.follows.as_ref().and(props.marks.current.or(props.marks.error));
    let subject = (scroller.clone(), props.file, props.follows.clone(), line, size);
    let anchor = input.anchor.clone();
    use_effect_with(subject, move |(scroller, _, _, line, _)| {
        if let Some((scroller, line)) = scroller.cast().zip(*line) {
            anchor.set(None);
            reveal_line(&scroller, line, 3.0);
            scroller.set_scroll_left(0);
        }
    });
    let (input, scroller) = (input.clone(), scroller.clone());
    use_effect_with(goal, move |goal| {
        let area = input.area.cast::<HtmlTextAreaElement>();
        let Some(((area, scroller), line)) = area.zip(scroller.cast()).zip(*goal) else { return };
        input::select(&area, &Buffer::at_line(area.value(), line));
        dom::focus(&area);
        reveal_line(&scroller, line, 3.0);
        scroller.set_scroll_left(0);
        input.keeps_tab.set(true);
        input.actions.code().dispatch(CodeAction::Arrived);
    });
}

/// Keeps the caret in sight after a change that the browser has not made itself.
#[hook]
fn use_anchor(scroller: &NodeRef, pointer: &NodeRef, anchor: Option<Rc<Anchor>>) {
    let (scroller, pointer) = (scroller.clone(), pointer.clone());
    let shown = use_mut_ref(|| (None::<Rc<Anchor>>, None));
    // An error that appears below the sheet takes some of its height.
    let size = use_size(&scroller);
    use_effect(move || {
        let (before, size_before) = shown.replace((anchor.clone(), size));
        let is_new = |anchor: &Rc<_>| {
            size != size_before || before.is_none_or(|before| !Rc::ptr_eq(&before, anchor))
        };
        let nodes = scroller.cast::<HtmlElement>().zip(pointer.cast::<HtmlElement>());
        let Some(((scroller, pointer), anchor)) = nodes.zip(anchor.filter(is_new)) else { return };
        // The text area may have scrolled within itself before the sheet grew around it.
        dom::find(&scroller, "textarea").inspect(|area| area.scroll_to_with_x_and_y(0.0, 0.0));
        reveal_line(&scroller, anchor.line, 0.5);
        let (x, margin) = (pointer.offset_left(), 5 * row_height(&scroller) as i32);
        let least = x + margin / 3 - scroller.client_width();
        scroller.set_scroll_left(scroller.scroll_left().min(x - margin).max(least));
    });
}

/// Leaves up to `margin` rows above and below the line. One that is far away comes to the middle.
fn reveal_line(scroller: &HtmlElement, line: u32, margin: f64) {
    let (row, height) = (row_height(scroller), f64::from(scroller.client_height()));
    let (top, scroll) = (f64::from(line.max(1) - 1) * row, f64::from(scroller.scroll_top()));
    let is_near = (scroll - 2.0 * row..scroll + height + row).contains(&top);
    let margin = ((height - row) / 2.0).min(if is_near { margin * row } else { height });
    scroller
        .set_scroll_top(scroll.max(top + row + margin - height).min(top - margin).round() as i32);
}

#[derive(PartialEq, Properties)]
struct LineProps {
    class: Classes,
    number: u32,
    pieces: Rc<[(Option<&'static str>, String)]>,
    note: Option<String>,
    toggle: Callback<u32>,
}

#[component]
fn Line(&LineProps { ref class, number, ref pieces, ref note, ref toggle }: &LineProps) -> Html {
    html! {
        <div class={class.clone()}>
            <span class="gutter" onclick={toggle.reform(move |_| number)}>{number}</span>
            <div class="statement">
                <span>{highlighted(pieces.iter().map(|(class, text)| (*class, &**text)))}</span>
                if let Some(note) = note {
                    <span class="live">{note}</span>
                }
            </div>
        </div>
    }
}

pub fn highlighted<'a>(pieces: impl IntoIterator<Item = Piece<'a>>) -> Html {
    let piece = |(class, text): Piece| match class {
        Some(class) => html! { <span {class}>{text.to_owned()}</span> },
        None => text.to_owned().into(),
    };
    pieces.into_iter().map(piece).collect()
}

//! The reader's fields, below the source. What this step changed is marked.

use super::Pane;
use crate::i18n::Excerpt;
use crate::i18n::glyphs;
use crate::i18n::{grouped, show};
use crate::scenario::keys::Format;
use crate::timeline::recorder::Reader;
use crate::view::step::Stage;
use crate::view::viewer::RunView;
use crate::web::ui::{Ui, div, span, when};
use yew::{Html, html};

const SHOWN: usize = 64;

fn fields(ui: &Ui, reader: &Reader) -> [(String, String); 5] {
    let (from, to) = reader.buffered;
    let buffered = message!("ui.buffered", first = from, last = to.max(1) - 1, count = to - from);
    [
        ("start".into(), grouped(reader.start)),
        ("pos".into(), grouped(reader.pos)),
        ("end".into(), grouped(reader.end)),
        ("key".into(), reader.key.as_ref().map_or("null".into(), show)),
        (ui.word("ui.buffer"), ui.text(&buffered)),
    ]
}

fn field(class: &str, name: String, value: Html, has_changed: bool) -> Html {
    div(
        ["field ", class, when(has_changed, " changed")].concat(),
        vec![span("label", name), span("mono", value)],
    )
}

pub fn strip(ui: &Ui, screen: &RunView) -> Html {
    let view = &screen.view;
    // The sort comes after the reader is closed.
    let is_closed = view.pairs.as_ref().is_some_and(|pairs| pairs.stage == Stage::Sorted);
    let is_shown = !is_closed && !ui.app.settings.hides(Pane::Reader);
    let Some(reader) = view.reader.as_ref().filter(|_| is_shown) else {
        return Html::default();
    };
    let before = view.reader_before.as_ref();
    let earlier = before.map(|before| fields(ui, before));
    let mut shown: Vec<Html> = Vec::new();
    for (index, (name, value)) in fields(ui, reader).into_iter().enumerate() {
        let has_changed = earlier.as_ref().is_none_or(|earlier| earlier[index].1 != value);
        let is_buffer = index == 4;
        if !is_buffer || screen.summary.format != Some(Format::WholeFile) {
            shown.push(field(when(is_buffer, "minor"), name, value.into(), has_changed));
        }
    }
    shown.push(field(
        "minor",
        "getProgress()".into(),
        format!("{}%", (view.progress * 100.0) as i32).into(),
        false,
    ));
    shown.push(field(
        "text",
        "value".into(),
        text(ui, reader),
        before.is_some_and(|before| before.value != reader.value),
    ));
    html! { <div class={ui.pane_class("", Pane::Reader)} role="group" aria-label={Pane::Reader.title(ui)}>{for shown}</div> }
}

/// The reused array: first the value, then what is left of longer ones.
fn text(ui: &Ui, reader: &Reader) -> Html {
    let Some(value) = &reader.value else { return "null".into() };
    let rest =
        reader.array.head.get(value.head.len()..).filter(|_| !value.is_cut()).unwrap_or_default();
    // The array's untouched end is zeros, which say nothing.
    let stale =
        Excerpt::of(&rest[..rest.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]);
    let lengths =
        message!("ui.text-lengths", length = value.length, capacity = reader.array.length);
    html! {
        <>
            {span("valid", glyphs::excerpt(value, SHOWN))}
            <s title={ui.word("ui.stale")}>{glyphs::excerpt(&stale, SHOWN)}</s>
            {(stale.length > 0).then(|| span("label", ui.word("ui.left-over")))}
            {span("label", ui.text(&lengths))}
        </>
    }
}

//! The reader's fields, below the source. What this step changed is marked.

use super::ViewProps;
use crate::state::{Pane, Teaching, use_lang, use_shared};
use crate::widgets::Shortened;
use splitscope::i18n::{Excerpt, Lang, glyphs, grouped, show};
use splitscope::scenario::keys::Format;
use splitscope::timeline::recorder::Reader;
use yew::prelude::*;

#[component]
pub fn ReaderFields(ViewProps { view, .. }: &ViewProps) -> Html {
    let (lang, teaching, step) = (use_lang(), use_shared::<Teaching>(), &view.step);
    let Some(reader) = step.reader.as_ref().filter(|_| !step.reader_closed && !step.in_shuffle)
    else {
        return Html::default();
    };
    let before = step.reader_before.as_ref();
    let field = |class: &'static str, name: String, text: &dyn Fn(&Reader) -> String| {
        let has_changed = before.is_none_or(|before| text(before) != text(reader));
        html! {
            <div class={classes!("field", class, has_changed.then_some("changed"))}>
                <span class="label">{name}</span><span class="mono">{text(reader)}</span>
            </div>
        }
    };
    let buffered = |reader: &Reader| {
        let (from, to) = reader.buffered;
        lang.text(&message!("ui.buffered", first = from, last = to.max(1) - 1, count = to - from))
    };
    let has_new_value = before.is_some_and(|before| before.value != reader.value);
    html! {
        <div class={teaching.classes(Pane::Reader)} role="group" aria-label={Pane::Reader.title(lang)}>
            {field("", "start".into(), &|reader| grouped(reader.start))}
            {field("", "pos".into(), &|reader| grouped(reader.pos))}
            {field("", "end".into(), &|reader| grouped(reader.end))}
            {field("", "key".into(), &|reader| reader.key.as_ref().map_or("null".into(), show))}
            if view.summary.format != Some(Format::WholeFile) {
                {field("minor", lang.word("ui.buffer"), &buffered)}
            }
            <div class="field minor">
                <span class="label">{"getProgress()"}</span>
                <span class="mono">{format!("{}%", (step.progress * 100.0) as i32)}</span>
            </div>
            <div class={classes!("field", "text", has_new_value.then_some("changed"))}>
                <span class="label">{"value"}</span>{value(reader, lang)}
            </div>
        </div>
    }
}

/// The reused array: first the value, then what is left of longer ones.
fn value(reader: &Reader, lang: Lang) -> Html {
    let Some(value) = &reader.value else { return html! { <span class="mono">{"null"}</span> } };
    let rest =
        reader.array.head.get(value.head.len()..).filter(|_| !value.is_cut()).unwrap_or_default();
    // The array's untouched end is zeros, which say nothing.
    let stale = &rest[..rest.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let lengths =
        message!("ui.text-lengths", length = value.length, capacity = reader.array.length);
    html! {
        <>
            <span class="mono">
                <span class="valid"><Shortened text={glyphs::excerpt(value, Excerpt::HEAD)} /></span>
                <s title={lang.word("ui.stale")}><Shortened text={glyphs::visible(stale, Excerpt::HEAD)} /></s>
            </span>
            if !stale.is_empty() {
                <span class="label minor">{lang.word("ui.left-over")}</span>
            }
            <span class="label minor">{lang.text(&lengths)}</span>
        </>
    }
}

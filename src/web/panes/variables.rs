//! The locals and fields of one of the program's own frames, as a tree.

use super::ViewProps;
use super::results::empty;
use super::source::shown_frames;
use crate::state::{Pane, PaneOptions, Teaching, use_actions, use_lang, use_shared, use_store};
use crate::widgets::{Shortened, breakable};
use splitscope::session::Request;
use splitscope::view::program::{VariableKind, VariableRow};
use yew::prelude::*;

#[component]
pub fn Variables(&ViewProps { run, ref view }: &ViewProps) -> Html {
    let (lang, teaching) = (use_lang(), use_shared::<Teaching>());
    let frames = shown_frames(&view.step, &use_store::<PaneOptions>(), &teaching);
    let frame = frames.iter().rev().find_map(|frame| frame.own.as_ref());
    let Some(rows) = frame.map(|frame| &frame.variables).filter(|rows| !rows.is_empty()) else {
        return empty(Pane::Variables, lang);
    };
    let row = |row: &VariableRow| {
        let is_same = |other: &&VariableRow| {
            row.object.is_some() && other.object == row.object && other.path != row.path
        };
        let twin = rows.iter().find(is_same).map(|twin| twin.name.clone());
        html! { <Variable key={&*row.path} {run} row={row.clone()} {twin} /> }
    };
    html! { <div class="variable-rows">{for rows.iter().map(row)}</div> }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    run: usize,
    row: VariableRow,
    /// Another name for the same object.
    twin: Option<String>,
}

#[component]
fn Variable(&RowProps { run, ref row, ref twin }: &RowProps) -> Html {
    let (lang, path, is_open) = (use_lang(), row.path.clone(), row.is_open == Some(true));
    let onclick = use_actions().callback(move |actions, _| {
        actions.client.send(Request::Open { run, path: path.clone(), is_open: !is_open });
    });
    let indent = html! { <span class="indent">{str::repeat("  ", row.depth)}</span> };
    if row.kind == VariableKind::More {
        let label = lang.text(&message!("ui.more", count = &row.value));
        return html! { <div class="variable"><span class="rest-of-list">{indent}<button type="button" class="link" {onclick}>{label}</button></span></div> };
    }
    let name = html! { <span class={classes!((row.kind == VariableKind::Static).then_some("static"))}>{&row.name}</span> };
    html! {
        <div class={classes!("variable", row.before.is_some().then_some("changed latest"))}>
            <span class="variable-name">
                {indent}
                if row.is_open.is_some() {
                    <button type="button" class="quiet" aria-expanded={is_open.to_string()} {onclick}>{name}</button>
                } else {
                    {name}
                }
            </span>
            <span class="data variable-value">
                if let Some(before) = row.before.as_ref().filter(|it| !it.is_empty() && **it != row.value) {
                    <span class="before"><Shortened text={before.clone()} />{" → "}</span>
                }
                <Shortened text={row.value.clone()} />
            </span>
            <span class="variable-type">
                <span class="class">
                    if row.kind == VariableKind::Static {
                        {"static "}
                    }
                    {breakable(&row.class)}
                </span>
                if let Some(number) = row.object {
                    {" "}
                    <span class={classes!("identity", twin.is_some().then_some("shared"))}
                        title={twin.as_ref().map(|name| lang.text(&message!("code.same-object", name = name)))}>
                        {format!("{}#{number}", if twin.is_some() { "≡ " } else { "" })}
                    </span>
                }
            </span>
        </div>
    }
}

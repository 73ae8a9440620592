//! The lists of splits and of records.

use super::ViewProps;
use super::results::empty;
use crate::state::{Command, Pane, use_actions, use_lang};
use crate::widgets::{Shortened, Table};
use splitscope::i18n::{Excerpt, Lang, Value, glyphs, grouped, show};
use splitscope::timeline::position::{Phase, Place};
use splitscope::view::picture::{task_class, task_shape};
use splitscope::view::step::{RecordRow, Rows, SplitRow};
use yew::prelude::*;

fn task_badge(task: usize) -> Html {
    html! { <span class={classes!("badge", task_class(task))}>{format!("{} {task}", task_shape(task))}</span> }
}

fn data(value: &Value) -> Html {
    match value {
        Value::Bytes(bytes) if bytes.length > 0 => {
            html! { <span class="data"><Shortened text={glyphs::excerpt(bytes, Excerpt::HEAD)} /></span> }
        }
        Value::Int(number) => html! { <span class="data number">{grouped(*number)}</span> },
        Value::Text(_) => html! { <span class="data number soft">{"(null)"}</span> },
        _ => html! { <span class="data soft">{show(value)}</span> },
    }
}

pub fn more(count: u64, lang: Lang) -> Html {
    html! {
        if count > 0 {
            <p class="empty">{lang.text(&message!("ui.more", count = count))}</p>
        }
    }
}

/// A table, with a word on the rows that are left out at either end. Rows are keyed by their
/// number, so that the browser keeps those that have only moved up.
fn window<T>(
    rows: &Rows<T>,
    heads: &[&'static str],
    lang: Lang,
    row: impl Fn(u64, usize, &T) -> Html,
) -> Html {
    let drawn =
        rows.shown.iter().enumerate().map(|(index, it)| row(rows.first + index as u64, index, it));
    html! {
        <>
            {more(rows.first, lang)}
            <Table heads={heads.to_vec()}>{for drawn}</Table>
            {more(rows.total - rows.first - rows.shown.len() as u64, lang)}
        </>
    }
}

#[component]
pub fn Splits(&ViewProps { run, ref view }: &ViewProps) -> Html {
    let (lang, actions, splits) = (use_lang(), use_actions(), &view.step.splits);
    if splits.shown.is_empty() {
        return empty(Pane::Splits, lang);
    }
    let row = |key: u64, index: usize, split: &SplitRow| {
        let differs = view.differences.splits.get(index) == Some(&true);
        let job = view.step.position.job;
        let place =
            split.task.map(|task| Place { job, phase: Phase::Map(task), ..Place::default() });
        html! {
            <tr {key} class={classes!(split.is_current.then_some("current"), differs.then_some("differs"))}>
                <td>
                    if let Some(place) = place {
                        <button type="button" class="plain" onclick={actions.on(Command::GoTo { run, place })}>{split.number}</button>
                    } else {
                        {split.number}
                    }
                </td>
                <td>{split.task.map_or("?".into(), task_badge)}</td>
                <td>
                    for (path, start, length) in &split.chunks.shown {
                        <div class="data">{lang.text(&message!("ui.chunk", path = path, start = *start, length = *length))}</div>
                    }
                    {more(split.chunks.total - split.chunks.shown.len() as u64, lang)}
                </td>
                <td class="soft">{split.hosts.names().join(" ")}</td>
            </tr>
        }
    };
    window(splits, &["head.split", "head.map", "head.chunks", "head.hosts"], lang, row)
}

#[component]
pub fn Records(&ViewProps { run, ref view }: &ViewProps) -> Html {
    let (lang, records) = (use_lang(), &view.step.records);
    if records.shown.is_empty() {
        return empty(Pane::Records, lang);
    }
    let row = |key: u64, index: usize, record: &RecordRow| {
        let differs = view.differences.records.get(index) == Some(&true);
        html! { <Record {key} {run} job={view.step.position.job} record={record.clone()} {differs} is_latest={key + 1 == records.total} /> }
    };
    window(records, &["head.map", "head.key", "head.value"], lang, row)
}

#[derive(PartialEq, Properties)]
struct RecordProps {
    run: usize,
    job: usize,
    record: RecordRow,
    differs: bool,
    is_latest: bool,
}

#[component]
fn Record(&RecordProps { run, job, ref record, differs, is_latest }: &RecordProps) -> Html {
    let place = Place { job, ..Place::record(record.task, record.record) };
    let onclick = use_actions().on(Command::GoTo { run, place });
    let class = classes!(
        record.is_current.then_some("current"),
        differs.then_some("differs"),
        is_latest.then_some("latest"),
    );
    html! {
        <tr {class}>
            <td><button type="button" class="plain" {onclick}>{task_badge(record.task)}</button></td>
            <td>{data(&record.key)}</td>
            <td>{data(&record.value.clone().into())}</td>
        </tr>
    }
}

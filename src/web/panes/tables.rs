//! The lists of splits, records and pairs.

use crate::i18n::Value;
use crate::i18n::glyphs;
use crate::i18n::{grouped, show};
use crate::session::Request;
use crate::timeline::navigation::Move;
use crate::timeline::position::{Phase, Place};
use crate::view::picture::{task_class, task_shape};
use crate::view::step::{PairRow, RecordRow, Rows, SplitRow, Stage, StepView};
use crate::view::viewer::RunView;
use crate::web::app::Action;
use crate::web::ui::{Row, Ui, div, paragraph, span, when};
use yew::Html;

const CHARACTERS: usize = 120;

pub fn task_badge(task: usize) -> Html {
    span(["badge ", task_class(task)].concat(), [task_shape(task), " ", &task.to_string()].concat())
}

fn data(value: &Value) -> Html {
    match value {
        Value::Bytes(bytes) if bytes.length > 0 => span("data", glyphs::excerpt(bytes, CHARACTERS)),
        Value::Int(number) => span("data", grouped(*number)),
        Value::Text(_) => span("data soft", "(null)"),
        _ => span("data soft", show(value)),
    }
}

fn go(place: Place) -> Option<Action> {
    Some(Action::Ask(Request::Go(Move::To(place))))
}

fn class(is_current: bool, differs: bool) -> String {
    [when(is_current, "current"), when(differs, " differs")].concat()
}

/// With a word on the rows that are left out at either end. None if there are no rows.
fn table(ui: &Ui, heads: &[&str], (first, total): (u64, u64), mut rows: Vec<Row>) -> Option<Html> {
    let left_out = |count: u64| {
        if count > 0 {
            paragraph("empty", ui.text(&message!("ui.more", count = count)))
        } else {
            Html::default()
        }
    };
    let after = total - first - rows.len() as u64;
    if rows.iter().all(|row| !row.class.starts_with("current")) && first > 0 {
        rows.last_mut()?.class += " latest";
    }
    (!rows.is_empty()).then(|| {
        [left_out(first), ui.table_from(first, heads, rows), left_out(after)].into_iter().collect()
    })
}

/// Whether the other run has got so far and has something else in this row, or has ended without it.
fn differs<T>(index: u64, other: Option<(&Rows<T>, bool)>, is_same: impl Fn(&T) -> bool) -> bool {
    other.is_some_and(|(rows, is_complete)| {
        match index.checked_sub(rows.first).and_then(|at| rows.shown.get(at as usize)) {
            Some(row) => !is_same(row),
            None => is_complete && index >= rows.total,
        }
    })
}

pub fn splits(ui: &Ui, view: &StepView, other: Option<&StepView>) -> Option<Html> {
    let theirs = other.map(|other| (&other.splits, other.position.phase > Phase::Submit));
    let row = |(index, split): (u64, &SplitRow)| {
        let chunk = |(path, start, length): &(String, u64, u64)| {
            div(
                "data",
                vec![
                    ui.text(&message!("ui.chunk", path = path, start = *start, length = *length))
                        .into(),
                ],
            )
        };
        let more = split.chunks.total - split.chunks.shown.len() as u64;
        let more = (more > 0)
            .then(|| div("soft", vec![ui.text(&message!("ui.more", count = more)).into()]));
        Row {
            class: class(
                split.is_current,
                differs(index, theirs, |theirs| theirs.chunks == split.chunks),
            ),
            cells: vec![
                split.number.to_string().into(),
                split.task.map_or("?".into(), task_badge),
                split.chunks.shown.iter().map(chunk).chain(more).collect(),
                span("soft", split.hosts.names().join(" ")),
            ],
            action: split
                .task
                .and_then(|task| go(Place { phase: Phase::Map(task), ..Place::default() })),
        }
    };
    let Rows { first, shown, total } = &view.splits;
    table(
        ui,
        &["head.split", "head.map", "head.chunks", "head.hosts"],
        (*first, *total),
        (*first..).zip(shown).map(row).collect(),
    )
}

pub fn records(ui: &Ui, view: &StepView, other: Option<&StepView>) -> Option<Html> {
    let theirs = other.map(|other| (&other.records, other.position.phase >= Phase::Reduce(0)));
    let Rows { first, shown, total } = &view.records;
    let row = |(index, record): (u64, &RecordRow)| {
        let head = |row: &RecordRow| (row.value.length, glyphs::excerpt(&row.value, CHARACTERS));
        let is_same = |theirs: &RecordRow| theirs.key == record.key && head(theirs) == head(record);
        Row {
            class: class(record.is_current, differs(index, theirs, is_same))
                + when(index + 1 == *total, " latest"),
            cells: vec![
                task_badge(record.task),
                data(&record.key),
                data(&record.value.clone().into()),
            ],
            action: go(Place::record(record.task, record.record)),
        }
    };
    table(
        ui,
        &["head.map", "head.key", "head.value"],
        (*first, *total),
        (*first..).zip(shown).map(row).collect(),
    )
}

pub fn pairs(ui: &Ui, screen: &RunView) -> Option<Html> {
    let pane = screen.view.pairs.as_ref()?;
    let draw = |rows: &Rows<PairRow>, is_growing: bool| {
        let is_fetched = pane.stage == Stage::Fetched;
        let has_origin = is_fetched || screen.summary.reduces > 1 && pane.stage != Stage::Merged;
        let row = |(index, pair): (u64, &PairRow)| {
            let origin = has_origin
                .then(|| pair.map.map_or_else(|| pair.partition.to_string().into(), task_badge));
            let class = class(pair.is_current, false)
                + when(is_growing && index + 1 == rows.total, " latest");
            Row {
                class,
                cells: origin.into_iter().chain([data(&pair.key), data(&pair.value)]).collect(),
                action: None,
            }
        };
        let heads =
            [if is_fetched { "head.map" } else { "head.partition" }, "head.key", "head.value"];
        table(
            ui,
            &heads[usize::from(!has_origin)..],
            (rows.first, rows.total),
            (rows.first..).zip(&rows.shown).map(row).collect(),
        )
    };
    let rows = draw(&pane.rows, pane.stage == Stage::Collected)?;
    let Some(combined) = draw(&pane.combined, true) else { return Some(rows) };
    let column =
        |title: &str, table| div("scroll", vec![paragraph("empty", ui.word(title)), table]);
    Some(div(
        "halves",
        vec![column("ui.before-combiner", rows), column("ui.after-combiner", combined)],
    ))
}

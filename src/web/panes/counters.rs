//! The counters of this task and of the job so far.

use super::Pane;
use crate::hadoop::counters::Counter::{self, *};
use crate::i18n::grouped;
use crate::timeline::position::Phase;
use crate::view::step::{Stage, StepView};
use crate::view::viewer::RunView;
use crate::web::ui::{Row, Ui, span, when};
use yew::{Html, html};

pub fn table(ui: &Ui, screen: &RunView, other: Option<&StepView>) -> Html {
    let view = &screen.view;
    let is_sorting = view.pairs.as_ref().is_some_and(|pairs| pairs.stage == Stage::Sorted);
    let shown: &[Counter] = match view.position.phase {
        _ if other.is_some() => {
            &[MapInputRecords, MapOutputRecords, BytesRead, ReduceInputGroups, BytesWritten]
        }
        _ if ui.app.pinned == Some(Pane::Counters) => &Counter::ALL,
        Phase::Map(_) if is_sorting => {
            &[MapOutputRecords, CombineInputRecords, CombineOutputRecords]
        }
        Phase::Submit | Phase::Map(_) => &[MapInputRecords, MapOutputRecords, BytesRead],
        Phase::Reduce(_) => &[ReduceInputGroups, ReduceInputRecords, ReduceOutputRecords],
        Phase::End if view.job_counters[CombineInputRecords] > 0 => {
            &[MapInputRecords, CombineInputRecords, CombineOutputRecords, BytesRead, BytesWritten]
        }
        Phase::End => &[MapInputRecords, BytesRead, BytesWritten],
    };
    // A counter that moves, or that the other run has otherwise, is never out of sight.
    let differs = |counter| {
        other.is_some_and(|other| other.job_counters[counter] != view.job_counters[counter])
    };
    let gain = |counter| view.counters[counter] - view.counters_before[counter];
    // Two runs have no room for a third column, and are compared by their jobs.
    let in_task =
        other.is_none() && matches!(view.position.phase, Phase::Map(_) | Phase::Reduce(_));
    let more = Counter::ALL
        .into_iter()
        .filter(|counter| !shown.contains(counter) && (differs(*counter) || gain(*counter) > 0));
    let row = |counter: Counter| {
        let name = html! { <span title={counter.name()}>{ui.word(&["counter.", counter.name()].concat())}</span> };
        let gained = if gain(counter) > 0 {
            ["+", &grouped(gain(counter) as i64), " "].concat()
        } else {
            String::new()
        };
        let own = in_task.then(|| {
            [span("gain", gained), grouped(view.counters[counter] as i64).into()]
                .into_iter()
                .collect()
        });
        Row {
            class: [when(gain(counter) > 0, "changed latest"), when(differs(counter), " differs")]
                .concat(),
            cells: [name]
                .into_iter()
                .chain(own)
                .chain([grouped(view.job_counters[counter] as i64).into()])
                .collect(),
            action: None,
        }
    };
    let heads: &[&str] = if in_task {
        &["head.counter", "head.task", "head.job"]
    } else {
        &["head.counter", "head.job"]
    };
    ui.table(heads, shown.iter().copied().chain(more).map(row).collect())
}

//! The counters of this task and of the job so far.

use crate::state::{Pane, PaneOptions, use_lang, use_store};
use crate::widgets::Table;
use splitscope::hadoop::counters::Counter;
use splitscope::i18n::grouped;
use splitscope::timeline::position::Phase;
use splitscope::view::viewer::RunView;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<RunView>,
    pub other: Option<Rc<RunView>>,
}

#[component]
pub fn Counters(Props { view, other }: &Props) -> Html {
    let (lang, step) = (use_lang(), &view.step);
    let of_note = match use_store::<PaneOptions>().pinned {
        Some(Pane::Counters) => Counter::ALL.to_vec(),
        _ => step.counters_of_note().to_vec(),
    };
    let gain = |counter| step.counters[counter] - step.counters_before[counter];
    let differs = |counter| {
        other.as_ref().is_some_and(|it| it.step.job_counters[counter] != step.job_counters[counter])
    };
    // A counter that moves, or that the other run has otherwise, is never out of sight.
    let further = Counter::ALL
        .into_iter()
        .filter(|&it| !of_note.contains(&it) && (differs(it) || gain(it) > 0));
    // Two runs have no room for a third column, and are compared by their jobs.
    let in_task =
        other.is_none() && matches!(step.position.phase, Phase::Map(_) | Phase::Reduce(_));
    let row = |counter: Counter| {
        let has_moved = gain(counter) > 0;
        html! {
            <tr class={classes!(has_moved.then_some("changed latest"), differs(counter).then_some("differs"))}>
                <td title={counter.name()}>{lang.word(&format!("counter.{}", counter.name()))}</td>
                if in_task {
                    <td>
                        <span class="gain">{has_moved.then(|| format!("+{} ", grouped(gain(counter) as i64)))}</span>
                        {grouped(step.counters[counter] as i64)}
                    </td>
                }
                <td>{grouped(step.job_counters[counter] as i64)}</td>
            </tr>
        }
    };
    let heads = if in_task {
        vec!["head.counter", "head.task", "head.job"]
    } else {
        vec!["head.counter", "head.job"]
    };
    html! { <Table {heads}>{for of_note.iter().copied().chain(further).map(row)}</Table> }
}

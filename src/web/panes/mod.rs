//! The panes below the stage. Each draws its part of a [`RunView`].

mod chain;
mod cluster;
mod counters;
mod listing;
mod objects;
mod output;
mod reader;
mod results;
mod source;
mod tables;
mod trouble;
mod variables;
mod verdict;

pub use listing::sites_of;
pub use source::sites_of_shown_line;

use super::state::{Appearance, CodeOptions, Pane, Teaching, use_shared, use_store};
use chain::Chain;
use results::{ComparedResults, Results};
use source::Source;
use splitscope::view::viewer::RunView;
use std::rc::Rc;
use trouble::Trouble;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct ViewProps {
    #[prop_or_default]
    pub run: usize,
    pub view: Rc<RunView>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub views: Vec<Rc<RunView>>,
}

#[component]
pub fn Panes(Props { views }: &Props) -> Html {
    let (appearance, teaching) = (use_store::<Appearance>(), use_shared::<Teaching>());
    if let [left, right] = &views[..] {
        return html! {
            if appearance.shows(Pane::Results) {
                <div class="panes">
                    <ComparedResults run=0 view={left.clone()} other={right.clone()} />
                    <ComparedResults run=1 view={right.clone()} other={left.clone()} />
                </div>
            }
        };
    }
    let shown = shown_panes(&views[0], &appearance, &teaching);
    let view = || views[0].clone();
    html! {
        if !shown.is_empty() {
            <div class="panes">
                if shown.contains(&Pane::Chain) {
                    <Chain view={view()} />
                }
                if shown.contains(&Pane::Source) {
                    <Source />
                }
                if shown.contains(&Pane::Results) {
                    <Results view={view()} />
                }
            </div>
        }
    }
}

/// The editor stays in its place whatever becomes of the run, since the user may be typing in it.
#[component]
pub fn ProgramPanes(Props { views }: &Props) -> Html {
    let (appearance, teaching) = (use_store::<Appearance>(), use_shared::<Teaching>());
    let (code, is_midway) = (use_store::<CodeOptions>(), use_mut_ref(|| false));
    let shows = |pane| appearance.shows(pane) && !teaching.hides(pane);
    // The results take the chain's room at the end, but the editor must not move while the user is in it.
    if code.tab.is_none() {
        is_midway.replace(views.first().is_some_and(|view| !view.has_ended()));
    }
    let has_chain =
        *is_midway.borrow() && views.len() == 1 && shows(Pane::Chain) && !code.is_enlarged;
    let column = |(run, view): (usize, &Rc<RunView>)| {
        html! {
            <div class="run-column">
                if let Some(other) = views.get(1 - run) {
                    <ComparedResults {run} view={view.clone()} other={other.clone()} />
                } else {
                    <Results view={view.clone()} />
                }
                <Trouble {run} view={view.clone()} />
            </div>
        }
    };
    html! {
        <div class="panes program">
            if let Some(view) = views.first().filter(|_| has_chain) {
                <Chain view={view.clone()} />
            }
            if shows(Pane::Source) {
                <Source />
            }
            if shows(Pane::Results) {
                {for views.iter().enumerate().map(column)}
            }
        </div>
    }
}

fn shown_panes(view: &RunView, appearance: &Appearance, teaching: &Teaching) -> Vec<Pane> {
    let mut shown = vec![Pane::Chain, Pane::Source, Pane::Results];
    shown.retain(|&pane| appearance.shows(pane) && !teaching.hides(pane));
    let pointed = teaching.pointed();
    // The results of a job that has ended need all the room.
    if view.has_ended() && shown.contains(&Pane::Results) {
        shown.retain(|&pane| pane == Pane::Results || pointed == Some(pane));
    }
    // Large type leaves room for two panes beside a lesson's card.
    if appearance.is_presenting && teaching.course.is_some() && shown.len() > 2 {
        let points_at_list = pointed.is_some_and(|pane| Pane::LISTS.contains(&pane));
        shown.retain(|&pane| pane != if points_at_list { Pane::Source } else { Pane::Results });
    }
    shown
}

//! Two runs of the same files side by side, with what differs marked.

use super::panes::{self, Pane};
use super::ui::{Ui, div, span};
use crate::timeline::position::Phase;
use crate::view::viewer::RunView;
use yew::Html;

pub fn panes(ui: &Ui, left: &RunView, right: &RunView) -> Html {
    let side = |run, screen: &RunView, other| {
        let lists = match (
            ui.app.pinned.or(ui.app.pointed()).filter(|pane| Pane::LISTS.contains(pane)),
            screen.view.position.phase,
        ) {
            (Some(pane), _) => [pane, Pane::Counters],
            (None, Phase::Submit) => [Pane::Splits, Pane::Counters],
            (None, Phase::Map(_)) => [Pane::Records, Pane::Counters],
            (None, Phase::Reduce(_) | Phase::End) => [Pane::Output, Pane::Counters],
        };
        let mut shown: Vec<Html> =
            lists.into_iter().map(|pane| panes::list(ui, pane, run, screen, Some(other))).collect();
        if screen.view.position.phase == Phase::End {
            shown[1] = div(
                "stack",
                vec![panes::list(ui, Pane::Audit, run, screen, None), shown[1].clone()],
            );
        }
        let (maps, differs) = (screen.summary.maps, screen.summary.maps != other.summary.maps);
        let format = screen.summary.format.map(|format| format.simple_name());
        let status = vec![
            span("headline", format.unwrap_or_default()),
            span("where", ui.text(&screen.location())),
            span(
                if differs { "differs" } else { "" },
                ui.text(&message!("ui.map-tasks", maps = maps)),
            ),
            if run == 0 { panes::chooser(ui) } else { Html::default() },
        ];
        div("card side", vec![div("status", status), div("lists", shown)])
    };
    div("panes", vec![side(0, left, right), side(1, right, left)])
}

//! The panes. Each draws its part of a [`RunView`].

pub mod bytes;
pub mod chain;
mod cluster;
mod counters;
mod objects;
mod output;
mod reader;
pub mod settings;
pub mod source;
mod tables;

use super::app::Action;
use super::ui::{Ui, div, paragraph};
use crate::i18n::Message;
use crate::timeline::position::Phase;
use crate::view::step::Stage;
use crate::view::viewer::RunView;
use std::rc::Rc;
use yew::Html;

macro_rules! panes {
    ($($pane:ident $name:literal),* $(,)?) => {
        /// What a lesson can point at, and an author or presenter can hide.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Pane { $($pane),* }

        impl Pane {
            pub const ALL: &[Pane] = &[$(Pane::$pane),*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

panes! {
    Bytes "bytes", Chain "chain", Source "source", Reader "reader", Results "results",
    Splits "splits", Cluster "cluster", Objects "objects", Records "records", Pairs "pairs",
    Output "output", Counters "counters", Audit "audit", BlockSize "block-size", Switches "switches",
}

impl Pane {
    /// What the results column can be pinned to.
    pub const LISTS: [Self; 7] = [
        Self::Splits,
        Self::Cluster,
        Self::Objects,
        Self::Records,
        Self::Pairs,
        Self::Output,
        Self::Counters,
    ];

    pub fn named(name: &str) -> Result<Self, Message> {
        Self::ALL.iter().copied().find(|pane| pane.name() == name).ok_or_else(|| {
            message!(
                "element.pane",
                name = name,
                known = Self::ALL.iter().map(|pane| pane.name()).collect::<Vec<_>>().join(", ")
            )
        })
    }

    /// What is hidden when an author names the panes to show. A pane brings the one that it is in.
    pub fn all_but(names: &str) -> Result<Vec<Self>, Message> {
        let shown = names
            .split([' ', ','])
            .filter(|name| !name.is_empty())
            .map(Self::named)
            .collect::<Result<Vec<_>, _>>()?;
        let is_result = |pane: &Self| Self::LISTS.contains(pane) || *pane == Self::Audit;
        let is_shown = |pane: &Self| match pane {
            _ if shown.contains(pane) => true,
            Self::Results => shown.iter().any(is_result),
            Self::Source => shown.contains(&Self::Reader),
            Self::BlockSize | Self::Switches => true,
            _ => is_result(pane) && shown.contains(&Self::Results),
        };
        Ok(Self::ALL.iter().copied().filter(|pane| !is_shown(pane)).collect())
    }

    pub fn title(self, ui: &Ui) -> String {
        ui.word(&["pane.", self.name()].concat())
    }
}

/// The lists that matter at this step, unless the user or a lesson has chosen one.
pub fn results(ui: &Ui, screen: &RunView) -> Html {
    let (app, view) = (ui.app, &screen.view);
    let written = if view.pairs.is_some() { Pane::Pairs } else { Pane::Output };
    let mut lists = match view.position.phase {
        Phase::Submit if screen.summary.nodes > 1 => vec![Pane::Splits, Pane::Cluster],
        Phase::Submit => vec![Pane::Splits],
        Phase::Map(_) if view.position.round == 0 => vec![Pane::Objects],
        Phase::Map(_) if view.pairs.as_ref().is_some_and(|pairs| pairs.stage == Stage::Sorted) => {
            vec![Pane::Pairs, Pane::Counters]
        }
        Phase::Map(_) => vec![Pane::Records, written, Pane::Counters],
        Phase::Reduce(_) => vec![Pane::Pairs, Pane::Output, Pane::Counters],
        Phase::End => vec![Pane::Audit, Pane::Output, Pane::Counters],
    };
    let pointed = app.pointed().filter(|pane| Pane::LISTS.contains(pane) && !lists.contains(pane));
    lists = app.pinned.or(pointed).map_or(lists, |pane| vec![pane]);
    lists.retain(|pane| !app.settings.hides(*pane));
    if lists.is_empty() {
        lists.extend(Pane::LISTS.into_iter().find(|pane| !app.settings.hides(*pane)));
    }
    let lists = lists.into_iter().map(|pane| list(ui, pane, 0, screen, None));
    let class = if view.position.phase == Phase::End { "card ended" } else { "card" };
    div(ui.pane_class(class, Pane::Results), vec![chooser(ui), div("lists", lists.collect())])
}

pub fn chooser(ui: &Ui) -> Html {
    let lists: Vec<Pane> =
        Pane::LISTS.into_iter().filter(|pane| !ui.app.settings.hides(*pane)).collect();
    let names = [ui.word("ui.follow-step")]
        .into_iter()
        .chain(lists.iter().map(|pane| pane.title(ui)))
        .collect();
    let chosen =
        lists.iter().position(|&pane| Some(pane) == ui.app.pinned).map_or(0, |index| index + 1);
    ui.select(
        "chooser",
        ui.word("ui.show"),
        names,
        chosen,
        Rc::new(move |index| Some(Action::Pin(lists.get(index.wrapping_sub(1)).copied()))),
    )
}

/// One list of the results. Rows that the `other` run does not have are marked.
pub fn list(ui: &Ui, pane: Pane, run: usize, screen: &RunView, other: Option<&RunView>) -> Html {
    let (view, other_view) = (&screen.view, other.map(|other| &other.view));
    let (title, body) = match pane {
        Pane::Splits => (None, tables::splits(ui, view, other_view)),
        Pane::Cluster => (None, cluster::cluster(ui, screen)),
        Pane::Objects => (None, objects::objects(view)),
        Pane::Records => (None, tables::records(ui, view, other_view)),
        Pane::Pairs => (
            view.pairs.as_ref().map(|pairs| message!("ui.pairs", stage = pairs.stage as usize)),
            tables::pairs(ui, screen),
        ),
        Pane::Output => (None, output::parts(ui, run, view, other_view)),
        Pane::Audit => (None, output::verdict(ui, screen)),
        _ => (None, Some(counters::table(ui, screen, other_view))),
    };
    let body =
        body.unwrap_or_else(|| paragraph("empty", ui.word(&["empty.", pane.name()].concat())));
    ui.pane(
        "list",
        pane,
        title.map_or_else(|| pane.title(ui), |title| ui.text(&title)),
        Html::default(),
        body,
    )
}

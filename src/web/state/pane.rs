//! The names of the parts of the screen.

use splitscope::i18n::{Lang, Message};
use splitscope::view::viewer::Picture;

macro_rules! panes {
    ($($pane:ident $name:literal),* $(,)?) => {
        /// What a lesson can point at, and an author or presenter can hide.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Pane { $($pane),* }

        impl Pane {
            pub const ALL: &[Pane] = &[$(Pane::$pane),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$pane => $name),* }
            }
        }
    };
}

panes! {
    Bytes "bytes", Shuffle "shuffle", Chain "chain", Source "source", Reader "reader", Results "results",
    Splits "splits", Cluster "cluster", Objects "objects", Records "records",
    Output "output", Counters "counters", Audit "audit", BlockSize "block-size", Switches "switches",
    Variables "variables",
}

impl Pane {
    /// What the results can be pinned to.
    pub const LISTS: [Self; 7] = [
        Self::Splits,
        Self::Cluster,
        Self::Objects,
        Self::Records,
        Self::Output,
        Self::Counters,
        Self::Variables,
    ];

    pub fn named(name: &str) -> Result<Self, Message> {
        // Course pages name the pairs as the first release did.
        let name = if name == "pairs" { "shuffle" } else { name };
        Self::ALL.iter().copied().find(|pane| pane.name() == name).ok_or_else(|| {
            message!("element.pane", name = name, known = Self::join(Self::ALL, ", "))
        })
    }

    /// Takes names with spaces or commas between them.
    pub fn list(names: &str) -> Result<Vec<Self>, Message> {
        names.split([' ', ',']).filter(|name| !name.is_empty()).map(Self::named).collect()
    }

    pub fn join(panes: &[Self], separator: &str) -> String {
        panes.iter().map(|pane| pane.name()).collect::<Vec<_>>().join(separator)
    }

    /// What is hidden when an author names the panes to show. A pane brings the one that it is in.
    pub fn all_but(shown: &[Self]) -> Vec<Self> {
        let is_result = |pane: &Self| Self::LISTS.contains(pane) || *pane == Self::Audit;
        let is_shown = |pane: &Self| match pane {
            _ if shown.contains(pane) => true,
            Self::Results => shown.iter().any(is_result),
            Self::Source => shown.contains(&Self::Reader),
            Self::BlockSize | Self::Switches => true,
            _ => is_result(pane) && shown.contains(&Self::Results),
        };
        Self::ALL.iter().copied().filter(|pane| !is_shown(pane)).collect()
    }

    pub fn of(picture: Picture) -> Self {
        match picture {
            Picture::Bytes => Self::Bytes,
            Picture::Shuffle => Self::Shuffle,
        }
    }

    pub fn title(self, lang: Lang) -> String {
        lang.word(&format!("pane.{}", self.name()))
    }
}

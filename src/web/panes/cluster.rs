//! The DataNodes, the blocks on each, and where the current split would like to run.

use crate::hadoop::fs::file_system::Hosts;
use crate::view::step::BlockRow;
use crate::view::viewer::RunView;
use crate::web::ui::{Ui, div, paragraph, span, when};
use yew::Html;

pub fn cluster(ui: &Ui, screen: &RunView) -> Option<Html> {
    let (blocks, split) =
        (&screen.view.blocks, screen.view.splits.shown.iter().find(|split| split.is_current));
    let node = |node| {
        let block = |block: &BlockRow| {
            span(
                ["block", when(block.in_split, " in-split")].concat(),
                ui.text(&message!("ui.block", path = &block.path, index = block.index)),
            )
        };
        let is_host = split.is_some_and(|split| split.hosts.contains(node));
        let name = span("name", [&Hosts::name(node), when(is_host, " ★")].concat());
        div(
            ["node", when(is_host, " host")].concat(),
            [name]
                .into_iter()
                .chain(blocks.shown.iter().filter(|block| block.hosts.contains(node)).map(block))
                .collect(),
        )
    };
    let locations = split.map(|split| {
        let said = message!(
            "ui.locations",
            split = split.number,
            hosts = split.hosts,
            count = split.hosts.0.count_ones(),
            info = split.has_location_info
        );
        paragraph("", ui.say(&said))
    });
    let more = blocks.total - blocks.shown.len() as u64;
    let more = (more > 0).then(|| paragraph("empty", ui.text(&message!("ui.more", count = more))));
    Some(
        locations
            .into_iter()
            .chain([div("nodes", (0..screen.summary.nodes).map(node).collect())])
            .chain(more)
            .collect(),
    )
}

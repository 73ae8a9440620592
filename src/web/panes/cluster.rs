//! The DataNodes, the blocks on each, and where the current split would like to run.

use super::ViewProps;
use super::tables::more;
use crate::state::use_lang;
use crate::widgets::Rich;
use splitscope::hadoop::fs::file_system::Hosts;
use yew::prelude::*;

#[component]
pub fn Cluster(ViewProps { view, .. }: &ViewProps) -> Html {
    let (lang, blocks) = (use_lang(), &view.step.blocks);
    let split = view.step.splits.shown.iter().find(|split| split.is_current);
    let node = |node| {
        let is_host = split.is_some_and(|split| split.hosts.contains(node));
        html! {
            <div class={classes!("node", is_host.then_some("host"))}>
                <span class="name">{Hosts::name(node)}{is_host.then_some(" ★")}</span>
                for block in blocks.shown.iter().filter(|block| block.hosts.contains(node)) {
                    <span class={classes!("block", block.in_split.then_some("in-split"))}>
                        {lang.text(&message!("ui.block", path = &block.path, index = block.index))}
                    </span>
                }
            </div>
        }
    };
    let locations = split.map(|split| {
        let (count, info) = (split.hosts.0.count_ones(), split.has_location_info);
        message!(
            "ui.locations",
            split = split.number,
            hosts = split.hosts,
            count = count,
            info = info
        )
    });
    html! {
        <>
            if let Some(locations) = locations {
                <p>{lang.html(&locations)}</p>
            }
            <div class="nodes">{for (0..view.summary.nodes).map(node)}</div>
            {more(blocks.total - blocks.shown.len() as u64, lang)}
        </>
    }
}

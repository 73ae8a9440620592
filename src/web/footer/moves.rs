//! The menu of further moves: each step backwards, the speed of playing, and the breakpoints.

use crate::panes::sites_of;
use crate::state::{
    Command, PaneAction, PaneOptions, Playback, PlaybackAction, SPEEDS, use_actions, use_lang,
    use_store,
};
use crate::widgets::{IconButton, Menu, Select, breakable, single_click};
use splitscope::timeline::navigation::{Move, StepSize};
use yew::prelude::*;

#[component]
pub fn MovesMenu() -> Html {
    let lang = use_lang();
    html! {
        <Menu class="moves up" label="" title={lang.word("ui.moves")}>
            <Moves />
            <Breakpoints />
        </Menu>
    }
}

fn item(label: String, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" class="item" {onclick}>{label}</button> }
}

#[component]
fn Moves() -> Html {
    let (lang, actions, playback) = (use_lang(), use_actions(), use_store::<Playback>());
    let back = |size: StepSize| {
        let title = message!("ui.step-title", size = size.name(), count = -1);
        item(lang.text(&title), actions.on(Command::Step(size, -1)))
    };
    let speeds: Vec<_> =
        (0..SPEEDS.len()).map(|speed| lang.text(&message!("ui.speed", speed = speed))).collect();
    let choose = actions
        .callback(|actions, speed| actions.playback().dispatch(PlaybackAction::Speed(speed)));
    html! {
        <>
            {for StepSize::ALL.map(back)}
            <hr />
            {item(lang.word("ui.to-next-record"), actions.on(Command::Step(StepSize::RecordOrSort, 1)))}
            {item(lang.word("ui.to-next-stage"), actions.on(Command::Step(StepSize::Stage, 1)))}
            {item(lang.word("ui.to-start"), actions.on(Command::Go(Move::Scrub(0.0))))}
            {item(lang.word("ui.to-end"), actions.on(Command::Go(Move::Scrub(1.0))))}
            <label class="item">
                {lang.word("ui.speed-title")}
                <Select title={lang.word("ui.speed-title")} options={speeds} chosen={playback.speed} {choose} />
            </label>
        </>
    }
}

#[component]
fn Breakpoints() -> Html {
    let (lang, actions) = (use_lang(), use_actions());
    let lines = use_store::<PaneOptions>().breakpoint_lines();
    if lines.is_empty() {
        return Html::default();
    }
    let go = |forward: bool| {
        item(
            lang.text(&message!("ui.continue-title", forward = forward)),
            actions.on(Command::Continue(forward)),
        )
    };
    let clear =
        actions.callback(|actions, _| actions.panes().dispatch(PaneAction::ClearBreakpoints));
    let rows = lines.into_iter().map(|(listing, index)| {
        let line = &listing.lines[index];
        let sites = sites_of(listing, line);
        let remove = actions.callback(move |actions, _| actions.toggle_breakpoint(sites.clone()));
        let title = lang.text(&message!("ui.remove-breakpoint", code = line.code.trim()));
        html! {
            <div class="item stays breakpoint">
                <span>{breakable(listing.method)}<code class="soft">{line.code.trim().to_owned()}</code></span>
                <IconButton class="quiet" icon="✕" {title} onclick={single_click(remove)} />
            </div>
        }
    });
    html! {
        <>
            <h2>{lang.word("ui.breakpoints")}</h2>
            {go(true)}
            {go(false)}
            {for rows}
            {item(lang.word("ui.clear-breakpoints"), clear)}
        </>
    }
}

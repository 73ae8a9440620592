//! The menu of further moves: each step backwards, the speed of playing, and the breakpoints.

use crate::panes::sites_of;
use crate::state::{
    Command, PaneAction, PaneOptions, Playback, PlaybackAction, SPEEDS, use_actions, use_lang,
    use_store,
};
use crate::widgets::{IconButton, Menu, Select, breakable, single_click};
use splitscope::editor::code::lines::breakpoint_line;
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
            {for StepSize::ALL.into_iter().filter(|&size| size != StepSize::Own || actions.work().has_program()).map(back)}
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
    let (panes, work) = (use_store::<PaneOptions>(), actions.work());
    let listed = panes.breakpoint_lines().into_iter().map(|(listing, index)| {
        let line = &listing.lines[index];
        (listing.method, line.code, sites_of(listing, line))
    });
    let own = panes.breakpoints.iter().filter_map(|name| {
        let code = work.sources(0).iter().find_map(|file| {
            file.text.lines().nth(breakpoint_line(name, &file.path)?.checked_sub(1)? as usize)
        });
        Some((&**name, code?, vec![name.clone()]))
    });
    let lines: Vec<_> = own.chain(listed).collect();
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
    let rows = lines.into_iter().map(|(name, code, sites)| {
        let remove = actions.callback(move |actions, _| actions.toggle_breakpoint(sites.clone()));
        let title = lang.text(&message!("ui.remove-breakpoint", code = code.trim()));
        html! {
            <div class="item stays breakpoint">
                <span>{breakable(name)}<code class="soft">{code.trim().to_owned()}</code></span>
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

//! The row above the editor: a tab for each file, and the editor's few buttons.

use super::commands::edit_sources;
use super::problem::place_of;
use crate::dom;
use crate::state::{
    CodeAction, CodeOptions, RunState, SourceTab, Workspace, WorkspaceAction, edited_run,
    use_actions, use_lang, use_store,
};
use crate::widgets::{IconButton, Menu, Select, Toggle};
use splitscope::editor::code::sources::file_name;
use splitscope::editor::code::starter::Starter;
use web_sys::Element;
use yew::prelude::*;

/// With more tabs, counting the menu of runs as one, they leave out `.java`.
const ROOM_FOR_SUFFIXES: usize = 4;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: usize,
    pub shown: SourceTab,
    /// Hadoop's file that the step is in.
    pub listing: Option<&'static str>,
}

#[component]
pub fn Tabs(&Props { run, shown, listing }: &Props) -> Html {
    let (lang, actions, workspace) = (use_lang(), use_actions(), use_store::<Workspace>());
    let (code, state, row) = (use_store::<CodeOptions>(), use_store::<RunState>(), use_node_ref());
    let (work, problem) = (workspace.work(), state.code_problem.as_ref().and_then(place_of));
    use_effect_with((row.clone(), shown, work.sources(run).len()), |(row, ..)| reveal_tab(row));
    let is_crowded = work.sources(run).len() + work.runs.len() > ROOM_FOR_SUFFIXES;
    let tab = |tab: SourceTab, name: &str| {
        let onclick = actions.callback(move |it, _| it.code().dispatch(CodeAction::Show(tab)));
        let stem = name.strip_suffix(".java").unwrap_or(name);
        let is_broken = problem.is_some_and(|(file, _)| file == name);
        let class = classes!(
            "tab",
            (tab == SourceTab::Listing).then_some("hadoops"),
            is_broken.then_some("broken")
        );
        html! { <button type="button" {class} aria-current={(tab == shown).then_some("true")} {onclick}>{stem}<span class={classes!("suffix", is_crowded.then_some("unseen"))}>{&name[stem.len()..]}</span></button> }
    };
    let file = match shown {
        SourceTab::File(file) if run == edited_run(work) => Some(file),
        _ => None,
    };
    let travel = |forward: bool, icon, label| {
        let can = file.is_some_and(|file| workspace.editor.can_travel_in_file(run, file, forward));
        let onclick = actions.callback(move |actions, _| {
            if let Some(file) = file {
                actions.dispatch(WorkspaceAction::TravelInFile { run, file, forward });
            }
        });
        let title = lang.word(label);
        html! { <button type="button" class="quiet travel" aria-label={title.clone()} {title} aria-disabled={(!can).then_some("true")} {onclick}>{icon}</button> }
    };
    let set = |action: fn(bool) -> CodeAction, is_on: bool| {
        actions.callback(move |actions, _| actions.code().dispatch(action(is_on)))
    };
    let program = state.views.get(run).and_then(|view| view.program.as_ref());
    let printed = program.map_or(0, |program| program.console.total);
    html! {
        <header class="code-tabs">
            <div class="file-tabs" ref={row} role="group" aria-label={lang.word("code.files")}>
                for (index, source) in work.sources(run).iter().enumerate() {
                    {tab(SourceTab::File(index), file_name(&source.path))}
                }
                {listing.map(|name| tab(SourceTab::Listing, name))}
            </div>
            if run == edited_run(work) {
                <FileMenu {run} {file} />
            } else {
                <span class="aside">{lang.word("code.read-only")}</span>
            }
            <div class="code-tools">
                if work.runs.len() > 1 {
                    <Select title={lang.word("editor.run")} options={vec![lang.word("editor.first-run"), lang.word("editor.second-run")]}
                        chosen={run} choose={actions.callback(|it, run| it.code().dispatch(CodeAction::Run(run)))} />
                }
                {travel(false, "↶", "code.undo")}
                {travel(true, "↷", "code.redo")}
                <Toggle class="console-toggle" is_on={code.shows_console} onclick={set(CodeAction::Console, !code.shows_console)}>
                    {lang.word("code.console")}
                    if printed > 0 {
                        <span class="count">{printed}</span>
                    }
                </Toggle>
                <IconButton class="quiet enlarge" icon={if code.is_enlarged { "⤡" } else { "⤢" }}
                    title={lang.word(if code.is_enlarged { "code.shrink" } else { "code.enlarge" })}
                    onclick={set(CodeAction::Enlarge, !code.is_enlarged)} />
            </div>
        </header>
    }
}

fn reveal_tab(row: &NodeRef) {
    let Some(row) = row.cast::<Element>() else { return };
    if let Some(tab) = dom::find(&row, "[aria-current]") {
        let (left, right) = (tab.offset_left(), tab.offset_left() + tab.offset_width());
        row.set_scroll_left(row.scroll_left().max(right - row.client_width()).min(left));
    }
}

#[derive(PartialEq, Properties)]
struct MenuProps {
    run: usize,
    file: Option<usize>,
}

/// Adds an empty file or a starter's classes, and removes the file that is shown.
#[component]
fn FileMenu(&MenuProps { run, file }: &MenuProps) -> Html {
    let lang = use_lang();
    html! {
        <Menu class="add-file" label="+" title={lang.word("code.file-menu")}>
            <FileItems {run} {file} />
        </Menu>
    }
}

#[component]
fn FileItems(&MenuProps { run, file }: &MenuProps) -> Html {
    let (lang, actions, workspace) = (use_lang(), use_actions(), use_store::<Workspace>());
    let sources = workspace.work().sources(run);
    let add = |starter: Starter| {
        let (new, file) = (starter.additions(sources, lang), sources.len());
        let label = lang.text(&message!("code.add", starter = starter.name()));
        (!new.is_empty()).then(|| {
            let onclick = actions.callback(move |actions, _| {
                edit_sources(actions, run, None, |sources| sources.extend(new.clone()));
                actions.code().dispatch(CodeAction::GoTo { file, line: 1 });
            });
            html! { <button type="button" class="item" {onclick}>{label}</button> }
        })
    };
    let remove = |file: usize| {
        let name = file_name(&sources[file].path).to_owned();
        let label = lang.text(&message!("code.remove", name = &name));
        let onclick = actions.callback(move |actions, _| {
            edit_sources(actions, run, None, |sources| sources.remove(file));
            actions.code().dispatch(CodeAction::Show(SourceTab::File(file.saturating_sub(1))));
            actions.dispatch(WorkspaceAction::Note(Some(message!("code.removed", name = &name))));
        });
        html! { <><hr /><button type="button" class="item" {onclick}>{label}</button></> }
    };
    html! {
        <>
            {add(Starter::Empty)}
            {for Starter::WITH_CLASSES.into_iter().filter_map(add)}
            {file.filter(|&file| file < sources.len() && sources.len() > 1).map(remove)}
        </>
    }
}

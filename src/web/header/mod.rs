//! The top row: two menus for what to open, and a few buttons for what to do with it.

mod learn;
mod more;
mod scenarios;

use super::code::CodeMenu;
use super::state::{
    Appearance, AppearanceAction, Command, Mode, Panel, Tab, Workspace, WorkspaceAction,
    use_actions, use_lang, use_shared, use_store,
};
use super::widgets::{IconButton, Toggle};
use learn::LearnMenu;
use more::MoreMenu;
use scenarios::ScenarioMenu;
use yew::prelude::*;

#[component]
pub fn Header() -> Html {
    let (lang, actions) = (use_lang(), use_actions());
    let (appearance, panel) = (use_store::<Appearance>(), use_shared::<Option<Panel>>());
    let is_comparing = use_store::<Workspace>().work().runs.len() > 1;
    let Appearance { is_compact, is_presenting, .. } = *appearance;
    let (is_page, edits) = (actions.mode == Mode::Page, !is_compact && !is_presenting);

    let panel_button = |class: &'static str, label, opens: Panel, is_on: bool| {
        let onclick = actions.on(Command::Panel((!is_on).then_some(opens)));
        html! { <Toggle {class} {is_on} {onclick}>{lang.word(label)}</Toggle> }
    };
    let shows_input =
        matches!(panel, Some(Panel::Editor(Tab::Files | Tab::Directory | Tab::Saved)));
    let shows_settings = matches!(panel, Some(Panel::Editor(Tab::Settings | Tab::Java)));
    let compare = actions.callback(|actions, _| actions.dispatch(WorkspaceAction::ToggleCompare));
    let resize = |by| {
        actions.callback(move |it, _| it.appearance().dispatch(AppearanceAction::ResizeText(by)))
    };
    html! {
        <@{if is_page { "header" } else { "div" }} class="top">
            <@{if is_page { "h1" } else { "b" }} class="name">{"splitscope"}</@>
            <LearnMenu />
            if !is_compact {
                <ScenarioMenu />
            }
            <div class="tools">
                if edits {
                    <CodeMenu />
                    {panel_button("edit", "editor.input", Panel::Editor(Tab::Files), shows_input)}
                    {panel_button("settings", "editor.settings", Panel::Editor(Tab::Settings), shows_settings)}
                }
                if is_presenting {
                    <div class="joined">
                        <IconButton icon="A−" title={lang.word("ui.smaller")} onclick={resize(-1)} />
                        <IconButton icon="A+" title={lang.word("ui.larger")} onclick={resize(1)} />
                    </div>
                }
                if !is_compact {
                    <Toggle class="compare" is_on={is_comparing} onclick={compare}>{lang.word("ui.compare")}</Toggle>
                }
                if !is_compact || is_presenting {
                    <Toggle class="presenter" is_on={is_presenting} onclick={actions.on(Command::Present(!is_presenting))}>
                        {lang.word("ui.present")}
                    </Toggle>
                }
                if !is_presenting {
                    {panel_button("share", "share.title", Panel::Share, panel == Some(Panel::Share))}
                }
                <MoreMenu />
            </div>
        </@>
    }
}

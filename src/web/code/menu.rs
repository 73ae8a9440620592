//! The menu in the top row that leads to one's own code.

use super::commands::{edit_built_in, start};
use crate::editor::{PickButton, Purpose};
use crate::state::{Workspace, use_actions, use_lang, use_store};
use crate::widgets::Menu;
use splitscope::editor::code::starter::Starter;
use yew::prelude::*;

#[component]
pub fn CodeMenu() -> Html {
    let (lang, actions, workspace) = (use_lang(), use_actions(), use_store::<Workspace>());
    let is_built_in = workspace.work().runs.first().is_some_and(|run| run.program.is_none());
    let item = |starter: Starter| {
        let onclick = actions.callback(move |actions, _| start(actions, starter));
        let label = lang.text(&message!("code.start", starter = starter.name()));
        html! { <button type="button" class="item" {onclick}>{label}</button> }
    };
    html! {
        <Menu class="own-code end" label={lang.word("code.menu")}>
            {item(Starter::Empty)}
            // The menu must outlive the browser's dialog, which reports to an element in it.
            <div class="stays">
                <PickButton class="item" purpose={Purpose::Program} label="code.open-files" />
                <PickButton class="item" purpose={Purpose::Project} label="code.open-project" />
            </div>
            if is_built_in {
                <button type="button" class="item" onclick={actions.callback(|it, _| edit_built_in(it, ""))}>
                    {lang.word("code.edit-job")}
                </button>
            }
            <h2>{lang.word("code.starters")}</h2>
            {for Starter::WITH_CLASSES.map(item)}
        </Menu>
    }
}

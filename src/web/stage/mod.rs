//! The middle of the page: the picture on top, and the panes or a panel below it.

mod byte_view;
mod navigation;
mod picture_card;
mod settings;
mod shuffle;

pub use picture_card::{picture_options, shown_picture};

use super::editor::EditorPanel;
use super::keys::HelpPanel;
use super::panes::{Panes, ProgramPanes};
use super::share::SharePanel;
use super::state::{
    Appearance, CodeOptions, PaneOptions, Panel, Problem, RunState, Teaching, Workspace, use_lang,
    use_shared, use_store,
};
use picture_card::PictureCard;
use yew::prelude::*;

#[component]
pub fn Stage() -> Html {
    let (lang, run, panel) = (use_lang(), use_store::<RunState>(), use_shared::<Option<Panel>>());
    let (appearance, teaching) = (use_store::<Appearance>(), use_shared::<Teaching>());
    let has_problem = use_shared::<Problem>().0.is_some();
    let panes = use_store::<PaneOptions>();
    let has_program = use_store::<Workspace>().work().has_program();
    let is_enlarged = use_store::<CodeOptions>().is_enlarged && has_program && panel.is_none();
    let picture = shown_picture(&run, &panes, &appearance, &teaching).filter(|_| !is_enlarged);
    let is_comparing = run.views.len() > 1;
    let below = match panel {
        Some(Panel::Editor(tab)) => html! { <EditorPanel {tab} /> },
        Some(Panel::Help) => html! { <HelpPanel /> },
        Some(Panel::Share) => html! { <SharePanel /> },
        None if has_program => html! { <ProgramPanes views={run.views.clone()} /> },
        None if !run.views.is_empty() => html! { <Panes views={run.views.clone()} /> },
        None if has_problem || run.is_outdated => {
            let advice = message!("ui.nothing-runs", compact = appearance.is_compact);
            html! { <p class="empty">{lang.text(&advice)}</p> }
        }
        None => html! { <p class="empty">{lang.word("ui.loading")}</p> },
    };
    html! {
        <div class={classes!("stage", run.looks_outdated().then_some("outdated"))}>
            if let Some(picture) = picture {
                <div class="pictures">
                    for (run, view) in run.views.iter().enumerate() {
                        <PictureCard {run} view={view.clone()} {picture} {is_comparing} />
                    }
                </div>
            }
            {below}
        </div>
    }
}

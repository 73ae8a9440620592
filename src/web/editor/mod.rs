//! The editor's panel and notices. docs/editing.md is its manual.

mod directory;
mod fields;
mod file_form;
mod files;
mod incoming;
mod java;
mod saved;
mod settings;

pub use fields::{set_text, use_native_undo};
pub use incoming::{PickButton, Purpose, accept_drag, receive_drop};
pub use saved::{SavedWorkLabel, open_saved};

use super::opener;
use super::state::{
    Command, Panel, Tab, Workspace, WorkspaceAction, use_actions, use_lang, use_store,
};
use super::widgets::{Notice, PanelFrame, Rich, Select, Toggle, single_click};
use splitscope::editor::work::{Work, some_names};
use yew::prelude::*;

const INPUT_TABS: [(Tab, &str); 3] = [
    (Tab::Files, "editor.tab-files"),
    (Tab::Directory, "editor.tab-directory"),
    (Tab::Saved, "editor.tab-saved"),
];
const SETTINGS_TABS: [(Tab, &str); 2] =
    [(Tab::Settings, "editor.tab-settings"), (Tab::Java, "editor.tab-java")];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub tab: Tab,
}

#[derive(PartialEq, Properties)]
pub struct RunProps {
    pub run: usize,
}

#[component]
pub fn EditorPanel(&Props { tab }: &Props) -> Html {
    let (lang, actions, workspace) = (use_lang(), use_actions(), use_store::<Workspace>());
    let (chosen_run, runs) = (use_state(|| 0), workspace.work().runs.len());
    let run = if runs > 1 { *chosen_run } else { 0 };
    let is_settings = matches!(tab, Tab::Settings | Tab::Java);
    let (title, tabs) = if is_settings {
        ("editor.settings", &SETTINGS_TABS[..])
    } else {
        ("editor.input", &INPUT_TABS[..])
    };
    let tools = html! {
        <>
            <div class="joined tabs">
                for &(other, label) in tabs {
                    <Toggle is_on={other == tab} onclick={actions.on(Command::Panel(Some(Panel::Editor(other))))}>{lang.word(label)}</Toggle>
                }
            </div>
            if runs > 1 && is_settings {
                <Select title={lang.word("editor.run")} options={vec![lang.word("editor.first-run"), lang.word("editor.second-run")]}
                    chosen={run} choose={move |run| chosen_run.set(run)} />
            }
            <div class="joined history">
                for (forward, label) in [(false, "editor.undo"), (true, "editor.redo")] {
                    // `disabled` would drop the focus at the last step.
                    <button type="button" aria-disabled={(!workspace.editor.can_travel(forward)).then_some("true")}
                        onclick={actions.on(Command::Travel(forward))}>{lang.word(label)}</button>
                }
            </div>
        </>
    };
    let body = match tab {
        Tab::Files => html! { <files::Files /> },
        Tab::Directory => html! { <directory::DirectoryForecast /> },
        Tab::Saved => html! { <saved::Saved /> },
        Tab::Settings => html! { <settings::Settings key={run} {run} /> },
        Tab::Java => html! { <java::Java {run} /> },
    };
    html! { <PanelFrame class="editor" title={lang.word(title)} {tools}>{body}</PanelFrame> }
}

#[component]
pub fn Notices() -> Html {
    let (lang, actions, workspace) = (use_lang(), use_actions(), use_store::<Workspace>());
    let missing = &workspace.work().missing;
    let forget_missing = actions.callback(|actions, ()| {
        actions.dispatch(WorkspaceAction::Edit(
            Work { missing: Vec::new(), ..Work::clone(&actions.work()) },
            None,
        ));
    });
    let open_input = actions.callback(|actions, _| {
        actions.dispatch(WorkspaceAction::Note(None));
        actions.execute(Command::Panel(Some(Panel::Editor(Tab::Files))));
    });
    let dismiss = |action: fn() -> WorkspaceAction| {
        actions.callback(move |actions, ()| actions.dispatch(action()))
    };
    html! {
        <div role="status">
            if !missing.is_empty() {
                <Notice class="editor-notice" dismiss={forget_missing}>
                    <p>{lang.html(&message!("editor.missing", names = some_names(missing)))}</p>
                    <PickButton purpose={Purpose::Data} label="editor.pick" />
                </Notice>
            }
            if let Some(notice) = &workspace.editor.storage_notice {
                <Notice class="editor-notice" dismiss={dismiss(|| WorkspaceAction::DismissStorageNotice)}>
                    <p>{lang.html(notice)}</p>
                </Notice>
            }
            if let Some(note) = &workspace.note {
                <Notice class="editor-notice" dismiss={dismiss(|| WorkspaceAction::Note(None))}>
                    <p>{lang.html(note)}</p>
                    if note.id == "editor.edited-copy" {
                        <button type="button" onclick={actions.callback(|it, _| _ = it.report(opener::open_original(it)))}>
                            {lang.word("editor.original")}
                        </button>
                    } else if note.id == "code.sample-input" {
                        <button type="button" onclick={open_input}>{lang.word("code.to-input")}</button>
                    } else if note.id == "code.removed" || note.id == "code.replaced" {
                        <button type="button" onclick={single_click(actions.on(Command::Travel(false)))}>{lang.word("editor.undo")}</button>
                    }
                </Notice>
            }
        </div>
    }
}

//! The tab for saving and opening: as a file, and in the browser's store.

use super::fields::TextField;
use super::incoming::{PickButton, Purpose};
use crate::share::SaveScenario;
use crate::state::{
    Actions, Arrival, Mode, Workspace, WorkspaceAction, examples, use_actions, use_lang, use_store,
};
use crate::widgets::{Rich, Toggle, single_click};
use splitscope::editor::saved::SavedWork;
use splitscope::i18n::glyphs;
use splitscope::scenario::Content;
use splitscope::session::screen::Screen;
use wasm_bindgen::JsValue;
use yew::prelude::*;

pub fn open_saved(actions: &Actions, key: &str) -> Callback<MouseEvent> {
    let key = key.to_owned();
    actions.callback(move |actions, _| {
        let (key, screen) = (key.clone(), Screen::default());
        actions.dispatch(WorkspaceAction::OpenSaved { key, screen, arrival: Arrival::Chosen });
    })
}

#[derive(PartialEq, Properties)]
pub struct LabelProps {
    pub saved: SavedWork,
}

/// Works made from one example share its title, so their first words tell them apart.
#[component]
pub fn SavedWorkLabel(LabelProps { saved }: &LabelProps) -> Html {
    let (lang, mode) = (use_lang(), use_actions().mode);
    let beginning = saved.work.files().first().and_then(|file| match &file.content {
        Content::Inline(bytes) => Some(format!("{}: {}", file.path, glyphs::visible(bytes, 24))),
        Content::Attached(_) => None,
    });
    let time = js_sys::Date::new(&(saved.saved as f64).into())
        .to_locale_string(lang.tag(), &JsValue::UNDEFINED);
    let time = (mode == Mode::Page).then(|| String::from(time));
    let details: Vec<String> = beginning.into_iter().chain(time).collect();
    html! { <span class="saved-work"><b>{examples::title(&saved.work, lang)}</b><span class="soft">{details.join(" · ")}</span></span> }
}

#[component]
pub fn Saved() -> Html {
    let (lang, actions, workspace) = (use_lang(), use_actions(), use_store::<Workspace>());
    let (saved, work) = (&workspace.editor.saved, workspace.work());
    let listing = saved.list();
    let about = match actions.mode {
        Mode::Page if saved.is_unsaved(work) => message!("editor.saving-fails"),
        Mode::Page => message!("editor.saving"),
        _ => message!("editor.not-saving"),
    };
    let titler = actions.clone();
    let apply = Callback::from(move |title: String| {
        let mut work = titler.work().changed(0, |_| {});
        work.runs.iter_mut().for_each(|run| run.title.clone_from(&title));
        titler.dispatch(WorkspaceAction::Edit(work, titler.typing("title")));
        None
    });
    let entry = |entry: &SavedWork| {
        let (is_open, key) = (saved.key_of(work) == Some(&entry.key), entry.key.clone());
        let delete = actions
            .callback(move |actions, _| actions.dispatch(WorkspaceAction::Delete(key.clone())));
        html! {
            <div class="entry">
                <Toggle class="plain" is_on={is_open} onclick={open_saved(&actions, &entry.key)}><SavedWorkLabel saved={entry.clone()} /></Toggle>
                if !is_open {
                    <button type="button" class="link" onclick={single_click(delete)}>{lang.word("editor.delete")}</button>
                }
            </div>
        }
    };
    html! {
        <div class="columns">
            <div class="group">
                <h3>{lang.word("editor.as-file")}</h3>
                <p class="soft">{lang.word("editor.file-help")}</p>
                <TextField label={lang.word("editor.title")} value={work.runs.first().map(|run| run.title.clone()).unwrap_or_default()} {apply} />
                <div class="row"><SaveScenario /><PickButton purpose={Purpose::Scenario} label="editor.open" /></div>
            </div>
            <div class="group">
                <h3>{lang.word("editor.in-browser")}</h3>
                <p class="soft">{lang.html(&about)}</p>
                if listing.has_unreadable {
                    <p class="soft">{lang.word("editor.unreadable")}</p>
                }
                {for listing.works.iter().map(entry)}
            </div>
        </div>
    }
}

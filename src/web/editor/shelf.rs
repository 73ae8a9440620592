//! The user's works in the browser's store, and the tab that lists them.
//!
//! Each work has a key of its own, so a new one never takes the place of an old one.

use super::incoming::Purpose;
use super::widgets::{button, heading, help, line};
use super::{Edit, Field};
use crate::editor::work::Work;
use crate::i18n::Message;
use crate::scenario::Scenario;
use crate::web::app::Action;
use crate::web::dom::{self, tab_store};
use crate::web::share::Share;
use crate::web::ui::{Ui, div, span};
use js_sys::{Date, Math};
use wasm_bindgen::JsValue;
use web_sys::Storage;
use yew::Html;

const PREFIX: &str = "splitscope.work.";
/// In the tab's own store: the key of the work that a reload opens.
const LATEST: &str = "splitscope.latest";

#[derive(Default)]
pub struct Shelf {
    is_used: bool,
    /// By [`Work::own`].
    places: Vec<Place>,
    /// The stored works, latest first: place, time and names.
    listed: Vec<(usize, u64, String)>,
    /// The last save has failed.
    is_failing: bool,
    has_unreadable: bool,
    /// Shown until it is dismissed.
    pub news: Option<Message>,
}

struct Place {
    key: String,
    /// What this tab has last read or written there.
    seen: Option<String>,
}

fn keys(store: &Storage) -> impl Iterator<Item = String> {
    (0..).map_while(|index| store.key(index).ok()?).filter(|key| key.starts_with(PREFIX))
}

fn new_key() -> String {
    format!("{PREFIX}{}-{}", Date::now() as u64, (Math::random() * 1e9) as u64)
}

impl Shelf {
    fn store(&self) -> Option<Storage> {
        web_sys::window().filter(|_| self.is_used)?.local_storage().ok()?
    }

    fn read(&self, key: &str) -> Option<String> {
        self.store()?.get_item(key).ok()?
    }

    /// Gives the work that this tab had, or else the latest.
    pub fn open(&mut self) -> Option<Work> {
        self.is_used = true;
        Self::has_any().then(|| self.latest()).flatten()
    }

    pub fn has_any() -> bool {
        let store = web_sys::window().and_then(|window| window.local_storage().ok()?);
        store.is_some_and(|store| keys(&store).next().is_some())
    }

    fn latest(&mut self) -> Option<Work> {
        self.refresh();
        if self.has_unreadable && self.listed.is_empty() {
            self.news = Some(message!("editor.unreadable"));
        }
        let key = tab_store().and_then(|store| store.get_item(LATEST).ok()?);
        let own =
            self.listed.iter().find(|listed| Some(&self.places[listed.0].key) == key.as_ref());
        self.load(own.or(self.listed.first())?.0).ok()
    }

    pub fn new_place(&mut self) -> usize {
        self.places.push(Place { key: new_key(), seen: None });
        self.places.len() - 1
    }

    pub fn refresh(&mut self) {
        self.listed.clear();
        let Some(store) = self.store() else { return };
        for key in keys(&store) {
            // What a newer splitscope has stored is left as it is.
            let Ok((work, saved)) = Work::from_stored(&self.read(&key).unwrap_or_default()) else {
                self.has_unreadable = true;
                continue;
            };
            let place =
                self.places.iter().position(|place| place.key == key).unwrap_or_else(|| {
                    self.places.push(Place { key, seen: None });
                    self.places.len() - 1
                });
            self.listed.push((place, saved, work.names()));
        }
        self.listed.sort_by_key(|listed| u64::MAX - listed.1);
    }

    pub fn load(&mut self, place: usize) -> Result<Work, Message> {
        let text = self.read(&self.places[place].key).ok_or(message!("editor.gone"))?;
        let work = Work { own: Some(place), ..Work::from_stored(&text)?.0 };
        self.places[place].seen = Some(text);
        Ok(work)
    }

    pub fn delete(&mut self, place: usize) {
        if let Some(store) = self.store() {
            let _ = store.remove_item(&self.places[place].key);
        }
        self.refresh();
    }

    /// Makes it the work that a reload opens.
    pub fn remember(&self, work: &Work) {
        if let (Some(place), Some(store)) = (work.own.filter(|_| self.is_used), tab_store()) {
            let _ = store.set_item(LATEST, &self.places[place].key);
        }
    }

    pub fn save(&mut self, work: &Work) {
        let saved = Date::now() as u64;
        let Some(own) = work.own.filter(|_| self.is_used) else { return };
        let Ok(text) = work.to_stored(saved) else { return };
        let (store, stored) = (self.store(), self.read(&self.places[own].key));
        let place = &mut self.places[own];
        if stored.is_some() && stored != place.seen {
            place.key = new_key();
            self.news = Some(message!("editor.forked"));
        }
        let is_saved =
            store.as_ref().is_some_and(|store| store.set_item(&place.key, &text).is_ok());
        if is_saved == self.is_failing {
            self.is_failing = !is_saved;
            self.news =
                self.is_failing.then(|| message!("editor.not-stored", full = store.is_some()));
        }
        if !is_saved {
            return;
        }
        place.seen = Some(text);
        self.remember(work);
        self.listed.retain(|listed| listed.0 != own);
        self.listed.insert(0, (own, saved, work.names()));
    }
}

pub fn tab(ui: &Ui, scenario: &Scenario) -> Html {
    let editor = &ui.app.editor;
    let buttons = vec![
        ui.button("", ui.word("editor.save"), Action::Share(Share::Scenario(editor.run))),
        button(ui, "editor.open", Edit::Pick(Purpose::Scenario)),
    ];
    let title = line(ui, "editor.title", Field::Title, &scenario.title, String::new());
    let file = vec![
        heading(ui, "editor.as-file"),
        help(ui, "editor.file-help"),
        title,
        div("row", buttons),
    ];
    let about = match (editor.shelf.is_used, editor.shelf.is_failing) {
        (false, _) => "editor.shelf-unused",
        (true, false) => "editor.shelf-help",
        (true, true) => "editor.shelf-failing",
    };
    let mut works = vec![heading(ui, "editor.in-browser"), help(ui, about)];
    works.extend(editor.shelf.has_unreadable.then(|| help(ui, "editor.unreadable")));
    for (place, saved, names) in &editor.shelf.listed {
        let time = Date::new(&(*saved as f64).into())
            .to_locale_string(dom::language_tag(ui.app.settings.lang), &JsValue::UNDEFINED);
        let is_open = editor.history.now.own == Some(*place);
        let names = if names.is_empty() { ui.word("editor.no-names") } else { names.clone() };
        let mut parts = vec![
            ui.toggle("plain mono", names, is_open, Edit::Restore(*place).into()),
            span("soft", String::from(time)),
        ];
        parts.extend((!is_open).then(|| {
            ui.button("link plain", ui.word("editor.delete"), Edit::Delete(*place).into())
        }));
        works.push(div("entry", parts));
    }
    div("columns", vec![div("group", file), div("group", works)])
}

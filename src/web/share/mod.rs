//! Taking a step out of the page: as a link, embed code, a copy of the application, or a picture.

mod history;
mod panel;

pub use panel::{field, panel};

use super::app::{Action, App};
use super::dom;
use super::panes::bytes;
use super::ui::Ui;
use crate::i18n::Message;
use crate::i18n::glyphs::visible;
use crate::scenario::link::Link;
use crate::view::picture::{self, svg};
use wasm_bindgen::prelude::*;
use yew::Callback;

#[wasm_bindgen]
extern "C" {
    /// `Browser` in www/splitscope.js.
    #[derive(Clone, PartialEq)]
    pub type Browser;

    #[wasm_bindgen(method)]
    pub fn has(this: &Browser, part: &str) -> bool;
    #[wasm_bindgen(method)]
    pub fn fetch(this: &Browser, part: &str, done: JsValue);
    #[wasm_bindgen(method)]
    fn site(this: &Browser) -> String;
    #[wasm_bindgen(method)]
    fn script(this: &Browser) -> String;
    #[wasm_bindgen(method)]
    fn copy(this: &Browser, selector: &str) -> bool;
    #[wasm_bindgen(method)]
    fn png(this: &Browser, svg: &str, done: JsValue);
    #[wasm_bindgen(method)]
    fn source(this: &Browser, done: JsValue);
    #[wasm_bindgen(method)]
    fn push(this: &Browser, fragment: &str) -> f64;
    #[wasm_bindgen(method)]
    fn forget(this: &Browser);
}

#[derive(Clone)]
pub enum Share {
    /// The field that this selects, and its text.
    Copy(&'static str, String),
    Compact(bool),
    WholeLesson(bool),
    Picture {
        tells_step: bool,
        is_png: bool,
    },
    Page,
    /// Of this run.
    Scenario(usize),
    /// The user has gone to this entry of the browser's history.
    Travel(f64),
}

pub struct Sharing {
    pub browser: Browser,
    /// What was last put on the clipboard.
    copied: String,
    embeds_full: bool,
    shares_lesson: bool,
    history: history::History,
}

impl Sharing {
    pub fn new(browser: Browser) -> Self {
        Self {
            browser,
            copied: String::new(),
            embeds_full: false,
            shares_lesson: false,
            history: Default::default(),
        }
    }
}

impl App {
    pub fn share(&mut self, share: Share, send: Callback<Action>) -> Result<(), Message> {
        let browser = &self.sharing.browser;
        let title = self.scenarios.first().map_or("", |scenario| &scenario.title);
        let name = visible(if title.is_empty() { "splitscope" } else { title }.as_bytes(), 60);
        let save = |suffix: &str, before: String, after: &'static str| {
            let (name, send) = ([&name, suffix].concat(), send.clone());
            Closure::once_into_js(move |made: Option<Vec<u8>>| match made {
                Some(made) => {
                    dom::download(&name, &[before.as_bytes(), &made, after.as_bytes()].concat())
                }
                None => send.emit(Action::Problem(Some(message!("share.not-made", name = name)))),
            })
        };
        match share {
            Share::Copy(field, text) if browser.copy(field) => self.sharing.copied = text,
            Share::Copy(..) => return Err(message!("share.not-copied")),
            Share::Compact(on) => self.sharing.embeds_full = !on,
            Share::WholeLesson(on) => self.sharing.shares_lesson = on,
            Share::Picture { tells_step, is_png } => {
                let options = bytes::options(&Ui::new(self, send.clone()), 0);
                let svg = picture::figure(title, &self.screens, &options, tells_step);
                if is_png {
                    browser.png(&svg, save(".png", String::new(), ""));
                } else {
                    dom::download(&[&name, ".svg"].concat(), svg.as_bytes());
                }
            }
            Share::Page => {
                let start = format!(
                    "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\">\
                     <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
                     <title>{}</title><split-scope page link=\"{}\"></split-scope><script>",
                    svg::escape(&name),
                    svg::escape(&self.link().fragment()?)
                );
                browser.source(save(".html", start, "</script>\n"));
            }
            Share::Scenario(run) => {
                let scenario = self.scenarios.get(run).ok_or(message!("session.nothing-loaded"))?;
                dom::download(&[&name, ".json"].concat(), scenario.to_json()?.to_text().as_bytes());
            }
            Share::Travel(entry) => self.travel(entry),
        }
        Ok(())
    }

    /// To this step, or to the start of the lesson.
    fn link(&self) -> Link {
        let lang = ("lang", self.settings.lang.code().to_owned());
        match self.course.as_ref().filter(|_| self.sharing.shares_lesson) {
            Some(course) => {
                Link { settings: vec![("lesson", course.name()), lang], runs: Vec::new() }
            }
            None => Link {
                settings: vec![lang, ("at", self.place().to_string())],
                runs: self.scenarios.clone(),
            },
        }
    }
}

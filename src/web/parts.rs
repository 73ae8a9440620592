//! A release comes in parts, so that the first screen waits only for what it needs: the script,
//! one language, and later the [extras](crate::extras). Actions wait here until their part is in.

use super::app::{Action, App, Input};
use super::dom;
use super::editor::{Edit, Shelf};
use super::share::Share;
use crate::hadoop::io::compress::Codec;
use crate::i18n::Lang;
use crate::i18n::Message;
use crate::scenario::Scenario;
use crate::scenario::keys::{Format, Key};
use crate::session::Request;
use wasm_bindgen::prelude::*;
use yew::Context;

const EXTRAS: &str = "extras";

/// Adds to a language's catalogue, on the page or in its worker.
#[wasm_bindgen]
pub fn learn(lang: &str, catalogue: String) {
    Lang::of_tag(lang).learn(catalogue.leak());
}

fn runs_on_extras(scenario: &Scenario) -> bool {
    let format = scenario.get(Key::InputFormat).and_then(Format::named);
    let is_compressed = scenario.files.iter().any(|file| Codec::for_path(&file.path) != Ok(None));
    is_compressed
        || matches!(format, Some(Format::CombineText | Format::NLine | Format::KeyValueText))
}

impl App {
    pub fn has_words(&self) -> bool {
        self.sharing.browser.has(self.settings.lang.code())
    }

    fn needs_extras(&self, action: &Action) -> bool {
        match action {
            Action::Call(action, _) => self.needs_extras(action),
            Action::Open(scenarios, _) => {
                scenarios.len() > 1 || scenarios.iter().any(runs_on_extras)
            }
            Action::Editor(Edit::Resume(_)) => self.editor.has_work(),
            Action::Share(Share::Travel(_)) => false,
            Action::Edit(..)
            | Action::Change(..)
            | Action::Editor(_)
            | Action::Compare
            | Action::Lesson(_)
            | Action::Share(_) => true,
            Action::Panel(Some(_)) | Action::Ask(Request::Inspect { .. } | Request::Parts(_)) => {
                true
            }
            Action::Attribute(name, Some(_)) if name == "page" => Shelf::has_any(),
            Action::Attribute(name, _) => name == "lesson",
            _ => false,
        }
    }

    fn missing_part(&self, action: &Action) -> Option<&'static str> {
        let lang = match action {
            // Until something is opened, the language may be set several times.
            Action::Attribute(name, tag) if name == "lang" && !self.scenarios.is_empty() => {
                Some(dom::language(tag.as_deref()))
            }
            Action::Attribute(name, _) if name != "lesson" => None,
            Action::Share(Share::Travel(_)) => None,
            _ => Some(self.settings.lang),
        };
        let mut needed =
            lang.map(Lang::code).into_iter().chain(self.needs_extras(action).then_some(EXTRAS));
        needed.find(|part| !self.sharing.browser.has(part))
    }

    /// Takes the waiting actions in order, as far as their parts are in. Gives whether to redraw.
    pub fn take_waiting(&mut self, ctx: &Context<Self>) -> bool {
        let mut redraws = false;
        while let Some(action) = self.waiting.pop_front() {
            if let Some(part) = self.missing_part(&action) {
                self.waiting.push_front(action);
                let arrived = ctx.link().callback(Input::Part);
                self.sharing
                    .browser
                    .fetch(part, Closure::once_into_js(move |is_in: bool| arrived.emit(is_in)));
                break;
            }
            redraws |= self.take(ctx, action);
        }
        redraws
    }

    /// What was on screen stays, and the next try fetches the part again.
    pub fn give_up_waiting(&mut self, why: Message) {
        for action in self.waiting.drain(..) {
            if let Action::Call(_, caller) = action {
                caller.reject(&why, self.settings.lang);
            }
        }
        self.problem = Some(why);
    }
}

//! What `<split-scope>` can be asked; docs/embedding.md is its manual.

use super::app::{Action, App, Props};
use super::editor::Edit;
use super::share::{Browser, Share};
use super::worker::to_js;
use crate::i18n::Lang;
use crate::i18n::{Message, Value};
use crate::scenario::json::Json;
use crate::scenario::link::Link;
use crate::scenario::read::Place as Field;
use crate::scenario::{Scenario, limits};
use crate::session::Request;
use crate::timeline::navigation::{Move, StepSize};
use crate::timeline::position::{Phase, Place};
use crate::view::trace::value_json;
use crate::view::viewer::RunView;
use js_sys::{Function, Promise, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};
use yew::{AppHandle, Renderer};

#[wasm_bindgen]
pub fn styles() -> String {
    include_str!(concat!(env!("OUT_DIR"), "/style")).to_owned()
}

/// What a call to an element that is not in the document is rejected with.
#[wasm_bindgen]
pub fn absent(lang: &str) -> JsValue {
    error(&message!("element.removed"), Lang::of_tag(lang))
}

/// One element's application. Freeing it ends its worker.
#[wasm_bindgen]
pub struct Scope(Option<AppHandle<App>>);

#[wasm_bindgen]
impl Scope {
    #[wasm_bindgen(constructor)]
    pub fn new(
        host: HtmlElement,
        root: Element,
        spawn: Function,
        moved: Function,
        browser: Browser,
    ) -> Self {
        Self(Some(
            Renderer::<App>::with_root_and_props(root, Props { host, spawn, moved, browser })
                .render(),
        ))
    }

    pub fn set(&self, name: String, value: Option<String>) {
        self.send(Action::Attribute(name, value));
    }

    pub fn resized(&self) {
        self.send(Action::Redraw);
    }

    /// Opens a scenario's text, or else the saved work or the first example, at the place of `at`.
    pub fn open(&self, json: Option<Vec<u8>>) -> Promise {
        let Some(json) = json else { return self.call(Ok(Edit::Resume(None).into())) };
        self.call(Scenario::parse(&json).map(|scenario| Action::Open(vec![scenario], None)))
    }

    /// What a link sets, with `packed` if it holds a scenario. A damaged one is refused on screen.
    pub fn settings(&self, link: &str) -> JsValue {
        match Link::parse(link) {
            Ok(Link { settings, runs }) => {
                let settings = settings.into_iter().map(|(name, value)| (name, Json::Text(value)));
                let packed = (!runs.is_empty()).then_some(("packed", Json::Bool(true)));
                to_js(&Json::object(settings.chain(packed)))
            }
            Err(refusal) => {
                self.send(Action::Problem(Some(refusal)));
                JsValue::UNDEFINED
            }
        }
    }

    pub fn unpack(&self, link: &str) -> Promise {
        self.call(Link::parse(link).map(|link| Action::Open(link.runs, None)))
    }

    pub fn travel(&self, entry: f64) {
        self.send(Action::Share(Share::Travel(entry)));
    }

    /// Without a reason, it was not tried: a link must not make the page ask another site.
    pub fn unreachable(&self, url: &str, reason: Option<String>) {
        self.send(Action::Problem(Some(match reason {
            Some(reason) => message!("element.unreachable", url = url, reason = reason),
            None => message!("link.elsewhere", url = url),
        })));
    }

    pub fn load(&self, scenario: JsValue) -> Promise {
        let scenario = match scenario.as_string() {
            Some(text) => Scenario::parse(text.as_bytes()),
            None => from_js(scenario).and_then(|json| Scenario::from_json(&json)),
        };
        self.call(scenario.map(|scenario| Action::Open(vec![scenario], Some(Place::default()))))
    }

    pub fn report(&self) -> Promise {
        self.call(Ok(Action::Report))
    }

    pub fn step(&self, size: JsValue, count: JsValue) -> Promise {
        let name = size.as_string().unwrap_or_default();
        let size = StepSize::ALL
            .into_iter()
            .find(|size| size.name() == name)
            .ok_or(message!("element.size", size = name));
        let count =
            count.as_f64().filter(|count| count.trunc() == *count).ok_or(message!("element.count"));
        self.call(
            size.and_then(|size| Ok(Action::Ask(Request::Go(Move::Step(size, count? as i64))))),
        )
    }

    pub fn seek(&self, place: JsValue) -> Promise {
        let by_numbers = || {
            let json = from_js(place.clone())?;
            let number = |name| {
                Field { name: "seek".into(), json: &json }
                    .required(name)?
                    .number(0, limits::FILE_BYTES)
            };
            Ok(Place::record(number("task")?.try_into().unwrap_or(usize::MAX), number("record")?))
        };
        let place = place.as_string().map_or_else(by_numbers, |text| text.parse());
        self.call(place.map(|place| Action::Ask(Request::Go(Move::To(place)))))
    }

    fn call(&self, action: Result<Action, Message>) -> Promise {
        let mut action = Some(action.unwrap_or_else(|refusal| Action::Problem(Some(refusal))));
        Promise::new(&mut |resolve, reject| {
            action.take().into_iter().for_each(|action| {
                self.send(Action::Call(
                    action.into(),
                    Caller { resolve: resolve.clone(), reject: reject.clone() },
                ))
            });
        })
    }

    fn send(&self, action: Action) {
        if let Some(app) = &self.0 {
            app.send_message(action);
        }
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(AppHandle::destroy);
    }
}

/// By way of JSON's own rules, which leave out `undefined` and refuse a cycle.
fn from_js(value: JsValue) -> Result<Json, Message> {
    let text = js_sys::JSON::stringify(&value).ok().and_then(|text| text.as_string());
    Json::parse(text.ok_or(message!("refusal.not-a-scenario"))?.as_bytes())
}

/// A script that waits for a promise.
#[derive(Clone)]
pub struct Caller {
    resolve: Function,
    reject: Function,
}

impl Caller {
    pub fn resolve(&self, value: &JsValue) {
        let _ = self.resolve.call1(&JsValue::NULL, value);
    }

    pub fn reject(&self, refusal: &Message, lang: Lang) {
        let _ = self.reject.call1(&JsValue::NULL, &error(refusal, lang));
    }
}

fn error(refusal: &Message, lang: Lang) -> JsValue {
    let error = js_sys::Error::new(&lang.text(refusal));
    let _ = Reflect::set(&error, &"code".into(), &refusal.id.as_ref().into());
    error.into()
}

/// The element's `position`.
pub fn position(screen: &RunView, lang: Lang) -> JsValue {
    let view = &screen.view;
    let sentences: Vec<String> = screen.narration().into_iter().map(|it| lang.text(it)).collect();
    let number = |number: Option<u64>| number.map_or(Json::Null, Json::from);
    let (phase, reducer) = match view.position.phase {
        Phase::Submit => ("submit", None),
        Phase::Map(_) => ("map", None),
        Phase::Reduce(task) => ("reduce", Some(task as u64)),
        Phase::End => ("end", None),
    };
    let current = view.current_record();
    // NullWritable is the only key that is shown by its name.
    let key = current.map(|row| &row.key).filter(|key| !matches!(key, Value::Text(_)));
    to_js(&Json::object([
        ("phase", phase.into()),
        ("task", number(view.task().map(|task| task as u64))),
        ("reducer", number(reducer)),
        (
            "record",
            number(view.task().and(view.place.record).filter(|&record| record < view.delivered)),
        ),
        ("key", key.map_or(Json::Null, value_json)),
        ("value", current.map_or(Json::Null, |row| Json::bytes(&row.value.head))),
        ("place", Json::Text(view.place.to_string())),
        ("site", (*view.step.id).into()),
        ("narration", Json::Text(sentences.join(" "))),
    ]))
}

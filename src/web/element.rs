//! What `<split-scope>` can be asked; docs/embedding.md is its manual.

use super::app::{App, Props};
use super::dom::Runtime;
use super::script::{Call, CallQueue, error};
use js_sys::Promise;
use splitscope::i18n::{Lang, Message};
use splitscope::scenario::json::Node;
use splitscope::scenario::{Scenario, limits};
use splitscope::timeline::navigation::{Move, StepSize};
use splitscope::timeline::position::Place;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::{Element, HtmlElement};
use yew::{AppHandle, Renderer};

#[wasm_bindgen]
pub fn styles() -> String {
    macro_rules! sheets {
        ($($name:literal),*) => { concat!($(include_str!(concat!("../../www/style/", $name, ".css"))),*) };
    }
    // Of two rules of equal weight, the later one wins.
    sheets!(
        "picture",
        "shuffle-picture",
        "base",
        "theme",
        "frame",
        "stage",
        "panes",
        "results",
        "narrow",
        "code",
        "program",
        "footer",
        "lesson",
        "editor"
    )
    .to_owned()
}

/// The error for a call to an element that is not in the document.
#[wasm_bindgen]
pub fn removed(lang: &str) -> JsValue {
    error(&message!("element.removed"), Lang::of_tag(lang))
}

/// One element's application. Freeing it ends its worker.
#[wasm_bindgen]
pub struct Scope {
    app: Option<AppHandle<App>>,
    host: HtmlElement,
    calls: CallQueue,
}

#[wasm_bindgen]
impl Scope {
    /// Draws into `root`, and opens what the attributes of `host` name.
    #[wasm_bindgen(constructor)]
    pub fn new(host: HtmlElement, root: Element, runtime: Runtime) -> Self {
        let calls = CallQueue::starting();
        let props = Props { host: host.clone(), runtime, calls: calls.clone() };
        Self { app: Some(Renderer::with_root_and_props(root, props).render()), host, calls }
    }

    #[wasm_bindgen(js_name = attributeChanged)]
    pub fn attribute_changed(&self, name: String) {
        self.calls.notify(Call::AttributeChanged(name));
    }

    pub fn load(&self, scenario: JsValue) -> Promise {
        let text = scenario.as_string().map_or_else(|| json_text(&scenario), Ok);
        self.call(text.and_then(|text| Scenario::parse(text.as_bytes())).map(Call::Load))
    }

    pub fn report(&self) -> Promise {
        self.call(Ok(Call::Report))
    }

    pub fn step(&self, size: JsValue, count: JsValue) -> Promise {
        let name = size.as_string().unwrap_or_default();
        let size = StepSize::ALL.into_iter().find(|size| size.name() == name);
        let count = count.as_f64().filter(|count| count.trunc() == *count);
        self.call(match (size, count) {
            (None, _) => Err(message!("element.size", size = name)),
            (_, None) => Err(message!("element.count")),
            (Some(size), Some(count)) => Ok(Call::Go(Move::Step(size, count as i64))),
        })
    }

    pub fn seek(&self, place: JsValue) -> Promise {
        let by_numbers = || {
            // The wrapping makes a refusal name `seek.task`.
            let text = format!(r#"{{"seek": {}}}"#, json_text(&place)?);
            let fields = Node::root(text.as_bytes())?.object()?.required("seek")?.object()?;
            let number = |name| fields.required(name)?.number(0, limits::FILE_BYTES);
            Ok(Place::record(number("task")?.try_into().unwrap_or(usize::MAX), number("record")?))
        };
        let place = place.as_string().map_or_else(by_numbers, |text| text.parse());
        self.call(place.map(|place| Call::Go(Move::To(place))))
    }

    fn call(&self, call: Result<Call, Message>) -> Promise {
        let (answer, lang) = (self.calls.ask(call.unwrap_or_else(Call::Refused)), self.host.lang());
        future_to_promise(async move { answer.await.unwrap_or_else(|_| Err(removed(&lang))) })
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        self.app.take().into_iter().for_each(AppHandle::destroy);
    }
}

/// By JSON's own rules, which leave out `undefined` and refuse a cycle.
fn json_text(value: &JsValue) -> Result<String, Message> {
    let text = js_sys::JSON::stringify(value).ok().and_then(|text| text.as_string());
    text.ok_or(message!("refusal.not-a-scenario"))
}

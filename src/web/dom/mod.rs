//! What the page asks of the browser besides drawing.

mod hooks;
mod storage;

pub use hooks::{use_media, use_reveal, use_size};
pub use storage::BrowserStorage;

use js_sys::{Array, Function, Promise, Reflect, Uint8Array};
use splitscope::i18n::Lang;
use wasm_bindgen::prelude::*;
use web_sys::{
    Blob, BlobPropertyBag, Document, Element, Event, HtmlAnchorElement, HtmlElement, MouseEvent,
    Url, Window,
};

#[wasm_bindgen]
extern "C" {
    /// What www/splitscope.js does for the application.
    #[derive(Clone, PartialEq)]
    pub type Runtime;

    #[wasm_bindgen(method, getter)]
    pub fn spawn(this: &Runtime) -> Function;
    /// The address of splitscope.js, unless it is a part of the page or of a bundle.
    #[wasm_bindgen(method, getter)]
    pub fn script(this: &Runtime) -> Option<String>;
    /// The text of one script that holds the whole application.
    #[wasm_bindgen(method)]
    pub fn source(this: &Runtime) -> String;
    /// Resolves with the picture's bytes.
    #[wasm_bindgen(method)]
    pub fn png(this: &Runtime, svg: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn moved(this: &Runtime, position: &JsValue);
}

pub fn window() -> Window {
    web_sys::window().unwrap_throw()
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

pub fn browser_language() -> Lang {
    Lang::of_tag(&window().navigator().language().unwrap_or_default())
}

/// The page's address, and its fragment without the `#`.
pub fn address() -> (String, String) {
    let href = window().location().href().unwrap_or_default();
    let (site, fragment) = href.split_once('#').unwrap_or((&href, ""));
    (site.to_owned(), fragment.to_owned())
}

pub fn absolute_url(url: &str) -> Option<Url> {
    Url::new_with_base(url, &document().base_uri().ok()??).ok()
}

pub fn target(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}

/// Whether the event's target is, or is inside, an element that matches the selector.
pub fn is_within(event: &Event, selector: &str) -> bool {
    target(event).is_some_and(|target| target.closest(selector).is_ok_and(|found| found.is_some()))
}

/// The value of the input, select or text area that an event comes from.
pub fn value(event: &Event) -> String {
    let value = event.target().and_then(|target| Reflect::get(&target, &"value".into()).ok());
    value.and_then(|value| value.as_string()).unwrap_or_default()
}

pub fn find(within: &Element, selector: &str) -> Option<HtmlElement> {
    within.query_selector(selector).ok()?.map(JsCast::unchecked_into)
}

pub fn find_all(within: &Element, selector: &str) -> Vec<HtmlElement> {
    let found = within.query_selector_all(selector).map(|found| Array::from(&found));
    found.unwrap_or_default().into_iter().map(JsCast::unchecked_into).collect()
}

/// Does not scroll, because that would move a host's page.
pub fn focus(element: &HtmlElement) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.focus_with_options(&options);
}

/// A host's policy may forbid the style attribute, but not this.
pub fn set_pixels(element: &HtmlElement, property: &str, pixels: f64) {
    let _ = element.style().set_property(property, &format!("{pixels}px"));
}

/// How far across the element the pointer is: 0 at its left edge and 1 at its right.
pub fn fraction_across(event: &MouseEvent, element: &Element) -> f64 {
    let bounds = element.get_bounding_client_rect();
    (f64::from(event.client_x()) - bounds.left()) / bounds.width()
}

pub fn to_js(json: &serde_json::Value) -> JsValue {
    use serde::Serialize;
    json.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or_default()
}

pub fn download(name: &str, bytes: &[u8]) {
    let offer = || {
        // Without a type, a browser guesses one and adds its suffix to the name.
        let kind = BlobPropertyBag::new();
        kind.set_type("application/octet-stream");
        let parts = Array::of1(&Uint8Array::from(bytes));
        let blob = Blob::new_with_u8_array_sequence_and_options(&parts, &kind)?;
        let url = Url::create_object_url_with_blob(&blob)?;
        let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        link.set_href(&url);
        link.set_download(name);
        link.click();
        Url::revoke_object_url(&url)
    };
    offer().unwrap_throw();
}

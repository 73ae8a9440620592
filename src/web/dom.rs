//! What the page does to the browser besides drawing.

use crate::i18n::Lang;
use gloo_events::EventListener;
use js_sys::{Array, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{
    Blob, BlobPropertyBag, Document, Element, Event, HtmlAnchorElement, HtmlElement, MouseEvent,
    Url,
};
use yew::{Callback, NodeRef};

/// The page's ordinary font size, at which a unit of the picture is a pixel.
const FONT_PX: f64 = 14.0;

pub fn document() -> Document {
    web_sys::window().and_then(|window| window.document()).unwrap_throw()
}

/// That of a tag, or else the browser's.
pub fn language(tag: Option<&str>) -> Lang {
    let browser = web_sys::window().and_then(|window| window.navigator().language());
    Lang::of_tag(tag.or(browser.as_deref()).unwrap_or_default())
}

pub fn tab_store() -> Option<web_sys::Storage> {
    web_sys::window()?.session_storage().ok()?
}

/// Keeps a choice for a reload. Without one, it gives the one that was kept.
pub fn for_this_tab(name: &str, choice: Option<&str>) -> Option<String> {
    let (store, key) = (tab_store()?, ["splitscope.", name].concat());
    choice.map(|choice| store.set_item(&key, choice));
    store.get_item(&key).ok()?
}

pub fn prefers_dark() -> bool {
    let query = web_sys::window()
        .and_then(|window| window.match_media("(prefers-color-scheme: dark)").ok()?);
    query.is_some_and(|query| query.matches())
}

/// Of the input, select or text area that an event comes from.
pub fn value(event: &Event) -> String {
    event.target().and_then(|target| value_of(&target)).unwrap_or_default()
}

pub fn value_of(control: &JsValue) -> Option<String> {
    Reflect::get(control, &"value".into()).ok()?.as_string()
}

/// How far across the nearest `selector` the pointer is, from 0 to 1.
pub fn fraction_across(event: &MouseEvent, selector: &str) -> Option<f64> {
    let bounds = event
        .target()?
        .unchecked_into::<Element>()
        .closest(selector)
        .ok()??
        .get_bounding_client_rect();
    Some((f64::from(event.client_x()) - bounds.left()) / bounds.width())
}

/// In its own units, which grow with the font: `.em` is a probe that is 100 em wide.
pub fn picture_width(root: &Element) -> Option<u32> {
    let width = |selector| Some(f64::from(root.query_selector(selector).ok()??.client_width()));
    Some((width(".tape")? * FONT_PX * 100.0 / width(".em")?.max(1.0)) as u32)
        .filter(|&width| width > 0)
}

/// Scrolls each list to its current row. `scrollIntoView` would scroll the host's page too.
pub fn reveal_current(root: &Element) {
    let Ok(lists) = root.query_selector_all(".scroll") else { return };
    for list in (0..lists.length())
        .filter_map(|index| lists.get(index))
        .map(JsCast::unchecked_into::<HtmlElement>)
    {
        let rows = list.query_selector_all(".current, .latest").ok();
        let Some(row) = rows.and_then(|rows| rows.get(rows.length().checked_sub(1)?)) else {
            continue;
        };
        let (outer, inner) = (
            list.get_bounding_client_rect(),
            row.unchecked_into::<Element>().get_bounding_client_rect(),
        );
        // A little of what follows stays in sight, and above there is a table's sticky head.
        let margin = inner.height().min((outer.height() - inner.height()) / 2.0).max(0.0);
        let by = (inner.bottom() + margin - outer.bottom()).max(0.0)
            + (inner.top() - margin - outer.top()).min(0.0);
        list.set_scroll_top(list.scroll_top() + by as i32);
    }
}

/// As the whole page, the element sets its language, and keeps the focus so that keys work.
pub fn own_page(root: &HtmlElement, lang: Lang) {
    let document = document();
    // Setting it again would restyle the whole page.
    let is_other =
        |html: &Element| html.get_attribute("lang").as_deref() != Some(language_tag(lang));
    if let Some(html) = document.document_element().filter(is_other) {
        let _ = html.set_attribute("lang", language_tag(lang));
    }
    let is_framed = web_sys::window()
        .is_some_and(|window| window.top().ok().flatten().as_ref() != Some(&window));
    if !is_framed && document.active_element() == document.body().map(Element::from) {
        let _ = root.focus();
    }
}

pub fn language_tag(lang: Lang) -> &'static str {
    ["en", "zh-CN"][lang as usize]
}

/// While the listener is kept, `left` is told when the user leaves the full screen.
pub fn fill_screen(root: &NodeRef, on: bool, left: Callback<()>) -> Option<EventListener> {
    let root = root.cast::<Element>()?;
    let is_full = || document().fullscreen_element().is_some();
    if !on {
        is_full().then(|| document().exit_fullscreen());
        return None;
    }
    // Where the browser refuses, present mode still has its large type.
    document().fullscreen_enabled().then(|| root.request_fullscreen());
    Some(EventListener::new(&root, "fullscreenchange", move |_| {
        (!is_full()).then(|| left.emit(()));
    }))
}

pub fn download(name: &str, bytes: &[u8]) {
    let offer = || {
        // Without a type, a browser guesses one and adds its suffix to the name.
        let kind = BlobPropertyBag::new();
        kind.set_type("application/octet-stream");
        let parts = Array::of1(&Uint8Array::from(bytes));
        let url = Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence_and_options(
            &parts, &kind,
        )?)?;
        let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        link.set_href(&url);
        link.set_download(name);
        link.click();
        Url::revoke_object_url(&url)
    };
    offer().unwrap_throw();
}

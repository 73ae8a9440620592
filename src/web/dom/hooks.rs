//! Hooks that watch the browser.

use super::{find_all, window};
use gloo_events::EventListener;
use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver, ResizeObserverEntry};
use yew::prelude::*;

#[hook]
pub fn use_media(query: &'static str) -> bool {
    let list = use_memo(query, |query| window().match_media(query).ok().flatten());
    let redraw = use_force_update();
    let watched = list.clone();
    use_effect_with(query, move |_| {
        let listen = |list| EventListener::new(list, "change", move |_| redraw.force_update());
        let listener = watched.as_deref().map(listen);
        move || drop(listener)
    });
    (*list).as_ref().is_some_and(|list| list.matches())
}

/// In CSS pixels, before any transform of the host's.
#[derive(Clone, Copy, PartialEq)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

/// Reports an element's size at once and whenever it changes, until it is dropped.
struct SizeObserver {
    observer: ResizeObserver,
    _callback: Closure<dyn Fn(Array)>,
}

impl SizeObserver {
    fn new(node: &NodeRef, resized: impl Fn(Size) + 'static) -> Option<Self> {
        let callback = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
            let area = entries.at(-1).unchecked_into::<ResizeObserverEntry>().content_rect();
            resized(Size { width: area.width(), height: area.height() });
        });
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok()?;
        observer.observe(&node.cast::<Element>()?);
        Some(Self { observer, _callback: callback })
    }
}

impl Drop for SizeObserver {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// None until the element has been laid out.
#[hook]
pub fn use_size(node: &NodeRef) -> Option<Size> {
    let size = use_state_eq(|| None);
    let setter = size.setter();
    use_effect_with(node.clone(), move |node| {
        let observer = SizeObserver::new(node, move |size| setter.set(Some(size)));
        move || drop(observer)
    });
    size.filter(|size| size.width > 0.0 && size.height > 0.0)
}

/// Keeps a list scrolled to its current row, whenever `subject` or the list's size changes.
#[hook]
pub fn use_reveal<T: PartialEq + 'static>(list: &NodeRef, subject: T) {
    use_effect_with(list.clone(), |list| {
        let resized = list.clone();
        let observer = SizeObserver::new(list, move |_| reveal(&resized));
        move || drop(observer)
    });
    use_effect_with((list.clone(), subject), |(list, _)| reveal(list));
}

/// Shows the last `.current` or `.latest` row, and as many `.mentioned` ones as fit with it.
/// `scrollIntoView` would scroll the host's page too.
fn reveal(list: &NodeRef) {
    let Some(list) = list.cast::<Element>() else { return };
    let Some(row) = find_all(&list, ".current, .latest").pop() else { return };
    let (outer, row) = (list.get_bounding_client_rect(), row.get_bounding_client_rect());
    // A table's head stays at the top, over the rows.
    let head =
        super::find(&list, "th").map_or(0.0, |head| head.get_bounding_client_rect().height());
    let room = outer.height() - head;
    let (mut top, mut bottom) = (row.top(), row.bottom());
    for other in find_all(&list, ".mentioned").iter().map(|it| it.get_bounding_client_rect()) {
        if bottom.max(other.bottom()) - top.min(other.top()) <= room {
            (top, bottom) = (top.min(other.top()), bottom.max(other.bottom()));
        }
    }
    // Some of what comes before and after stays in sight too.
    let margin = (2.0 * row.height()).min((room - (bottom - top)) / 2.0).max(0.0);
    let down = (bottom + margin - outer.bottom()).max(0.0);
    let by = down.min(top - margin - (outer.top() + head));
    // A slide show scales the element, but not its scroll offsets.
    let scale = f64::from(list.client_height()) / outer.height().max(1.0);
    list.set_scroll_top(list.scroll_top() + (by * scale).round() as i32);
}

//! A button that opens a list of further controls.

use crate::dom;
use gloo_events::EventListener;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub class: Classes,
    pub label: AttrValue,
    /// Says what the menu holds, where the label does not.
    #[prop_or_default]
    pub title: Option<AttrValue>,
    /// Drawn only while the menu is open. A button closes it, unless it is inside `.stays`.
    pub children: Html,
}

#[component]
pub fn Menu(Props { class, label, title, children }: &Props) -> Html {
    let (is_open, node) = (use_state_eq(|| false), use_node_ref());
    let close = {
        let is_open = is_open.setter();
        Callback::from(move |()| is_open.set(false))
    };
    let (outside, menu) = (close.clone(), node.clone());
    use_effect_with(*is_open, move |&is_open| {
        let listeners = menu.cast::<Element>().filter(|_| is_open).map(|menu| {
            dom::find(&menu, ".popup input[type=text]").iter().for_each(dom::focus);
            // A move of the focus inside a shadow root is not seen from outside it.
            let targets: [(web_sys::EventTarget, _); 2] =
                [(dom::window().into(), "pointerdown"), (menu.get_root_node().into(), "focusin")];
            targets.map(|(target, kind)| {
                let (outside, menu) = (outside.clone(), menu.clone());
                EventListener::new(&target, kind, move |event| {
                    if !event.composed_path().includes(&menu, 0) {
                        outside.emit(());
                    }
                })
            })
        });
        move || drop(listeners)
    });

    let toggle = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    let onclick = {
        let close = close.clone();
        move |event: MouseEvent| {
            if dom::is_within(&event, "button") && !dom::is_within(&event, ".stays") {
                close.emit(());
            }
        }
    };
    let onchange =
        close.filter_reform(|event: Event| dom::is_within(&event, "[type=file]").then_some(()));
    let onchange = move |event| _ = onchange.emit(event);
    let onkeydown = is_open.then(|| {
        let (close, node) = (close.clone(), node.clone());
        Callback::from(move |event| {
            node.cast().into_iter().for_each(|menu| handle_key(&event, &menu, &close))
        })
    });
    html! {
        <div class={classes!("menu", class.clone())} ref={node} {onkeydown}>
            <button type="button" aria-expanded={is_open.to_string()} aria-label={title} {title} onclick={toggle}>
                {label}
            </button>
            if *is_open {
                <div class="popup" tabindex="-1" {onclick} {onchange} onsubmit={close.reform(drop)}>{children.clone()}</div>
            }
        </div>
    }
}

/// While the menu is open, the arrows move in it and do not step.
fn handle_key(event: &KeyboardEvent, menu: &Element, close: &Callback<()>) {
    let controls: Vec<HtmlElement> = dom::find_all(menu, "button, input:not([hidden]), select");
    let focused =
        controls.iter().position(|control| control.matches(":focus") == Ok(true)).unwrap_or(0);
    let next = match &*event.key() {
        "Escape" => {
            close.emit(());
            0
        }
        _ if dom::is_within(event, "select") => return event.stop_propagation(),
        "ArrowDown" => (focused + 1) % controls.len(),
        "ArrowUp" => (focused + controls.len() - 1) % controls.len(),
        " " => return event.stop_propagation(),
        _ => return,
    };
    let _ = controls[next].focus();
    event.prevent_default();
    event.stop_propagation();
}

//! Small components that several parts of the page use.

mod menu;
mod text;

pub use menu::Menu;
pub use text::{Rich, Shortened, breakable};

use super::dom::{self, use_reveal};
use super::state::{Command, use_actions, use_lang};
use splitscope::timeline::position::Place;
use yew::prelude::*;

/// Ignores the second click of a double click, for a button that the first click has replaced.
pub fn single_click(onclick: Callback<MouseEvent>) -> Callback<MouseEvent> {
    Callback::from(move |event: MouseEvent| {
        if event.detail() <= 1 {
            onclick.emit(event);
        }
    })
}

#[derive(PartialEq, Properties)]
pub struct IconButtonProps {
    #[prop_or_default]
    pub class: Classes,
    pub icon: AttrValue,
    /// Says what the button does.
    pub title: AttrValue,
    pub onclick: Callback<MouseEvent>,
}

#[component]
pub fn IconButton(IconButtonProps { class, icon, title, onclick }: &IconButtonProps) -> Html {
    html! { <button type="button" class={class.clone()} aria-label={title} {title} {onclick}>{icon}</button> }
}

#[derive(PartialEq, Properties)]
pub struct ToggleProps {
    #[prop_or_default]
    pub class: Classes,
    pub is_on: bool,
    pub onclick: Callback<MouseEvent>,
    pub children: Html,
}

#[component]
pub fn Toggle(ToggleProps { class, is_on, onclick, children }: &ToggleProps) -> Html {
    html! { <button type="button" class={class.clone()} aria-pressed={is_on.to_string()} {onclick}>{children.clone()}</button> }
}

#[component]
pub fn Checkbox(ToggleProps { class, is_on, onclick, children }: &ToggleProps) -> Html {
    html! {
        <label class={classes!("check", class.clone())}>
            <input type="checkbox" checked={*is_on} {onclick} />
            <span>{children.clone()}</span>
        </label>
    }
}

#[derive(PartialEq, Properties)]
pub struct SelectProps {
    #[prop_or_default]
    pub class: Classes,
    pub title: AttrValue,
    pub options: Vec<String>,
    pub chosen: usize,
    /// Is given the index of an option.
    pub choose: Callback<usize>,
}

#[component]
pub fn Select(SelectProps { class, title, options, chosen, choose }: &SelectProps) -> Html {
    let node = use_node_ref();
    // A browser ignores the `selected` attribute once the user has picked an option.
    let (select, index) = (node.clone(), *chosen);
    use_effect(move || {
        select
            .cast::<web_sys::HtmlSelectElement>()
            .inspect(|it| it.set_selected_index(index as i32));
    });
    let onchange = choose.reform(|event: Event| dom::value(&event).parse().unwrap_or_default());
    html! {
        <select ref={node} class={class.clone()} aria-label={title} {title} {onchange}>
            for (index, label) in options.iter().enumerate() {
                <option value={index.to_string()} selected={index == *chosen}>{label}</option>
            }
        </select>
    }
}

#[derive(PartialEq, Properties)]
pub struct TableProps {
    /// Message ids.
    pub heads: Vec<&'static str>,
    pub children: Html,
}

#[component]
pub fn Table(TableProps { heads, children }: &TableProps) -> Html {
    let lang = use_lang();
    html! {
        <table>
            <thead><tr>{for heads.iter().map(|head| html! { <th>{lang.word(head)}</th> })}</tr></thead>
            <tbody>{children.clone()}</tbody>
        </table>
    }
}

#[derive(PartialEq, Properties)]
pub struct ScrollProps {
    pub label: AttrValue,
    /// It scrolls to its current row whenever the step changes, or the numbers that describe its rows.
    #[prop_or_default]
    pub follows: Option<(Place, Vec<usize>)>,
    pub children: Html,
}

#[component]
pub fn Scroll(ScrollProps { label, follows, children }: &ScrollProps) -> Html {
    let node = use_node_ref();
    use_reveal(&node, (label.clone(), follows.clone()));
    html! { <div class="scroll" ref={node} tabindex="0" role="group" aria-label={label}>{children.clone()}</div> }
}

#[derive(PartialEq, Properties)]
pub struct NoticeProps {
    pub class: Classes,
    pub dismiss: Callback<()>,
    pub children: Html,
}

#[component]
pub fn Notice(NoticeProps { class, dismiss, children }: &NoticeProps) -> Html {
    let lang = use_lang();
    html! {
        <div class={classes!("banner", class.clone())}>
            {children.clone()}
            <IconButton class="quiet" icon="✕" title={lang.word("ui.dismiss")} onclick={single_click(dismiss.reform(drop))} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct PanelFrameProps {
    pub class: Classes,
    pub title: AttrValue,
    /// Controls beside the title.
    #[prop_or_default]
    pub tools: Html,
    pub children: Html,
}

/// The card of a panel. It scrolls itself into sight when it opens below the fold.
#[component]
pub fn PanelFrame(PanelFrameProps { class, title, tools, children }: &PanelFrameProps) -> Html {
    let (lang, actions, node) = (use_lang(), use_actions(), use_node_ref());
    use_effect_with(node.clone(), |node| {
        let options = web_sys::ScrollIntoViewOptions::new();
        options.set_block(web_sys::ScrollLogicalPosition::Nearest);
        let header = node.cast().and_then(|panel| dom::find(&panel, "header"));
        header.inspect(|header| header.scroll_into_view_with_scroll_into_view_options(&options));
    });
    html! {
        <section class={classes!("card", "panel", class.clone())} ref={node}>
            <header>
                <h2>{title}</h2>
                {tools.clone()}
                <button type="button" class="close" onclick={actions.on(Command::Panel(None))}>{lang.word("ui.close")}</button>
            </header>
            <Scroll label={title}>{children.clone()}</Scroll>
        </section>
    }
}

//! The list of members that opens after a dot.

use crate::dom;
use crate::state::use_lang;
use splitscope::editor::code::typing::fitting;
use splitscope::java::completion::Completion;
use std::rc::Rc;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

#[derive(Clone, Default, PartialEq)]
pub struct Suggestions {
    /// The byte of the dot. None while the list is closed.
    pub dot: Option<usize>,
    /// What the user has typed after the dot.
    typed: String,
    members: Rc<[Completion]>,
    chosen: usize,
}

pub enum SuggestionAction {
    Typed(usize, String),
    /// The worker's answer for the dot at this byte.
    Members(usize, Vec<Completion>),
    Move(isize),
    Close,
}

impl Suggestions {
    pub fn shown(&self) -> Vec<&Completion> {
        fitting(&self.members, &self.typed)
    }

    pub fn chosen(&self) -> Option<&Completion> {
        self.shown().get(self.chosen).copied()
    }

    /// The id of the chosen option, for a screen reader.
    pub fn chosen_id(&self) -> Option<String> {
        self.chosen().map(|_| option_id(self.chosen))
    }
}

fn option_id(index: usize) -> String {
    format!("member-{index}")
}

impl Reducible for Suggestions {
    type Action = SuggestionAction;

    fn reduce(mut self: Rc<Self>, action: SuggestionAction) -> Rc<Self> {
        let state = Rc::make_mut(&mut self);
        match action {
            SuggestionAction::Typed(dot, typed) if state.dot == Some(dot) => {
                (state.typed, state.chosen) = (typed, 0);
            }
            SuggestionAction::Typed(dot, typed) => {
                *state = Self { dot: Some(dot), typed, ..Self::default() };
            }
            SuggestionAction::Members(dot, members) if state.dot == Some(dot) => {
                state.members = members.into();
            }
            SuggestionAction::Members(..) => {}
            SuggestionAction::Move(by) => {
                let count = state.shown().len().max(1) as isize;
                state.chosen = (state.chosen as isize + by).rem_euclid(count) as usize;
            }
            SuggestionAction::Close => *state = Self::default(),
        }
        self
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub suggestions: Suggestions,
    /// An element at the place of the dot.
    pub anchor: NodeRef,
    pub accept: Callback<Completion>,
}

#[component]
pub fn SuggestionList(Props { suggestions, anchor, accept }: &Props) -> Html {
    let (lang, node) = (use_lang(), use_node_ref());
    let (list, anchor) = (node.clone(), anchor.clone());
    use_effect(move || _ = place(&list, &anchor));
    let option = |(index, member): (usize, &Completion)| {
        let picked = member.clone();
        let onclick = accept.reform(move |_| picked.clone());
        html! {
            <div id={option_id(index)} role="option" aria-selected={(index == suggestions.chosen).to_string()} {onclick}>
                <span><b>{&member.name}</b>{member.parameters.as_ref().map(|it| format!("({it})"))}</span>
                <span class="soft">{&member.result}</span>
            </div>
        }
    };
    let shown = suggestions.shown();
    html! {
        if !shown.is_empty() {
            // The editor keeps the focus when an option is clicked.
            <div id="members" class="suggestions" ref={node} role="listbox" aria-label={lang.word("code.members")}
                onmousedown={|event: MouseEvent| event.prevent_default()}>
                {for shown.into_iter().enumerate().map(option)}
            </div>
        }
    }
}

/// Puts the list below the dot, or above it if there is more room, with the chosen option in sight.
fn place(list: &NodeRef, anchor: &NodeRef) -> Option<()> {
    let list: HtmlElement = list.cast()?;
    let (frame, dot) =
        (list.offset_parent()?, anchor.cast::<Element>()?.get_bounding_client_rect());
    let area = frame.get_bounding_client_rect();
    // A slide show scales the element.
    let scale = f64::from(frame.client_width()) / area.width().max(1.0);
    let (above, below) = (dot.top() - area.top(), area.bottom() - dot.bottom());
    dom::set_pixels(&list, "--room", above.max(below) * scale);
    let height = f64::from(list.offset_height());
    let is_below = below * scale >= height || below >= above;
    let top = if is_below { (above + dot.height()) * scale } else { above * scale - height };
    let last_left = f64::from(frame.client_width() - list.offset_width());
    dom::set_pixels(&list, "top", top);
    dom::set_pixels(&list, "left", ((dot.left() - area.left()) * scale).min(last_left).max(0.0));
    let chosen = dom::find(&list, "[aria-selected=true]")?;
    let lowest = chosen.offset_top() + chosen.offset_height() - list.client_height();
    list.set_scroll_top(list.scroll_top().max(lowest).min(chosen.offset_top()));
    Some(())
}

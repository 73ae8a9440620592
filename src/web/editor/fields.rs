//! The editor's text fields.

use crate::dom;
use crate::state::{Command, Workspace, use_actions, use_lang, use_store};
use crate::widgets::Rich;
use gloo_events::{EventListener, EventListenerOptions};
use splitscope::i18n::Message;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlTextAreaElement};
use yew::prelude::*;

/// Takes what was typed, and gives what is wrong with it.
pub type Apply = Callback<String, Option<Message>>;

/// What the user has typed, which may be wrong, or spelt otherwise than we would.
#[derive(Clone)]
struct Draft {
    /// The workspace's generation. After an undo, say, the draft no longer counts.
    generation: u64,
    text: String,
    mistake: Option<Message>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: Html,
    pub value: AttrValue,
    #[prop_or_default]
    pub placeholder: AttrValue,
    pub apply: Apply,
    /// Its changes are a part of the work, and so of the editor's own undo history.
    #[prop_or(true)]
    pub is_undoable: bool,
}

/// Each keystroke is applied. If the text is refused, the value from before the typing comes back,
/// so that no half-typed one stays.
#[component]
pub fn TextField(Props { label, value, placeholder, apply, is_undoable }: &Props) -> Html {
    let (lang, node, generation) =
        (use_lang(), use_node_ref(), use_store::<Workspace>().generation);
    let (state, before_typing) = (use_state(|| None::<Draft>), use_mut_ref(|| None));
    let travel = use_actions().callback(|it, forward| it.execute(Command::Travel(forward)));
    use_native_undo(&node, is_undoable.then_some(travel));
    let draft = (*state).clone().filter(|draft| draft.generation == generation);
    let mistake = draft.as_ref().and_then(|draft| draft.mistake.clone());

    let (apply, set_draft, is_first, current) =
        (apply.clone(), state.setter(), draft.is_none(), value.clone());
    let oninput = move |event: InputEvent| {
        if is_first {
            before_typing.replace(Some(current.to_string()));
        }
        let text = dom::value(&event);
        let mistake = apply.emit(text.clone());
        if let Some(earlier) = before_typing.borrow().clone().filter(|_| mistake.is_some()) {
            apply.emit(earlier);
        }
        set_draft.set(Some(Draft { generation, text, mistake }));
    };
    let onblur = mistake.is_none().then(|| Callback::from(move |_| state.set(None)));
    html! {
        <>
            <label class="labelled">
                <span class="label">{label.clone()}</span>
                <input ref={node} type="text" class={classes!(is_undoable.then_some("undoable"))} {placeholder}
                    value={draft.map_or(value.clone(), |draft| draft.text.into())} aria-invalid={mistake.is_some().then_some("true")}
                    spellcheck="false" autocapitalize="off" autocomplete="off" {oninput} {onblur} />
            </label>
            if let Some(mistake) = mistake {
                <p class="mistake" role="alert">{lang.html(&mistake)}</p>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct AreaProps {
    pub label: AttrValue,
    pub value: AttrValue,
    pub placeholder: AttrValue,
    #[prop_or_default]
    pub readonly: bool,
    #[prop_or(true)]
    pub is_undoable: bool,
    pub oninput: Callback<String>,
}

/// The value must come back as it was typed, or the caret and an input method would be upset.
#[component]
pub fn TextArea(
    AreaProps { label, value, placeholder, readonly, is_undoable, oninput }: &AreaProps,
) -> Html {
    let node = use_node_ref();
    let travel = use_actions().callback(|it, forward| it.execute(Command::Travel(forward)));
    use_native_undo(&node, is_undoable.then_some(travel));
    let (area, text) = (node.clone(), value.clone());
    use_effect(move || area.cast().iter().for_each(|area| _ = set_text(area, &text)));
    html! {
        <textarea ref={node} class={classes!(is_undoable.then_some("undoable"))} aria-label={label} readonly={*readonly} {placeholder}
            spellcheck="false" autocapitalize="off" wrap="off" oninput={oninput.reform(|event: InputEvent| dom::value(&event))} />
    }
}

/// After an undo, the caret stands at the end of what has changed. Returns whether anything has.
pub fn set_text(area: &HtmlTextAreaElement, text: &str) -> bool {
    let shown = area.value();
    if shown == text {
        return false;
    }
    let (old, new): (Vec<u16>, Vec<u16>) =
        (shown.encode_utf16().collect(), text.encode_utf16().collect());
    let same_start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let ends = old[same_start..].iter().rev().zip(new[same_start..].iter().rev());
    let caret = (new.len() - ends.take_while(|(old, new)| old == new).count()) as u32;
    area.set_value(text);
    let _ = area.set_selection_range(caret, caret);
    true
}

/// Turns the browser's Undo and Redo, from its menu or a gesture, into `travel` with false and true.
#[hook]
pub fn use_native_undo(node: &NodeRef, travel: Option<Callback<bool>>) {
    let latest = use_mut_ref(|| None);
    latest.replace(travel);
    use_effect_with(node.clone(), move |node| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = node.cast::<Element>().map(|field| {
            EventListener::new_with_options(&field, "beforeinput", options, move |event| {
                let kind = event.unchecked_ref::<InputEvent>().input_type();
                let travel = latest.borrow().clone();
                if let Some(travel) = travel.filter(|_| kind.starts_with("history")) {
                    event.prevent_default();
                    travel.emit(kind == "historyRedo");
                }
            })
        });
        move || drop(listener)
    });
}

//! The editor's labelled controls. Each sends its value as an [`Edit::Set`].

use super::{Edit, Field};
use crate::i18n::Message;
use crate::web::app::Action;
use crate::web::ui::{Ui, paragraph, span, tag};
use std::rc::Rc;
use yew::{Callback, Html, InputEvent, html};

pub fn set(field: Field, value: usize) -> Action {
    Edit::Set(field, value.to_string()).into()
}

fn on_input(ui: &Ui, field: Field) -> Callback<InputEvent> {
    ui.on_value(Rc::new(move |text| Some(Edit::Set(field, text).into()))).reform(InputEvent::into)
}

/// What the user has typed there, or else `value`; and what is wrong with it.
fn typed<'a>(ui: &Ui<'a>, field: Field, value: &str) -> (String, Option<&'a Message>) {
    let typed = ui.app.editor.typed.iter().find(|typed| typed.field == field);
    typed.map_or((value.to_owned(), None), |typed| (typed.text.clone(), typed.mistake.as_ref()))
}

pub fn mistake(ui: &Ui, field: Field) -> Html {
    alert(ui, typed(ui, field, "").1)
}

pub fn alert(ui: &Ui, mistake: Option<&Message>) -> Html {
    let Some(mistake) = mistake else { return Html::default() };
    html! { <p class="mistake" role="alert">{ui.say(mistake)}</p> }
}

pub fn labelled(label: Html, control: Html) -> Html {
    tag("label", "labelled".into(), vec![span("label", label), control])
}

pub fn input(ui: &Ui, field: Field, value: &str, placeholder: String) -> Html {
    let (value, mistake) = typed(ui, field, value);
    html! {
        <input type="text" {value} {placeholder} aria-invalid={mistake.map(|_| "true")} oninput={on_input(ui, field)}
            spellcheck="false" autocapitalize="off" autocomplete="off" />
    }
}

/// `label` is a message id, as it is below.
pub fn line(ui: &Ui, label: &str, field: Field, value: &str, placeholder: String) -> Html {
    labelled(ui.word(label).into(), input(ui, field, value, placeholder))
}

/// The value must come back as it was typed, or the caret and an input method would be upset.
pub fn area(
    ui: &Ui,
    label: &str,
    field: Field,
    value: &str,
    readonly: bool,
    placeholder: String,
) -> Html {
    html! {
        <textarea aria-label={ui.word(label)} value={value.to_owned()} {readonly} {placeholder} oninput={on_input(ui, field)}
            spellcheck="false" autocapitalize="off" wrap="off" />
    }
}

pub fn menu(ui: &Ui, label: &str, field: Field, options: Vec<String>, chosen: usize) -> Html {
    ui.select("", ui.word(label), options, chosen, Rc::new(move |index| Some(set(field, index))))
}

pub fn button(ui: &Ui, label: &str, edit: Edit) -> Html {
    ui.button("", ui.word(label), edit.into())
}

pub fn help(ui: &Ui, id: &'static str) -> Html {
    paragraph("soft", ui.say(&Message::new(id)))
}

pub fn heading(ui: &Ui, id: &str) -> Html {
    tag("h3", "".into(), vec![ui.word(id).into()])
}

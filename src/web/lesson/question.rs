//! A page's question, and the options or the field to answer it with.

use super::{Props, on};
use crate::state::{Command, Teaching, use_actions, use_lang, use_shared};
use crate::widgets::Rich;
use splitscope::course::page::{Kind, typed_number};
use splitscope::course::progress::LessonAction;
use splitscope::i18n::Value;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[component]
pub fn Question(Props { course }: &Props) -> Html {
    let (lang, actions, teaching) = (use_lang(), use_actions(), use_shared::<Teaching>());
    let open = course.page.question.as_ref().filter(|_| course.is_asking());
    let answering = open.map(|question| match question.options() {
        _ if teaching.is_edited => html! { <p class="soft">{lang.word("lessons.edited")}</p> },
        options if options.is_empty() => {
            html! { <AnswerField can_click={matches!(question.kind, Kind::Offset { is_clicked: true, .. })} /> }
        }
        options => html! {
            <div class="options">
                for option in options {
                    <button type="button" class="option" onclick={on(&actions, LessonAction::Guess(option.clone()))}>
                        {lang.text(&question.label(&option))}
                    </button>
                }
            </div>
        },
    });
    html! {
        <>
            <p class="ask">{lang.html(&course.page.part(".ask"))}</p>
            {answering}
        </>
    }
}

#[derive(PartialEq, Properties)]
struct FieldProps {
    can_click: bool,
}

#[component]
fn AnswerField(&FieldProps { can_click }: &FieldProps) -> Html {
    let (lang, actions, field) = (use_lang(), use_actions(), use_node_ref());
    let is_unreadable = use_state(|| false);
    let (input, set_unreadable) = (field.clone(), is_unreadable.setter());
    let check = actions.callback(move |actions, event: Event| {
        event.prevent_default();
        event.stop_propagation();
        let typed = input.cast::<HtmlInputElement>().map(|input| input.value()).unwrap_or_default();
        match typed_number(&typed) {
            Some(number) => {
                actions.execute(Command::Lesson(LessonAction::Guess(Value::Int(number))))
            }
            None => set_unreadable.set(true),
        }
    });
    // A clicker's forward key hands in what has been typed.
    let (input, hand_in) = (field.clone(), check.clone());
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "PageDown"
            && input.cast::<HtmlInputElement>().is_some_and(|it| !it.value().is_empty())
        {
            hand_in.emit(event.into());
        }
    };
    html! {
        <>
            <form class="answer" onsubmit={check.reform(SubmitEvent::into)}>
                <input ref={field} type="text" inputmode="numeric" autocomplete="off" aria-label={lang.word("lessons.your-answer")} {onkeydown} />
                <button class="primary">{lang.word("lessons.check")}</button>
            </form>
            if *is_unreadable {
                <p class="unreadable">{lang.word("lessons.unreadable")}</p>
            } else if can_click {
                <p class="soft">{lang.word("lessons.or-click")}</p>
            }
        </>
    }
}

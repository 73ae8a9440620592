//! The lesson's card beside the panes, and the menu that opens it.

use super::{Answer, Course, PRACTICE, Subject, Turn, calculator};
use crate::course::Lesson;
use crate::course::page::{Kind, Question};
use crate::i18n::Message;
use crate::web::app::Action;
use crate::web::dom;
use crate::web::ui::{Ui, div, paragraph, span, tag};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlFormElement};
use yew::{Html, SubmitEvent, html};

fn open(id: &str) -> Action {
    Action::Lesson(Turn::Open(id.to_owned()))
}

fn number_of(lesson: Lesson) -> usize {
    1 + Lesson::all().take_while(|other| other.file != lesson.file).count()
}

pub fn menu(ui: &Ui) -> Html {
    let name = |(lesson, number): (Lesson, usize)| {
        let title = ui.text(&lesson.title());
        ui.text(&message!("lessons.numbered", number = number, title = title))
    };
    let mut names = vec![ui.word("lessons.menu")];
    names.extend(Lesson::all().zip(1..).map(name));
    names.push(ui.word("practice.title"));
    let chosen = match ui.app.course.as_ref().map(|course| course.subject) {
        None => 0,
        Some(Subject::Lesson(lesson)) => number_of(lesson),
        Some(Subject::Practice { .. }) => names.len() - 1,
    };
    let choose = |index: usize| {
        Some(index.checked_sub(1).map_or(Action::Lesson(Turn::Close), |index| {
            open(Lesson::all().nth(index).map_or(PRACTICE, Lesson::id))
        }))
    };
    ui.select("lessons", ui.word("lessons.menu"), names, chosen, Rc::new(choose))
}

pub fn card(ui: &Ui) -> Html {
    let Some(course) = &ui.app.course else { return Html::default() };
    let (page, number) = (course.page(), course.index + 1);
    let (title, progress) = match course.subject {
        Subject::Lesson(it) => (
            it.title(),
            message!(
                "lessons.page",
                lesson = number_of(it),
                page = number,
                pages = course.pages.len()
            ),
        ),
        Subject::Practice { seed } => (
            message!("practice.sheet", seed = seed.to_string()),
            message!("practice.number", number = number),
        ),
    };
    let close =
        ui.icon("quiet close", "✕".into(), ui.word("lessons.close"), Action::Lesson(Turn::Close));
    let mut body = vec![paragraph("text", ui.say(&page.text))];
    body.extend(page.question.as_ref().map(|it| question(ui, course, it)));
    if let Some(grade) = course.grade(ui.app.settings.lang) {
        let class = match (grade.is_right, course.answer()) {
            (true, _) => "grade right",
            (false, Answer::Shown) => "grade unsorted",
            (false, _) => "grade wrong",
        };
        body.push(div(class, grade.sentences.iter().map(|it| paragraph("", ui.say(it))).collect()));
    }
    if course.stop().target == Some("calculator") {
        body.push(calculator::form(ui, course.calculator));
    }
    if !course.is_asking() && (course.index + 1 == course.pages.len()) {
        body.push(paragraph("score soft", ui.say(&score(course))));
    }
    html! {
        <section class="card lesson" aria-label={ui.text(&title)}>
            <header>{span("aside", ui.text(&progress))}{close}</header>
            {tag("h2", "".into(), vec![ui.say(&title)])}
            <div class="scroll" tabindex="0" role="group" aria-live="polite" aria-label={ui.text(&progress)}>{for body}</div>
            {turns(ui, course)}
        </section>
    }
}

fn score(course: &Course) -> Message {
    let marks = course.pages.iter().filter_map(|(page, answer)| match answer {
        Answer::Guessed(guess) => Some(page.question.as_ref()?.accepts(guess)),
        _ => None,
    });
    message!("lessons.score", right = marks.clone().filter(|&it| it).count(), of = marks.count())
}

fn question(ui: &Ui, course: &Course, question: &Question) -> Html {
    let ask = paragraph("ask", ui.say(&course.page().part(".ask")));
    if !course.is_asking() {
        return ask;
    }
    if ui.app.unedited_course().is_none() {
        return div("", vec![ask, paragraph("soft", ui.word("lessons.edited"))]);
    }
    let option = |option| {
        ui.button("option", ui.text(&question.label(&option)), Action::Lesson(Turn::Guess(option)))
    };
    let options: Vec<Html> = question.options().into_iter().map(option).collect();
    if !options.is_empty() {
        return div("", vec![ask, div("options", options)]);
    }
    let onsubmit = ui.on_event(Rc::new(|event: SubmitEvent| {
        event.prevent_default();
        let field = event.target()?.unchecked_into::<HtmlFormElement>().get_with_index(0)?;
        Some(Action::Lesson(Turn::Typed(dom::value_of(&field)?)))
    }));
    let note = match (course.answer(), &question.kind) {
        (Answer::Unreadable, _) => paragraph("unreadable", ui.word("lessons.unreadable")),
        (_, Kind::Offset { is_clicked: true, .. }) => {
            paragraph("soft", ui.word("lessons.or-click"))
        }
        _ => Html::default(),
    };
    // The key empties the field for each new question.
    let form = html! {
        <form key={[&*course.page().text.id, &course.index.to_string()].concat()} {onsubmit}>
            <input type="text" inputmode="numeric" autocomplete="off" aria-label={ui.word("lessons.your-answer")} />
            <button class="primary">{ui.word("lessons.check")}</button>
        </form>
    };
    div("", vec![ask, form, note])
}

fn turns(ui: &Ui, course: &Course) -> Html {
    let turn = |class, label, turn| ui.button(class, ui.word(label), Action::Lesson(turn));
    let forward = match course.subject {
        _ if course.is_asking() => turn("forward", "lessons.show-answer", Turn::Forward),
        Subject::Lesson(lesson) if course.is_on_last_page() => {
            let next = Lesson::all().nth(number_of(lesson));
            let label = if next.is_some() { "lessons.next-lesson" } else { "practice.title" };
            ui.button("forward primary", ui.word(label), open(next.map_or(PRACTICE, Lesson::id)))
        }
        Subject::Lesson(_) => turn("forward primary", "lessons.next", Turn::Forward),
        _ => turn("forward primary", "practice.next", Turn::Forward),
    };
    let back = if ui.app.has_strayed() {
        turn("again", "lessons.again", Turn::Again)
    } else if course.index > 0 {
        turn("back", "lessons.back", Turn::Back)
    } else {
        span("", "")
    };
    div("turns", vec![back, forward])
}

/// Scrolls the card to what is new, and moves the focus so that Enter never gives an answer away.
pub fn follow(root: &HtmlElement) {
    let find =
        |selector| root.query_selector(selector).ok()?.map(JsCast::unchecked_into::<HtmlElement>);
    let (Some(body), is_graded) = (find(".lesson > .scroll"), find(".grade").is_some()) else {
        return;
    };
    body.set_scroll_top(if is_graded { body.scroll_height() } else { 0 });
    let next = if is_graded {
        find(".forward")
    } else {
        find(".forward:focus:not(.primary)").and(Some(body))
    };
    next.into_iter().for_each(|next| drop(next.focus()));
}

//! The lesson's card beside the stage.

mod calculator;
mod question;

use super::dom;
use super::state::{
    Actions, Command, Teaching, WorkspaceAction, use_actions, use_lang, use_shared,
};
use super::widgets::{IconButton, Rich, single_click};
use calculator::Calculator;
use question::Question;
use splitscope::course::Lesson;
use splitscope::course::practice::Series;
use splitscope::course::progress::{Course, LessonAction, Subject};
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub course: Rc<Course>,
}

/// Each of the card's buttons makes way for another, which a double click must not press.
fn on(actions: &Actions, action: LessonAction) -> Callback<MouseEvent> {
    single_click(actions.on(Command::Lesson(action)))
}

#[component]
pub fn LessonCard(Props { course }: &Props) -> Html {
    let (lang, actions, card) = (use_lang(), use_actions(), use_node_ref());
    let (grade, number) = (course.grade(lang), course.index + 1);
    let page = format!("{}/{number}", course.subject.name());
    use_effect_with((card.clone(), page.clone(), grade.is_some()), |(card, _, is_graded)| {
        card.cast().iter().for_each(|card| follow(card, *is_graded));
    });
    let (progress, restart) = match course.subject {
        Subject::Lesson(lesson) => {
            let lesson = 1 + Lesson::all().take_while(|other| *other != lesson).count();
            let pages = course.page_count().unwrap_or_default();
            let restart = ("lessons.restart", on(&actions, LessonAction::Restart));
            (message!("lessons.page", lesson = lesson, page = number, pages = pages), restart)
        }
        Subject::Practice { series, .. } => {
            let new_set = actions.callback(move |it, _| {
                it.open_course(&format!("{}-{}", series.name(), Actions::new_seed()))
            });
            (
                message!("practice.number", number = number),
                ("lessons.new-set", single_click(new_set)),
            )
        }
    };
    let (right, of) = course.progress.score();
    let shows_score =
        !course.is_asking() && course.page_count().is_none_or(|pages| number == pages);
    let close = actions.callback(|actions, _| actions.dispatch(WorkspaceAction::CloseCourse));
    let title = course.subject.title();
    html! {
        <section class="card lesson" ref={card} aria-label={lang.text(&title)}>
            <header>
                <span class="aside">{lang.text(&progress)}</span>
                <IconButton class="quiet restart" icon="↺" title={lang.word(restart.0)} onclick={restart.1} />
                <IconButton class="quiet close" icon="✕" title={lang.word("lessons.close")} onclick={close} />
            </header>
            <h2>{lang.html(&title)}</h2>
            <div class="scroll" tabindex="0" role="group" aria-live="polite" aria-label={lang.text(&progress)}>
                <p class="text">{lang.html(&course.page.text)}</p>
                if course.page.question.is_some() {
                    <Question key={page} course={course.clone()} />
                }
                if let Some(grade) = grade {
                    <div class={classes!("grade", grade_class(course, grade.is_right))}>
                        for sentence in &grade.sentences {
                            <p>{lang.html(sentence)}</p>
                        }
                    </div>
                }
                if course.stop().target == Some("calculator") {
                    <Calculator />
                }
                if shows_score {
                    <p class="score soft">{lang.html(&message!("lessons.score", right = right, of = of))}</p>
                }
            </div>
            <PageButtons course={course.clone()} />
        </section>
    }
}

fn grade_class(course: &Course, is_right: bool) -> &'static str {
    match course.answer() {
        _ if is_right => "right",
        Some(answer) if answer.guess.is_some() => "wrong",
        _ => "unsorted",
    }
}

#[component]
fn PageButtons(Props { course }: &Props) -> Html {
    let (lang, actions, teaching) = (use_lang(), use_actions(), use_shared::<Teaching>());
    let forward = match course.subject {
        _ if course.is_asking() => "lessons.show-answer",
        Subject::Practice { .. } => "practice.next",
        _ if !course.is_on_last_page() => "lessons.next",
        _ if course.next_name() == Series::Input.name() => "practice.title",
        _ => "lessons.next-lesson",
    };
    html! {
        <div class="turns">
            if teaching.has_strayed {
                <button type="button" class="again" onclick={on(&actions, LessonAction::Again)}>{lang.word("lessons.again")}</button>
            } else if course.index > 0 {
                <button type="button" class="back" onclick={on(&actions, LessonAction::Back)}>{lang.word("lessons.back")}</button>
            }
            <button type="button" class={classes!("forward", (!course.is_asking()).then_some("primary"))}
                onclick={on(&actions, LessonAction::Forward)}>{lang.word(forward)}</button>
        </div>
    }
}

/// Scrolls to what is new, and puts the focus where Enter goes on and never gives an answer away.
fn follow(card: &Element, is_graded: bool) {
    let Some(body) = dom::find(card, ".scroll") else { return };
    body.set_scroll_top(if is_graded { body.scroll_height() } else { 0 });
    let matches =
        |query| dom::window().match_media(query).ok().flatten().is_some_and(|it| it.matches());
    let Ok(Some(app)) = card.closest(".app") else { return };
    // An embed that the reader is not using must not take the focus from its host.
    if app.matches(":focus-within") != Ok(true) && !is_graded {
        return;
    }
    let next = match is_graded {
        true => dom::find(card, ".forward"),
        // On a phone, the keyboard would cover the bytes that the question is about.
        false => dom::find(card, ".answer input").filter(|_| !matches("(pointer: coarse)")),
    };
    let gives_away = dom::find(card, ".forward:focus:not(.primary)").is_some();
    next.or(gives_away.then_some(body)).iter().for_each(dom::focus);
}

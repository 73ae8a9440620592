//! The Learn menu: the lessons with the student's progress, and practice.

use crate::state::{Teaching, use_actions, use_lang, use_shared};
use crate::widgets::Menu;
use splitscope::course::Lesson;
use splitscope::course::practice::Series;
use splitscope::course::progress::Subject;
use yew::prelude::*;

#[component]
pub fn LearnMenu() -> Html {
    let lang = use_lang();
    html! {
        <Menu class="learn" label={lang.word("lessons.menu")}>
            <Lessons />
        </Menu>
    }
}

#[component]
fn Lessons() -> Html {
    let (lang, actions) = (use_lang(), use_actions());
    let open = use_shared::<Teaching>().course.map(|course| course.subject);
    let item = |name: &'static str, title: String| {
        let subject = Subject::named(name, &*actions.storage, 0).ok();
        let progress = subject.and_then(|subject| subject.progress(&*actions.storage));
        let status = progress.map(|progress| {
            let (right, of) = progress.score();
            lang.text(&message!(
                "lessons.status",
                finished = progress.finished,
                right = right,
                of = of
            ))
        });
        let onclick = actions.callback(move |actions, _| actions.open_course(name));
        html! {
            <button type="button" class="item" aria-current={(subject == open).then_some("true")} {onclick}>
                <span>{title}</span>
                <span class="soft">{status}</span>
            </button>
        }
    };
    let lessons = Lesson::all().zip(1usize..).map(|(lesson, number)| {
        let title =
            message!("lessons.numbered", number = number, title = lang.text(&lesson.title()));
        item(lesson.id(), lang.text(&title))
    });
    html! {
        <>
            {for lessons}
            <hr />
            {for Series::ALL.map(|series| item(series.name(), lang.text(&series.title())))}
        </>
    }
}

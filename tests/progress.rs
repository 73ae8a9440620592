//! A student's progress in a lesson, as it is stored and shared.
#![cfg(not(target_arch = "wasm32"))]

use splitscope::course::progress::{Course, LessonAction, Subject};
use splitscope::i18n::{Lang, Value};
use splitscope::scenario::link::Link;
use splitscope::storage::{MemoryStorage, Storage};

fn open(name: &str, storage: &MemoryStorage) -> Course {
    Course::open(Subject::named(name, storage, 5).unwrap(), storage, Lang::En).unwrap()
}

fn act(course: &mut Course, storage: &MemoryStorage, actions: &[LessonAction]) {
    for action in actions {
        course.act(action.clone(), storage, Lang::En).unwrap();
    }
}

/// Browsers hold progress in this form, so it must open for good.
const VERSION_1: &str =
    r#"{"version":1,"page":"skip","answers":{"cut":{"guess":"0","right":true}},"finished":false}"#;

#[test]
fn progress_of_version_1_opens() {
    let storage = MemoryStorage::default();
    let actions = [LessonAction::Guess(Value::Int(0)), LessonAction::Forward];
    act(&mut open("4", &storage), &storage, &actions);
    assert_eq!(storage.get("splitscope.progress.cut-line").unwrap(), VERSION_1);
    let course = open("cut-line", &storage);
    assert_eq!((course.index, course.is_asking(), course.progress.score()), (1, true, (1, 1)));
}

#[test]
fn two_tabs_keep_each_others_answers() {
    let storage = MemoryStorage::default();
    let (mut one, mut two) = (open("4", &storage), open("4", &storage));
    act(&mut one, &storage, &[LessonAction::Guess(Value::Int(0)), LessonAction::Forward]);
    act(&mut one, &storage, &[LessonAction::Guess(Value::Int(31))]);
    act(&mut two, &storage, &[LessonAction::Again]);
    assert_eq!(open("4", &storage).progress.score(), (2, 2));
}

#[test]
fn a_shared_answer_does_not_use_up_the_students_own() {
    let (teacher, student) = (MemoryStorage::default(), MemoryStorage::default());
    let (mut shown, mut link) = (open("4", &teacher), Link::default());
    act(&mut shown, &teacher, &[LessonAction::Guess(Value::Int(2))]);
    shown.add_to(&mut link);
    let mut course = open("4", &student);
    course.follow(&link, Lang::En).unwrap();
    assert_eq!(course.grade(Lang::En), shown.grade(Lang::En));
    act(&mut course, &student, &[LessonAction::Forward, LessonAction::Back]);
    assert!(course.is_asking());
}

#[test]
fn practice_goes_on_with_the_last_set() {
    let storage = MemoryStorage::default();
    act(
        &mut open("practice-7", &storage),
        &storage,
        &[LessonAction::Forward, LessonAction::Forward],
    );
    let course = open("practice", &storage);
    assert_eq!((course.subject.name(), course.index), ("practice-7".into(), 1));
}

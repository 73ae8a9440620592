//! Back, Forward and reload. Each entry of the browser's history remembers what the user had there.
//!
//! An entry's state is only an id. The visit is in memory, with its attached files, and in the
//! tab's store for a reload.

use super::state::{
    Actions, Appearance, Arrival, PaneOptions, RunState, Workspace, WorkspaceAction, use_actions,
    use_store,
};
use super::{dom, opener};
use gloo_events::EventListener;
use splitscope::course::progress::Course;
use splitscope::editor::work::Work;
use splitscope::scenario::link::Link;
use splitscope::scenario::{Content, limits};
use splitscope::session::screen::Screen;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

const PREFIX: &str = "splitscope.visit.";
/// A larger scenario that is not the user's own is not kept for a reload.
const MOST_BYTES: u64 = 2 * limits::MIB;

struct Visit {
    work: Rc<Work>,
    course: Option<Rc<Course>>,
    screen: Screen,
}

#[derive(Clone, Default)]
pub struct Visits(Rc<RefCell<Entries>>);

#[derive(Default)]
struct Entries {
    /// The id of the entry that is on screen, and its fragment.
    current: Option<(String, String)>,
    visits: HashMap<String, Visit>,
}

impl PartialEq for Visits {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Visits {
    /// Shows what the user had at the browser's current entry. Gives false if that is unknown.
    pub fn restore(&self, actions: &Actions) -> bool {
        let state = dom::window().history().and_then(|history| history.state());
        let Some(id) = state.ok().and_then(|state| state.as_string()) else { return false };
        let entries = &mut *self.0.borrow_mut();
        let is_known = match entries.visits.get(&id) {
            Some(Visit { work, course, screen }) => {
                // The student may have answered more of this lesson since.
                let course =
                    course.as_ref().map(|left| resume(actions, left).unwrap_or(left.clone()));
                let screen = screen.clone();
                actions.dispatch(WorkspaceAction::Open {
                    work: work.clone(),
                    course,
                    screen,
                    arrival: Arrival::Other,
                });
                true
            }
            None => restore_stored(actions, &id).is_some(),
        };
        if is_known {
            entries.current = Some((id, dom::address().1));
        }
        is_known
    }

    /// Gives the browser's current entry an id, once what its address names has been opened.
    pub fn adopt(&self, actions: &Actions) {
        self.enter(&dom::address().1, false);
        self.record_work(actions);
        self.record_screen(actions);
    }

    /// Puts back the address of what is on screen, after a link was refused.
    pub fn reject(&self, actions: &Actions) {
        let fragment = self.0.borrow().current.clone().unwrap_or_default().1;
        self.enter(&fragment, false);
        self.adopt(actions);
    }

    fn enter(&self, fragment: &str, is_pushed: bool) {
        let id = format!("{:x}", (js_sys::Math::random() * 2f64.powi(52)) as u64);
        self.set_address(id, fragment, is_pushed);
    }

    fn set_address(&self, id: String, fragment: &str, is_pushed: bool) {
        let site = dom::address().0;
        let url = if fragment.is_empty() { site } else { format!("{site}#{fragment}") };
        let state = JsValue::from(&id);
        // A browser may refuse when this comes too often. The visit is then kept under the old id.
        let written = dom::window().history().and_then(|history| match is_pushed {
            true => history.push_state_with_url(&state, "", Some(&url)),
            false => history.replace_state_with_url(&state, "", Some(&url)),
        });
        if written.is_ok() {
            self.0.borrow_mut().current = Some((id, fragment.to_owned()));
        }
    }

    /// Keeps the address true: it names the open lesson, and nothing that the user has left or edited.
    fn update_address(&self, actions: &Actions) {
        let Some((id, fragment)) = self.0.borrow().current.clone() else { return };
        let workspace = actions.workspace();
        let lesson = workspace.course.as_ref().map(|course| course.subject.name());
        let named = fragment.split('&').find_map(|part| part.strip_prefix("lesson="));
        let names_scenario =
            fragment.split('&').any(|it| it.starts_with("v1=") || it.starts_with("src="));
        if named != lesson.as_deref() || names_scenario && workspace.work().own.is_some() {
            let is_look =
                |part: &&str| ["view=", "panes="].iter().any(|name| part.starts_with(name));
            let looks = fragment.split('&').filter(is_look).map(str::to_owned);
            let parts: Vec<String> =
                lesson.map(|name| format!("lesson={name}")).into_iter().chain(looks).collect();
            self.set_address(id, &parts.join("&"), false);
        }
    }

    fn record_work(&self, actions: &Actions) {
        let Some((id, _)) = self.0.borrow().current.clone() else { return };
        let (workspace, store) = (actions.workspace(), &actions.tab_storage);
        let (key, work) = (format!("{PREFIX}{id}.work"), workspace.work());
        let inline_bytes = work.files().iter().map(|file| match &file.content {
            Content::Inline(bytes) => bytes.len() as u64,
            Content::Attached(_) => 0,
        });
        let text = match workspace.editor.saved.key_of(work) {
            Some(saved) => Some(saved.to_owned()),
            None if inline_bytes.sum::<u64>() <= MOST_BYTES => work.to_stored(0, None).ok(),
            None => None,
        };
        store.remove(&key);
        if let Some(text) = text
            && store.set(&key, &text).is_err()
        {
            store
                .keys()
                .iter()
                .filter(|key| key.starts_with(PREFIX))
                .for_each(|key| store.remove(key));
            let _ = store.set(&key, &text);
        }
    }

    fn record_screen(&self, actions: &Actions) {
        let entries = &mut *self.0.borrow_mut();
        let Some((id, _)) = &entries.current else { return };
        let fragment = actions.screen_link().fragment().unwrap_or_default();
        let _ = actions.tab_storage.set(&format!("{PREFIX}{id}.screen"), &fragment);
        let (course, screen) = (actions.workspace().course.clone(), actions.screen());
        entries.visits.insert(id.clone(), Visit { work: actions.work(), course, screen });
    }
}

/// The page that was left, with the answers that the student has given up to now.
fn resume(actions: &Actions, left: &Course) -> Option<Rc<Course>> {
    let mut link = Link::default();
    left.add_to(&mut link);
    course_of(actions, &link)
}

fn course_of(actions: &Actions, link: &Link) -> Option<Rc<Course>> {
    let mut course = actions.course(link.get("lesson")?).ok()?;
    course.follow(link, actions.lang()).ok()?;
    Some(course.into())
}

fn restore_stored(actions: &Actions, id: &str) -> Option<()> {
    let link = Link::parse(&actions.tab_storage.get(&format!("{PREFIX}{id}.screen"))?).ok()?;
    let work = actions.tab_storage.get(&format!("{PREFIX}{id}.work"))?;
    let (screen, arrival) = (Screen::from_link(&link).ok()?, Arrival::Other);
    let action = match Work::from_stored(&work) {
        Ok(stored) => WorkspaceAction::Open {
            work: stored.work.into(),
            course: course_of(actions, &link),
            screen,
            arrival,
        },
        Err(_) => {
            Work::from_stored(&actions.storage.get(&work)?).ok()?;
            WorkspaceAction::OpenSaved { key: work, screen, arrival }
        }
    };
    if actions.work().runs.is_empty() {
        let mut address = opener::address(actions).unwrap_or_default();
        // The user's own choice since the link was opened wins over the link's.
        if actions.storage.get(opener::THEME_KEY).is_some() {
            address.set("theme", None::<&str>);
        }
        address.set("hide", None::<&str>);
        for looks in [opener::attributes(actions), address, link] {
            let _ = opener::apply_looks(actions, &looks);
        }
    }
    actions.dispatch(action);
    Some(())
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub visits: Visits,
}

/// Records each change in the browser's history. It draws nothing.
#[component]
pub fn HistoryRecorder(Props { visits }: &Props) -> Html {
    let actions = use_actions();
    let workspace = use_store::<Workspace>();
    let lang = use_store::<Appearance>().lang;
    use_store::<RunState>();
    use_store::<PaneOptions>();

    use_effect_with((visits.clone(), workspace.opening.clone()), |(visits, opening)| {
        if opening.arrival == Arrival::Chosen {
            visits.enter("", true);
        }
    });
    let context = (visits.clone(), actions.clone());
    let lesson = workspace.course.as_ref().map(|course| course.subject.name());
    let key = workspace.editor.saved.key_of(workspace.work()).map(str::to_owned);
    let content = (workspace.work().clone(), key, workspace.opening.id, lesson, lang);
    use_effect_with(
        (context.clone(), content),
        |((visits, actions), (work, _, _, lesson, lang))| {
            if work.runs.is_empty() {
                return;
            }
            visits.update_address(actions);
            visits.record_work(actions);
            match lesson {
                Some(name) => drop(
                    actions
                        .storage
                        .set(opener::RESUME_KEY, &format!("lesson={name}&lang={}", lang.code())),
                ),
                None => actions.storage.remove(opener::RESUME_KEY),
            }
        },
    );
    // The page may be left before the effects of the last change have run.
    use_effect_with(context.clone(), |context| {
        let (visits, actions) = context.clone();
        let listener = EventListener::new(&dom::window(), "pagehide", move |_| {
            visits.record_work(&actions);
            visits.record_screen(&actions);
        });
        move || drop(listener)
    });
    use_effect(move || context.0.record_screen(&context.1));
    Html::default()
}

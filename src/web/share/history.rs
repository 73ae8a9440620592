//! The Back button. Opening something makes an entry in the browser's history, and what the user
//! had at each entry is kept here, edits and dropped files too.

use crate::scenario::Scenario;
use crate::timeline::position::Place;
use crate::web::app::{Action, App};
use crate::web::lesson::{Course, Turn};

#[derive(Default)]
pub struct History {
    /// The id that www/splitscope.js has given the current entry.
    entry: f64,
    left: Vec<Visit>,
}

struct Visit {
    entry: f64,
    scenarios: Vec<Scenario>,
    place: Place,
    course: Option<Course>,
}

impl App {
    /// Before an action of the user's own.
    pub fn make_history(&mut self, action: &Action) {
        let fragment = match action {
            _ if !self.settings.is_page || self.scenarios.is_empty() => return,
            Action::Open(..) => String::new(),
            Action::Lesson(Turn::Open(name)) => ["#lesson=", name].concat(),
            _ => return,
        };
        self.travel(self.sharing.browser.push(&fragment));
    }

    /// Once the user has something else than the address names, a reload must open their work.
    pub fn keep_address_true(&self, action: &Action) {
        let leaves = match action {
            Action::Open(_, Some(_)) | Action::Lesson(Turn::Close) => true,
            Action::Edit(..) | Action::Compare => self.course.is_none(),
            _ => false,
        };
        if leaves && self.settings.is_page {
            self.sharing.browser.forget();
        }
    }

    /// At an entry that it has not seen, the element goes on to open what the address says.
    pub fn travel(&mut self, entry: f64) {
        let (scenarios, place) = (self.scenarios.clone(), self.place());
        let history = &mut self.sharing.history;
        if !scenarios.is_empty() {
            history.left.push(Visit {
                entry: history.entry,
                scenarios,
                place,
                course: self.course.take(),
            });
        }
        history.entry = entry;
        if let Some(index) = history.left.iter().position(|visit| visit.entry == entry) {
            let visit = history.left.remove(index);
            (self.scenarios, self.course, self.pinned) = (visit.scenarios, visit.course, None);
            self.load(visit.place, false);
        }
    }
}

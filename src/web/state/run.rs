//! What the worker has last sent.

use crate::worker::client::Cause;
use splitscope::view::viewer::RunView;
use std::rc::Rc;
use yew::Reducible;

#[derive(Clone, Default, PartialEq)]
pub struct RunState {
    /// Counts the moves and loads, each of which is reported to scripts.
    pub moves: u64,
    /// The id of the opening that the views belong to.
    pub opening: u64,
    /// The scenarios have since been changed into ones that cannot run.
    pub is_outdated: bool,
    /// The user has stopped the survey.
    pub is_cancelled: bool,
    pub views: Vec<Rc<RunView>>,
}

pub enum RunAction {
    Shown(Vec<RunView>, Cause),
    LoadRefused,
    Cancel(bool),
}

impl RunState {
    pub fn has_ended(&self) -> bool {
        self.views.iter().all(|view| view.has_ended())
    }
}

impl Reducible for RunState {
    type Action = RunAction;

    fn reduce(mut self: Rc<Self>, action: RunAction) -> Rc<Self> {
        let state = Rc::make_mut(&mut self);
        match action {
            RunAction::Shown(views, cause) => {
                state.views = views.into_iter().map(Rc::new).collect();
                state.moves += u64::from(matches!(cause, Cause::Load(_) | Cause::Move));
                if let Cause::Load(opening) = cause {
                    (state.opening, state.is_outdated, state.is_cancelled) =
                        (opening, false, false);
                }
            }
            RunAction::LoadRefused => state.is_outdated = true,
            RunAction::Cancel(is_cancelled) => state.is_cancelled = is_cancelled,
        }
        self
    }
}

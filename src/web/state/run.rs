//! What the worker has last sent.

use crate::worker::client::Cause;
use splitscope::i18n::Message;
use splitscope::scenario::{Scenario, SourceFile};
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
    /// The user may be in the middle of a word, so the page does not say yet that it is outdated.
    is_typing: bool,
    /// Why the program does not compile.
    pub code_problem: Option<Message>,
    /// The user has stopped the survey.
    pub is_cancelled: bool,
    pub views: Vec<Rc<RunView>>,
    /// What the views are runs of.
    scenarios: Rc<[Scenario]>,
}

pub enum RunAction {
    Loaded(Rc<[Scenario]>),
    Shown(Vec<RunView>, Cause),
    LoadRefused,
    /// An edit has broken the program. A `CodeProblem` follows, unless the next edit mends it.
    Typing,
    /// With the id of the opening. The views of another opening go.
    CodeProblem(Message, u64),
    Cancel(bool),
}

impl RunState {
    pub fn has_ended(&self) -> bool {
        self.views.iter().all(|view| view.has_ended())
    }

    pub fn looks_outdated(&self) -> bool {
        self.is_outdated && !self.is_typing
    }

    /// A run's Java as it was run. The user may have edited it since.
    pub fn sources(&self, run: usize) -> &[SourceFile] {
        self.scenarios.get(run).map_or(&[], Scenario::sources)
    }
}

impl Reducible for RunState {
    type Action = RunAction;

    fn reduce(mut self: Rc<Self>, action: RunAction) -> Rc<Self> {
        let state = Rc::make_mut(&mut self);
        match action {
            RunAction::Loaded(scenarios) => {
                state.scenarios = scenarios;
                (state.is_outdated, state.is_typing, state.code_problem) = (false, false, None);
            }
            // The worker may still have the runs of what was open before.
            RunAction::Shown(..) if state.is_outdated && state.views.is_empty() => {}
            RunAction::Shown(views, cause) => {
                state.views = views.into_iter().map(Rc::new).collect();
                state.moves += u64::from(matches!(cause, Cause::Load(_) | Cause::Move));
                if let Cause::Load(opening) = cause {
                    (state.opening, state.is_cancelled) = (opening, false);
                }
            }
            RunAction::LoadRefused => {
                (state.is_outdated, state.is_typing, state.code_problem) = (true, false, None);
            }
            RunAction::Typing => {
                (state.is_typing, state.is_outdated) = (!state.looks_outdated(), true);
            }
            RunAction::CodeProblem(problem, opening) => {
                if opening != state.opening {
                    state.views.clear();
                }
                (state.is_outdated, state.is_typing) = (true, false);
                state.code_problem = Some(problem);
            }
            RunAction::Cancel(is_cancelled) => state.is_cancelled = is_cancelled,
        }
        self
    }
}

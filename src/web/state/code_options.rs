//! The user's choices in the source pane of a program.

use splitscope::editor::work::Work;
use std::rc::Rc;
use yew::Reducible;

#[derive(Clone, Copy, PartialEq)]
pub enum SourceTab {
    /// One of the program's files, by its index.
    File(usize),
    /// Hadoop's method that the step is in.
    Listing,
}

#[derive(Clone, Default, PartialEq)]
pub struct CodeOptions {
    /// None follows the step.
    pub tab: Option<SourceTab>,
    /// The run whose code is shown while two are compared.
    run: usize,
    /// The line that the caret is to go to. The editor takes it away once it is there.
    pub goal: Option<u32>,
    pub shows_console: bool,
    /// The editor has the room of the picture and of the call chain too.
    pub is_enlarged: bool,
}

pub enum CodeAction {
    /// Something else has been opened.
    Reset,
    /// The user has moved, or chosen a frame.
    Follow,
    Show(SourceTab),
    GoTo {
        file: usize,
        line: u32,
    },
    Arrived,
    Run(usize),
    Console(bool),
    Enlarge(bool),
}

impl CodeOptions {
    /// The run whose code is shown. A built-in job has none to show beside another run.
    pub fn run_in(&self, work: &Work) -> usize {
        if work.sources(self.run).is_empty() { edited_run(work) } else { self.run }
    }
}

/// Only one run's code can be edited, since the other's goes when the comparison ends.
pub fn edited_run(work: &Work) -> usize {
    usize::from(work.sources(0).is_empty() && !work.sources(1).is_empty())
}

impl Reducible for CodeOptions {
    type Action = CodeAction;

    fn reduce(mut self: Rc<Self>, action: CodeAction) -> Rc<Self> {
        let state = Rc::make_mut(&mut self);
        match action {
            CodeAction::Reset => *state = Self::default(),
            CodeAction::Follow => state.tab = None,
            CodeAction::Show(tab) => state.tab = Some(tab),
            CodeAction::GoTo { file, line } => {
                (state.tab, state.goal) = (Some(SourceTab::File(file)), Some(line));
            }
            CodeAction::Arrived => state.goal = None,
            CodeAction::Run(run) => state.run = run,
            CodeAction::Console(shows) => state.shows_console = shows,
            CodeAction::Enlarge(is_enlarged) => state.is_enlarged = is_enlarged,
        }
        self
    }
}

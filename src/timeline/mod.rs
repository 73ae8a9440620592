//! Time travel without a step limit.
//!
//! One silent pass (the [`survey`]) runs the job and leaves sparse checkpoints. The steps of any
//! round come from restoring one and running on with the [`recorder`].

pub mod console;
pub mod goal;
pub mod layout;
pub mod navigation;
pub mod position;
pub mod readings;
pub mod recorder;
mod replay;
mod seek;
mod stages;
pub mod state;
pub mod step;
pub mod summary;
pub mod survey;
pub mod surveyor;

use crate::hadoop::fs::file_system::Attachments;
use crate::hadoop::job::Job;
use crate::hadoop::program::ProgramRun;
use crate::i18n::Message;
use crate::scenario::Scenario;
use std::cell::RefCell;
use survey::{Retention, Survey};

/// A run. The tables and pictures of a program's further jobs come from [`Timeline::of`].
pub struct Timeline {
    pub survey: Survey,
    replays: RefCell<replay::Cache>,
    layout: RefCell<layout::Cache>,
    readings: RefCell<readings::Cache>,
}

/// Why a question about the run has no answer.
#[derive(Clone, Debug, PartialEq)]
pub enum TimelineError {
    /// The survey has not come so far. Ask again after more [`Survey::work`].
    NotYet,
    /// There is no such place, or a file cannot be read again.
    Refused(Message),
}

impl From<Message> for TimelineError {
    fn from(refusal: Message) -> Self {
        Self::Refused(refusal)
    }
}

impl Timeline {
    pub fn new(scenario: &Scenario, attached: Attachments) -> Result<Self, Message> {
        Ok(Self::over(Survey::new(Job::new(scenario, attached)?, Retention::default())))
    }

    pub fn over(survey: Survey) -> Self {
        Self {
            survey,
            replays: RefCell::default(),
            layout: RefCell::default(),
            readings: RefCell::default(),
        }
    }

    /// Runs a scenario without attached files to its end.
    pub fn complete(scenario: &Scenario) -> Result<Self, Message> {
        let mut timeline = Self::new(scenario, &|_, _| None)?;
        timeline.survey.finish();
        Ok(timeline)
    }

    /// The timeline of one of the run's jobs. The first job's is the run's own.
    pub fn of(&self, job: usize) -> &Self {
        if job == self.survey.job { self } else { &self.survey.later[job - 1] }
    }

    /// Those of the jobs that the survey has come to.
    pub fn jobs(&self) -> impl DoubleEndedIterator<Item = &Self> {
        std::iter::once(self).chain(&self.survey.later)
    }

    /// What a program has done as far as the survey has come.
    pub fn program(&self) -> Option<&ProgramRun> {
        self.survey.newest().runner.program.as_deref()
    }

    pub fn job(&self) -> &Job {
        &self.survey.runner.job
    }
}

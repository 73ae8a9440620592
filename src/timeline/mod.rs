//! Time travel without a step limit.
//!
//! One silent pass (the [`survey`]) runs the job and leaves sparse checkpoints. The steps of any
//! round come from restoring one and running on with the [`recorder`].

pub mod layout;
pub mod navigation;
pub mod position;
pub mod readings;
pub mod recorder;
mod replay;
mod stages;
pub mod summary;
pub mod survey;
pub mod surveyor;

use crate::hadoop::fs::file_system::Attachments;
use crate::hadoop::job::Job;
use crate::i18n::Message;
use crate::scenario::Scenario;
use std::cell::RefCell;
use survey::{Retention, Survey};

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

    pub fn job(&self) -> &Job {
        &self.survey.runner.job
    }
}

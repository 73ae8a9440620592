//! What is true of the whole run, wherever one stands in it.

use super::Timeline;
use super::position::Phase;
use crate::hadoop::counters::Counters;
use crate::hadoop::exception::{Halt, JavaException};
use crate::i18n::Message;
use crate::scenario::keys::Format;
use crate::scenario::{JobKind, ReaderSwitches};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunSummary {
    /// `None` if the format's class is not found.
    pub format: Option<Format>,
    /// A program has no `job` or `reader`.
    pub is_program: bool,
    pub job: JobKind,
    pub reader: ReaderSwitches,
    pub files: usize,
    pub bytes: u64,
    pub block_size: u64,
    pub nodes: u8,
    /// Tasks that run: none before the job is submitted, and no reducer once a map has failed.
    pub maps: usize,
    pub reduces: usize,
    /// Every job that the survey has come to, and which of them the other fields are about.
    pub jobs: Vec<JobTasks>,
    pub job_index: usize,
    /// How far the survey has come, from 0 to 1.
    pub surveyed: f32,
    pub outcome: Option<Outcome>,
    /// The sums over the tasks that the survey has finished.
    pub counters: Counters,
    pub notices: Vec<Message>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobTasks {
    pub maps: usize,
    pub reduces: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Succeeded,
    Failed(JavaException),
    /// The run can be stepped up to where we stopped it.
    Refused(Message),
}

impl Timeline {
    pub fn outcome(&self) -> Option<Outcome> {
        let failure = match self.program() {
            Some(program) => program.failure.as_ref(),
            None => self.survey.runner.failure.as_ref().map(|(_, halt)| halt),
        };
        self.survey.has_ended().then(|| match failure {
            Some(Halt::Thrown(exception)) => Outcome::Failed((**exception).clone()),
            Some(Halt::Refused(refusal)) => Outcome::Refused((**refusal).clone()),
            _ => Outcome::Succeeded,
        })
    }

    pub fn summary(&self) -> RunSummary {
        self.summary_at(self.survey.job)
    }

    fn tasks(&self) -> JobTasks {
        let (survey, runner) = (&self.survey, &self.survey.runner);
        let has_run = survey.index_of(Phase::End).is_some();
        let maps = if has_run { survey.maps().len() } else { runner.splits.len() };
        JobTasks { maps, reduces: runner.reduces() }
    }

    /// With the figures of this job.
    pub fn summary_at(&self, job_index: usize) -> RunSummary {
        let (job, runner) = (self.of(job_index).job(), &self.of(job_index).survey.runner);
        let files = job.fs.entries.iter().filter(|entry| !entry.is_directory());
        let outcome = self.outcome();
        let JobTasks { maps, reduces } = self.of(job_index).tasks();
        let has_succeeded = outcome == Some(Outcome::Succeeded);
        let mut notices = match &job.launch {
            Some(launch) => launch.notices(has_succeeded),
            None => job.conf.notices(has_succeeded),
        };
        if job.combiner && runner.shuffle.is_none() && !runner.parts.is_empty() {
            notices.push(message!("notice.combiner-unused"));
        }
        if job.reader != ReaderSwitches::default() && job.format() != Ok(Format::WholeFile) {
            notices.push(message!("notice.switches-unused"));
        }
        let spaced = files.clone().find(|file| file.path.trim() != file.path);
        notices
            .extend(spaced.map(|file| message!("notice.spaced-path", path = file.path.as_bytes())));
        RunSummary {
            format: job.format().ok(),
            is_program: job.is_program(),
            job: job.kind,
            reader: job.reader,
            files: files.clone().count(),
            bytes: files.fold(0, |sum, file| sum.saturating_add(file.length)),
            block_size: job.fs.block_size,
            nodes: job.fs.nodes,
            maps,
            reduces,
            jobs: self.jobs().map(Self::tasks).collect(),
            job_index: job_index - self.survey.job,
            surveyed: self.surveyed(),
            outcome,
            counters: runner.counters,
            notices,
        }
    }

    /// Of the job that is running, as nobody knows how many a program will submit.
    fn surveyed(&self) -> f32 {
        let (survey, reduces) = (self.survey.newest(), self.survey.newest().runner.reduces());
        let (Some(log), splits) = (survey.logs.last(), &survey.runner.splits) else {
            return 0.0;
        };
        let maps_share = if reduces > 0 { 0.95 } else { 1.0 };
        match log.phase {
            Phase::Submit => 0.0,
            Phase::Map(task) => {
                let within =
                    log.checkpoints.last().map_or(0.0, |checkpoint| checkpoint.task.progress());
                maps_share * (task as f32 + within.max(0.0)) / splits.len() as f32
            }
            Phase::Reduce(task) => maps_share + (1.0 - maps_share) * task as f32 / reduces as f32,
            Phase::End if survey.has_ended() => 1.0,
            Phase::End => 0.99,
        }
    }
}

impl RunSummary {
    /// Where a phase of the current job begins on the scrubber, and its width.
    pub fn share(&self, phase: Phase) -> (f64, f64) {
        self.share_in(self.job_index, phase)
    }

    /// The same for any job. All jobs are equally wide.
    pub fn share_in(&self, job: usize, phase: Phase) -> (f64, f64) {
        let ((from, width), jobs) = (self.jobs[job].share(phase), self.jobs.len() as f64);
        ((job as f64 + from) / jobs, width / jobs)
    }

    /// The job and the phase at a point of the scrubber, and how far into the phase that is.
    pub fn phase_at(&self, fraction: f64) -> (usize, Phase, f64) {
        let scaled = fraction * self.jobs.len() as f64;
        let job = (scaled as usize).min(self.jobs.len() - 1);
        let (phase, within) = self.jobs[job].phase_at(scaled - job as f64);
        (job, phase, within)
    }
}

impl JobTasks {
    /// The scrubber's four parts: how many phases each has, and its width.
    fn parts(&self) -> [(usize, f64); 4] {
        let widths = [(1, 10.0), (self.maps, 68.0), (self.reduces, 18.0), (1, 4.0)];
        let total: f64 = widths.iter().filter(|part| part.0 > 0).map(|part| part.1).sum();
        widths.map(|(phases, width)| (phases, if phases > 0 { width / total } else { 0.0 }))
    }

    fn share(&self, phase: Phase) -> (f64, f64) {
        let (part, index) = match phase {
            Phase::Submit => (0, 0),
            Phase::Map(task) => (1, task),
            Phase::Reduce(task) => (2, task),
            Phase::End => (3, 0),
        };
        let parts = self.parts();
        let width = parts[part].1 / parts[part].0.max(1) as f64;
        (parts[..part].iter().map(|part| part.1).sum::<f64>() + width * index as f64, width)
    }

    fn phase_at(&self, fraction: f64) -> (Phase, f64) {
        let mut rest = fraction.max(0.0);
        let kinds: [fn(usize) -> Phase; 4] =
            [|_| Phase::Submit, Phase::Map, Phase::Reduce, |_| Phase::End];
        for (kind, (phases, width)) in kinds.into_iter().zip(self.parts()) {
            if rest < width {
                let scaled = rest / width * phases as f64;
                let index = (scaled as usize).min(phases - 1);
                return (kind(index), scaled - index as f64);
            }
            rest -= width;
        }
        (Phase::End, 1.0)
    }
}

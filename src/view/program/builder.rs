//! Fills in a program's frames, its console and its failure.

use super::variables::{self, Opened};
use super::{ConsoleLine, Failure, OwnFrame, SourceLine};
use crate::hadoop::exception::{Halt, JavaException};
use crate::hadoop::tracer::OwnLine;
use crate::i18n::{Excerpt, Value};
use crate::timeline::position::{Leg, Position};
use crate::timeline::recorder::{Event, Step, method_of};
use crate::timeline::survey::PhaseLog;
use crate::timeline::{Timeline, TimelineError};
use crate::view::step::{Rows, StepView};
use std::collections::BTreeMap;

const CONSOLE_ROWS: usize = 100;
/// The lines that are shown beyond the latest one printed.
const ROWS_AHEAD: usize = 5;

impl From<OwnLine> for SourceLine {
    fn from(OwnLine { source, file, line, .. }: OwnLine) -> Self {
        Self { source, file: file.to_owned(), line }
    }
}

fn text<'a>(step: &'a Step, name: &str) -> Option<&'a str> {
    match step.message.get(name) {
        Some(Value::Text(text)) if !text.is_empty() => Some(text),
        _ => None,
    }
}

impl OwnFrame {
    /// `steps` are the frame's own since its call, and the last of them may be the current step.
    pub(in crate::view) fn new(at: OwnLine, steps: &[&Step], is_current: bool) -> Self {
        let mut notes = BTreeMap::new();
        for (index, step) in steps.iter().enumerate() {
            let Some(own) = step.frame().own else { continue };
            let change = text(step, "before").filter(|_| is_current && index + 1 == steps.len());
            let note = match (change, text(step, "name"), text(step, "value")) {
                (Some(before), Some(name), Some(value)) => {
                    Some(format!("{name}: {before} → {value}"))
                }
                _ => text(step, "note").map(str::to_owned),
            };
            let result = text(step, "result").map(|result| format!("→ {result}"));
            let note = Vec::from_iter(note.into_iter().chain(result)).join(" ");
            // When a loop goes round, the notes of its last turn give way, unless it has just ended.
            if step.event == Event::Line && step.message.get("holds") != Some(&false.into()) {
                notes.split_off(&own.line);
            }
            notes.extend((!note.is_empty()).then_some((own.line, note)));
        }
        Self { at: at.into(), notes: notes.into_iter().collect(), variables: Vec::new() }
    }
}

impl Timeline {
    /// Adds the variables of the program's frames to the view of a step.
    pub fn add_variables(&self, view: &mut StepView, opened: &Opened) -> Result<(), TimelineError> {
        let at = view.position;
        let steps = self.steps_at(at)?;
        let stack = &steps[at.step].stack;
        if stack.iter().all(|frame| frame.own.and_then(|own| own.call).is_none()) {
            return Ok(());
        }
        let seen = self.of(at.job).sightings(at)?;
        let Some(vm) = &seen.now else { return Ok(()) };
        let earlier_stack = seen.wanted.1.map_or(stack, |step| &steps[step].stack);
        for (shown, frame) in view.frames.iter_mut().rev().zip(stack.iter().rev()) {
            let (Some(own), Some(call)) = (&mut shown.own, frame.own.and_then(|it| it.call)) else {
                continue;
            };
            let is_new = steps[at.step].event == Event::Call && frame.depth == view.depth;
            let same =
                earlier_stack.iter().find(|it| (it.depth, it.site) == (frame.depth, frame.site));
            let earlier = same.and_then(|it| it.own?.call).filter(|_| !is_new);
            let earlier = seen.before.as_ref().zip(earlier);
            let earlier = earlier.filter(|(vm, call)| {
                vm.own_call(call.frame).is_some_and(|it| it.method == call.method)
            });
            own.variables = variables::rows(frame.site, call, vm, earlier, opened);
        }
        Ok(())
    }

    /// The console at a position: from the line `first`, or else up to the latest line.
    pub fn console_rows(
        &self,
        at: Position,
        first: Option<u64>,
    ) -> Result<Rows<ConsoleLine>, TimelineError> {
        let (console, steps) = (&self.survey.console, self.steps_at(at)?);
        let start = console.length_before(at);
        let now = start + steps[at.step].state.printed;
        let before = start + at.step.checked_sub(1).map_or(0, |step| steps[step].state.printed);
        let latest = (console.lines_within(now) + ROWS_AHEAD).saturating_sub(CONSOLE_ROWS);
        let first = first.map_or(latest, |first| first.min(console.lines() as u64) as usize);
        let line = |number| {
            let (range, bytes, is_error) = console.line(number);
            let is_printed = range.start < now;
            let bytes =
                &bytes[..if is_printed { bytes.len().min(now - range.start) } else { bytes.len() }];
            let shown = Excerpt::cut(bytes.strip_suffix(b"\n").unwrap_or(bytes), Excerpt::REPORTED);
            let mut text = String::from_utf8_lossy(&shown.head).into_owned();
            text.extend(shown.is_cut().then_some('…'));
            ConsoleLine {
                text,
                is_error,
                is_printed,
                is_fresh: is_printed && before < now.min(range.end),
            }
        };
        let shown = (first..console.lines()).take(CONSOLE_ROWS).map(line).collect();
        Ok(Rows { first: first as u64, shown, total: console.lines() as u64 })
    }

    /// The first phase that has ended with an exception.
    pub fn failed_phase(&self) -> Option<(&PhaseLog, &JavaException)> {
        self.jobs().flat_map(|job| &job.survey.logs).find_map(|log| match &log.ended {
            Some(Err(Halt::Thrown(exception))) => Some((log, &**exception)),
            _ => None,
        })
    }

    /// The step that throws the exception with which a phase has ended.
    pub fn throw_in(
        &self,
        log: &PhaseLog,
        exception: &JavaException,
    ) -> Result<Position, TimelineError> {
        let last = log.last_leg().unwrap_or_default();
        let is_on_line = |step: &Step| {
            let at = step.frame().own.map(|own| SourceLine::from(own).breakpoint());
            at.is_some() && at == exception.at
        };
        // After the exception, a task still cleans up and closes its output, which may take legs.
        let mut found = None;
        for leg in [last, Leg::first_of(last.round)] {
            let steps = self.steps_at(log.position(leg))?;
            let throws = || (0..steps.len()).filter(|&step| steps[step].event == Event::Throw);
            let at = |step| Position { step, ..log.position(leg) };
            // The program may have caught earlier ones.
            if let Some(step) = throws().rfind(|&step| is_on_line(&steps[step])) {
                return Ok(at(step));
            }
            found = found.or(throws().next().map(at));
        }
        let step = self.steps_at(log.position(last))?.len() - 1;
        Ok(found.unwrap_or(Position { step, ..log.position(last) }))
    }

    pub fn failure(&self) -> Result<Option<Failure>, TimelineError> {
        let Some((log, exception)) = self.failed_phase() else { return Ok(None) };
        let at = self.throw_in(log, exception)?;
        let (view, steps) = (self.view(at)?, self.steps_at(at)?);
        let frames = steps[at.step].stack.iter().rev();
        let stack: Vec<_> = frames
            .map(|it| (method_of(it.site).to_owned(), it.own.map(SourceLine::from)))
            .collect();
        let is_thrown = !exception.is_compile_error();
        Ok(Some(Failure {
            exception: if is_thrown { exception.simple_name().to_owned() } else { String::new() },
            message: exception.message.clone(),
            cause: exception.cause.clone(),
            at: stack.iter().find_map(|(_, at)| at.clone()),
            stack: if is_thrown { stack } else { Vec::new() },
            record: view.current_record().cloned(),
            place: view.place,
        }))
    }
}

//! What a program makes of the bytes of a `Text`: an array with a stale tail, or another encoding.

use super::evidence::Evidence;
use super::spot::{Lines, Spot};
use super::{Judged, Mistake, Said, output};
use crate::findings::{Finding, input};
use crate::hadoop::io::text;
use crate::hadoop::program::probe::Plan;
use crate::hadoop::program::values;
use crate::i18n::Excerpt;
use crate::java::{Ref, Vm};
use crate::timeline::position::Phase;

const MOST_LINES: usize = 4;

#[derive(Default)]
pub struct Texts {
    tails: Vec<Tail>,
    /// What `toString()` makes of the first bytes of the current record that are not UTF-8.
    garbled: Option<String>,
    /// The jobs whose mapper has had such a string.
    decoding_jobs: Vec<usize>,
}

/// A line at which `getBytes()` has given more than the content.
struct Tail {
    spot: Spot,
    content: Excerpt,
    rest: Excerpt,
    /// Whether the statement also asks for the length, as a right one does, and whether its method does.
    has_length: (bool, bool),
}

fn bytes_of(vm: &Vm, object: Ref) -> Option<&[u8]> {
    let is_text = !object.is_null() && values::class_name(vm, object) == "Text";
    let array = vm.bytes(is_text.then(|| vm.field_named(object, "bytes"))?.object()).ok()?;
    array.get(..vm.field_named(object, "length").int() as usize)
}

impl Texts {
    pub fn begin_phase(&mut self) {
        self.garbled = None;
    }

    /// Returns whether the program itself has called `getBytes()`.
    pub fn tail(&mut self, vm: &Vm, array: Ref, length: usize, lines: &Lines) -> bool {
        // The frames of `getBytes` and `Probe.bytesOf` lie above the caller's.
        let Some(open) = lines.calls.last().filter(|open| open.call.frame + 3 == vm.depth()) else {
            return vm.own_call(vm.depth().saturating_sub(3)).is_some();
        };
        let (content, rest) = vm.bytes(array).unwrap_or_default().split_at(length);
        let is_here =
            |tail: &Tail| (tail.spot.method, tail.spot.line) == (open.spot.method, open.spot.line);
        let is_blank = |bytes: &[u8]| bytes.iter().take(Excerpt::HEAD).all(|&byte| byte == 0);
        let tail = || Tail {
            spot: open.spot,
            content: Excerpt::of(content),
            rest: Excerpt::of(rest),
            has_length: (
                vm.statement_calls(open.call, "getLength"),
                vm.method_calls(open.call, "getLength"),
            ),
        };
        match self.tails.iter().position(is_here) {
            // Bytes of an earlier record show more than zeros do.
            Some(known) if is_blank(&self.tails[known].rest.head) && !is_blank(rest) => {
                self.tails[known] = tail();
            }
            None if self.tails.len() < MOST_LINES => self.tails.push(tail()),
            _ => {}
        }
        true
    }

    pub fn lend(&mut self, vm: &Vm, object: Ref, is_key: bool, lines: &Lines) {
        if !matches!(lines.phase, Phase::Map(_)) || self.decoding_jobs.contains(&lines.job) {
            return;
        }
        let garbled = bytes_of(vm, object).and_then(|bytes| {
            let rest = &bytes[str::from_utf8(bytes).err()?.valid_up_to()..];
            let decoded = text::to_string(&rest[..rest.len().min(32)]);
            Some(decoded.chars().take_while(|c| !c.is_ascii()).take(3).collect())
        });
        self.garbled = if is_key { garbled } else { garbled.or(self.garbled.take()) };
    }

    fn look_at(&mut self, vm: &Vm, objects: impl IntoIterator<Item = Ref>, job: usize) {
        let Some(garbled) = &self.garbled else { return };
        let has_it = |object| match bytes_of(vm, object) {
            Some(bytes) => memchr::memmem::find(bytes, garbled.as_bytes()).is_some(),
            None => {
                vm.is_string(object) && vm.rust_string(object).is_ok_and(|it| it.contains(garbled))
            }
        };
        if objects.into_iter().any(has_it) {
            self.decoding_jobs.push(job);
            self.garbled = None;
        }
    }

    pub fn wrote(&mut self, vm: &Vm, pair: [Ref; 2], lines: &Lines) {
        self.look_at(vm, pair, lines.job);
    }

    pub fn follow(&mut self, vm: &Vm, lines: &Lines) {
        let Some(open) = lines.calls.last().filter(|_| self.garbled.is_some()) else { return };
        let locals = vm.locals(open.call.frame, None).into_iter();
        let objects = locals.filter_map(|(local, value)| values::Typed::of(local, value).object());
        let with_elements = objects.flat_map(|object| {
            let elements =
                values::elements(vm, object).into_iter().flat_map(|it| it.each.take(100));
            elements.filter_map(|(_, element)| element.object()).chain([object])
        });
        self.look_at(vm, with_elements, lines.job);
    }
}

pub fn check_tails(evidence: &Evidence) -> Judged {
    let tails = &evidence.watched()?.texts.tails;
    let Some(tail) = tails.iter().min_by_key(|tail| tail.has_length) else {
        return Ok(Said::default());
    };
    // A method that knows both lengths may mean to use that of the array, but not its stale bytes.
    let spoiling = Plan { spoils: true, ..Plan::default() };
    if tail.has_length.1 && evidence.changed_by(spoiling)?.is_none() {
        return Ok(Said::default());
    }
    let changed = evidence.changed_by(Plan { trims: true, ..Plan::default() })?;
    // A program that fills the array itself may need its spare room.
    let finding =
        changed.filter(|(_, [_, trimmed])| !trimmed.has_failed).map(|(_, [usual, trimmed])| {
            let message = message!(
                "mistake.tail",
                line = tail.spot.line,
                length = tail.content.length,
                extra = tail.rest.length,
                rest = Excerpt { length: tail.rest.length, ..Excerpt::cut(&tail.rest.head, 12) }
            );
            let headings = [message!("mistake.tail.trimmed"), message!("mistake.this-run")];
            Finding {
                comparison: Some(output::compare(headings, [trimmed, usual])),
                ..evidence.finding_at(Mistake::TextBytesTail, message, &tail.spot)
            }
        });
    Ok(Said::from_iter(finding))
}

/// The checks of the input's content, for each job that has run again.
pub fn check_input(evidence: &Evidence) -> Judged {
    let (watched, mut said) = (evidence.watched()?, Said::default());
    let is_alone = evidence.timeline.jobs().count() == 1;
    for (job, timeline) in evidence.timeline.jobs().enumerate().take(watched.lines.job + 1) {
        let decodes = watched.texts.decoding_jobs.contains(&job);
        let (findings, notes) = input::check(timeline, evidence.depth, decodes);
        for finding in findings {
            if said.findings.iter().all(|known| known.id != finding.id) {
                // Each job numbers the files in its own way.
                let evidence = if is_alone { finding.evidence } else { Vec::new() };
                said.findings.push(Finding { evidence, ..finding });
            }
        }
        said.remarks
            .extend(notes.into_iter().filter(|note| job == 0 && note.id != "finding.undecoded"));
    }
    Ok(said)
}

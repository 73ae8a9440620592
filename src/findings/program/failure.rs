//! Turns the exception with which a program has failed into its cause.

use super::evidence::Evidence;
use super::{Judged, Mistake, Said};
use crate::findings::{Finding, Id};
use crate::hadoop::exception::JavaException;
use crate::hadoop::program::probe::{Input, Plan};
use crate::hadoop::program::values::{self, Typed};
use crate::i18n::{Excerpt, Message};
use crate::java::{OwnCall, Vm};
use crate::timeline::position::{Phase, Position};
use crate::timeline::step::Step;

/// The step that throws, and what the program had at hand.
struct Scene<'a> {
    evidence: &'a Evidence<'a>,
    exception: &'a JavaException,
    at: Position,
    step: &'a Step,
    /// The program's innermost call, with its JVM.
    call: Option<(OwnCall, &'a Vm)>,
    /// The value that `map()` had been given.
    record: Option<Excerpt>,
}

/// A cause, and the declaration that is to blame if no running line is.
type Cause = (Id, Message, Option<String>);

fn cause(mistake: Mistake, message: Message) -> Option<Cause> {
    Some((Id::Program(mistake), message, None))
}

fn simple(class: &str) -> &str {
    class.rsplit(['.', '$', ' ']).next().unwrap_or_default()
}

pub fn check(evidence: &Evidence) -> Judged {
    let timeline = evidence.timeline;
    let Some((log, exception)) = timeline.failed_phase() else { return Ok(Said::default()) };
    let at = timeline.throw_in(log, exception).ok();
    let steps = at.and_then(|at| timeline.steps_at(at).ok());
    let sightings = at.and_then(|at| timeline.of(at.job).sightings(at).ok());
    let mut found = None;
    if let Some((at, steps)) = at.zip(steps.as_ref()) {
        let step = &steps[at.step];
        let call = step.stack.iter().rev().find_map(|frame| frame.own?.call);
        let call = call.zip(sightings.as_ref().and_then(|seen| seen.now.as_ref()));
        let record = step.state.record.as_ref().map(|(_, value)| value.clone());
        let scene = Scene { evidence, exception, at, step, call, record };
        found = scene.cause()?.or_else(|| scene.on_record());
    }
    let finding = match found {
        Some((id, message, declared_at)) => {
            let finding = evidence.finding(id, message, at);
            Finding { at: declared_at.or(exception.at.clone()).or(finding.at), ..finding }
        }
        None => Finding {
            title: Some(message!("mistake.fails.title", exception = exception.simple_name())),
            cure: None,
            at: exception.at.clone(),
            ..evidence.finding(Id::JobFails, exception.cause.clone(), at)
        },
    };
    Ok(Said::from_iter([finding]))
}

impl Scene<'_> {
    fn cause(&self) -> Judged<Option<Cause>> {
        Ok(match self.exception.simple_name() {
            "IOException" => self.rejected_pair(),
            "ClassCastException" => self.wrong_class(),
            "NoSuchMethodException" => self.no_constructor(),
            "FileAlreadyExistsException" => self.output_exists(),
            "ArrayIndexOutOfBoundsException" => self.missing_element(),
            "NumberFormatException" | "ParseException" | "DateTimeParseException" => {
                self.unparsed()?
            }
            "NullPointerException" => self.null(),
            _ => None,
        })
    }

    /// Any other exception from one of the program's lines in `map()`.
    fn on_record(&self) -> Option<Cause> {
        let record = self.record.clone().filter(|_| self.exception.cause.id == "program.exception");
        let message = self.other("at-record").with("record", record?);
        let message = message.with("at", self.exception.at.as_ref()?);
        let words = &self.exception.message;
        Some((Id::JobFails, message.with("words", words).with("hasWords", !words.is_empty()), None))
    }

    /// A cause without an id of its own.
    fn other(&self, kind: &str) -> Message {
        message!("mistake.fails", exception = self.exception.simple_name(), kind = kind)
    }

    fn rejected_pair(&self) -> Option<Cause> {
        let text = &self.exception.message;
        if let Some(rest) = text.strip_prefix("Type mismatch in ") {
            let (part, rest) = rest.split_once(" from map: expected ")?;
            let (expected, received) = rest.split_once(", received ")?;
            let message = message!(
                "mistake.output-type",
                part = part,
                expected = simple(expected),
                received = simple(received),
                kind = if self.exception.at.is_some() { "written" } else { "passed-on" }
            );
            return cause(Mistake::MapOutputType, message);
        }
        if let Some(rest) = text.strip_prefix("Illegal partition for ") {
            let (key, partition) = rest.strip_suffix(')')?.rsplit_once(" (")?;
            let reducers = self.evidence.timeline.of(self.at.job).job().reduces().ok()?;
            let message = message!(
                "mistake.partition",
                key = key.as_bytes(),
                partition = partition.parse::<i64>().ok()?,
                reducers = reducers,
                last = reducers - 1
            );
            return cause(Mistake::IllegalPartition, message);
        }
        // A SequenceFile's writer has almost the same words, without the first "class".
        let (part, rest) = text.strip_prefix("wrong ")?.split_once(" class: class ")?;
        let (received, expected) = rest.split_once(" is not ")?;
        let message = message!(
            "mistake.combiner-types",
            part = part,
            expected = simple(expected),
            received = simple(received)
        );
        cause(Mistake::CombinerChangesTypes, message)
    }

    fn wrong_class(&self) -> Option<Cause> {
        let text = self.exception.message.strip_prefix("class ")?;
        let Some((given, rest)) = text.split_once(" cannot be cast to class ") else {
            // `asSubclass` names only the class.
            let message = message!("mistake.not-comparable", class = simple(text));
            let has_sort = self.exception.at.is_none();
            return has_sort.then(|| {
                (Id::Program(Mistake::KeyNotComparable), message, self.declaration(text))
            });
        };
        let (given, wanted) = (simple(given), simple(rest.split(' ').next()?));
        if wanted == "WritableComparable" {
            return cause(
                Mistake::KeyNotComparable,
                message!("mistake.not-comparable", class = given),
            );
        }
        if given == "TaggedInputSplit" {
            return Some((Id::JobFails, self.other("tagged-split"), None));
        }
        let (call, vm) = self.call?;
        let program = self.evidence.program;
        let locals = vm.locals(call.frame, None);
        let mut parameters = locals.iter().filter(|(local, _)| local.name != "this").take(2);
        let is_given = |(local, value): &(&_, _)| {
            Typed::of(local, *value).object().is_some_and(|it| values::class_name(vm, it) == given)
        };
        let position = parameters.clone().position(|it| is_given(it) && it.0.type_name == wanted);
        let position = position.or_else(|| parameters.position(is_given));
        let typed = |id| {
            let part = if position == Some(0) { "key" } else { "value" };
            Message::new(id).with("part", part).with("received", given).with("expected", wanted)
        };
        let declared_at = call.statement.is_none().then(|| program.method_location(call.method));
        let declared_at = declared_at.flatten().map(|at| at.to_string());
        let (mistake, message) = match program.method_name(call.method) {
            "map" if position.is_some() => (Mistake::InputKeyType, typed("mistake.input-type")),
            "reduce" if self.step.is_within("NewCombinerRunner.combine") => {
                (Mistake::CombinerChangesTypes, typed("mistake.combiner-types").with("takes", true))
            }
            "reduce" | "getPartition"
                if given.ends_with("Writable") || given == "Text" || position.is_some() =>
            {
                let message = typed("mistake.output-type").with("kind", "taken");
                (Mistake::MapOutputType, message.with("method", program.method_name(call.method)))
            }
            _ => return None,
        };
        Some((Id::Program(mistake), message, declared_at))
    }

    fn declaration(&self, class: &str) -> Option<String> {
        let program = self.evidence.program;
        Some(program.class_location(program.class(class)?)?.to_string())
    }

    fn no_constructor(&self) -> Option<Cause> {
        let name = self.exception.message.split_once(".<init>(")?.0;
        let class = self.evidence.program.class(name)?;
        let (mistake, message) = if self.evidence.program.is_inner(class) {
            (Mistake::InnerClassNotStatic, message!("mistake.inner-class"))
        } else {
            let is_chunk_reader = !self.exception.message.ends_with("()");
            (
                Mistake::NoDefaultConstructor,
                message!("mistake.no-constructor", chunk = is_chunk_reader),
            )
        };
        let is_own = self.evidence.program.is_own(class);
        let message = message.with("class", simple(name)).with("own", is_own);
        Some((Id::Program(mistake), message, self.declaration(name)))
    }

    fn output_exists(&self) -> Option<Cause> {
        let path = self
            .exception
            .message
            .strip_prefix("Output directory ")?
            .strip_suffix(" already exists")?;
        cause(
            Mistake::OutputExists,
            message!(
                "mistake.output-exists",
                path = path,
                later = self.at.phase == Phase::End || self.at.job > 0
            ),
        )
    }

    fn missing_element(&self) -> Option<Cause> {
        let (index, length) = self
            .exception
            .message
            .strip_prefix("Index ")?
            .split_once(" out of bounds for length ")?;
        let (index, length) = (index.parse::<i64>().ok()?, length.parse::<usize>().ok()?);
        let (call, vm) = self.call?;
        let locals = vm.locals(call.frame, call.statement);
        let fields =
            values::this_of(&locals).map(|this| values::fields(vm, this)).unwrap_or_default();
        let mut variables =
            locals.into_iter().chain(fields.iter().map(|(field, value)| (field, *value)));
        let array = variables.find(|(variable, value)| {
            variable.type_name == "String[]" && vm.array_length(value.object()) == Ok(length)
        });
        if matches!(self.at.phase, Phase::Submit | Phase::End) && !vm.statement_calls(call, "split")
        {
            let message = self.other("arguments").with("name", &array?.0.name);
            return Some((Id::JobFails, message.with("index", index).with("length", length), None));
        }
        if array.is_none() && !vm.statement_calls(call, "split") {
            return None;
        }
        let kind = match (&self.record, array) {
            (Some(record), _) if record.head.trim_ascii().is_empty() => "blank",
            (Some(_), _) => "short",
            (None, Some(_)) => "array",
            (None, None) => "unknown",
        };
        let parts = array.map(|(variable, value)| values::text(vm, Typed::of(variable, value)));
        let message = message!(
            "mistake.split-index",
            kind = kind,
            record = self.record.clone().unwrap_or_default(),
            parts = parts.unwrap_or_default(),
            index = index,
            length = length,
            needed = index + 1
        );
        cause(Mistake::SplitIndex, message)
    }

    fn unparsed(&self) -> Judged<Option<Cause>> {
        let text = self.exception.message.split_once('"').and_then(|it| it.1.rsplit_once('"'));
        let text = text.map_or("", |it| it.0);
        if let Some(header) = self.header_with(text)? {
            let message = message!("mistake.header", record = header, text = text.as_bytes());
            return Ok(cause(Mistake::ParseHeader, message));
        }
        let kind = match text.trim() {
            _ if self.exception.simple_name() != "NumberFormatException" => return Ok(None),
            "" => "empty-number",
            trimmed if trimmed != text && trimmed.parse::<f64>().is_ok() => "padded-number",
            trimmed if trimmed.bytes().all(|it| it.is_ascii_digit()) => "large-number",
            trimmed if trimmed.parse::<f64>().is_ok() => "fraction",
            _ => "no-number",
        };
        Ok(Some((Id::JobFails, self.other(kind).with("text", text.as_bytes()), None)))
    }

    /// A file's first line that holds this word, if the job gets further without such lines.
    fn header_with(&self, word: &str) -> Judged<Option<Excerpt>> {
        let is_number = word.trim_matches(['\u{feff}', ' ']).parse::<f64>().is_ok();
        let runner = &self.evidence.timeline.of(self.at.job).survey.runner;
        let header = match self.at.phase {
            _ if is_number => None,
            Phase::Map(_) => self.record.clone().filter(|_| self.at.round == 1),
            Phase::Reduce(_) if !word.is_empty() => {
                let chunks = runner.splits.iter().flat_map(|split| split.chunks.iter());
                chunks.filter(|chunk| chunk.start == 0).find_map(|chunk| {
                    let head = runner.job.fs.entries[chunk.file].read(0, Excerpt::REPORTED).ok()?;
                    let line = head.split(|byte| matches!(byte, b'\n' | b'\r')).next()?;
                    memchr::memmem::find(line, word.as_bytes()).map(|_| Excerpt::of(line))
                })
            }
            _ => None,
        };
        if header.is_none() {
            return Ok(None);
        }
        let plan = Plan { job: Some(self.at.job), input: Input::WithoutHeaders, ..Plan::default() };
        // In that run, a map reads the second line in its second round.
        let is_as_early = |(phase, round): (Phase, u64)| match phase {
            Phase::Map(_) => phase == self.at.phase && round <= 2,
            _ => !matches!(self.at.phase, Phase::Map(_)),
        };
        let fails_again = self.evidence.run(plan)?.first_failure.is_some_and(is_as_early);
        Ok(header.filter(|_| !fails_again))
    }

    fn null(&self) -> Option<Cause> {
        if let Some(class) = self.exception.message.strip_prefix("no serializer for ") {
            return Some((
                Id::JobFails,
                self.other("not-writable").with("class", simple(class)),
                None,
            ));
        }
        let (call, vm) = self.call?;
        let program = self.evidence.program;
        let this = values::this_of(&vm.locals(call.frame, None))?;
        let mut fields = values::fields(vm, this).into_iter();
        let (field, _) =
            fields.find(|(field, value)| field.prim.is_none() && value.object().is_null())?;
        let kind = match program.method_name(call.method) {
            "write" if program.method_params(call.method).len() == 1 => "null-written",
            "readFields" => "null-read",
            _ => return None,
        };
        Some((Id::JobFails, self.other(kind).with("field", field.name), None))
    }
}

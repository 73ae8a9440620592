//! The driver and each task have a JVM of their own, so a static field carries nothing between them.
//!
//! A field counts if one kind of JVM changes it, and another later reads it and never changes it.
//! That leaves out a field that each task fills or reuses for itself.

use super::evidence::Evidence;
use super::spot::{Lines, Spot};
use super::{Judged, Mistake, Said};
use crate::hadoop::program::values::{self, Typed};
use crate::java::{ClassId, Event, StaticField, Value, Vm};
use crate::timeline::position::Phase;
use rustc_hash::{FxHashMap, FxHashSet};

/// A kind of JVM. The number is the job's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Driver,
    Map(usize),
    Reduce(usize),
}

impl Role {
    fn of(lines: &Lines) -> Self {
        match lines.phase {
            Phase::Map(_) => Self::Map(lines.job),
            Phase::Reduce(_) => Self::Reduce(lines.job),
            Phase::Submit | Phase::End => Self::Driver,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Driver => "driver",
            Self::Map(_) => "map",
            Self::Reduce(_) => "reduce",
        }
    }
}

#[derive(Clone)]
struct Access {
    role: Role,
    /// The class whose method Hadoop has called.
    caller: ClassId,
    spot: Spot,
    text: String,
}

/// A field that a running statement names.
struct Named {
    field: StaticField,
    is_read: bool,
    frame: usize,
    spot: Spot,
}

#[derive(Default)]
struct Jvm {
    /// What each field was last seen to hold.
    texts: FxHashMap<StaticField, String>,
    named: Vec<Named>,
}

#[derive(Default)]
pub struct Statics {
    driver: Jvm,
    task: Jvm,
    last_changes: FxHashMap<StaticField, Access>,
    changers: FxHashSet<(StaticField, Role)>,
    /// Each field's name, with a change in one JVM and a read in another that misses it.
    missed: Vec<(StaticField, String, [Access; 2])>,
}

impl Statics {
    pub fn begin_phase(&mut self, lines: &Lines) {
        if !lines.is_in_driver() {
            self.task = Jvm::default();
        }
    }

    fn jvm(&mut self, lines: &Lines) -> &mut Jvm {
        if lines.is_in_driver() { &mut self.driver } else { &mut self.task }
    }

    pub fn begin_statement(&mut self, vm: &Vm, event: Event, lines: &Lines) {
        let (Event::Line { .. }, Some(open)) = (event, lines.calls.last()) else { return };
        let mut named = vm.statics_named(open.call).peekable();
        // Each JVM runs the static initializers for itself.
        let initializes = || lines.calls.iter().any(|open| open.spot.method.ends_with("<clinit>"));
        if named.peek().is_some() && !initializes() {
            let (frame, spot) = (open.call.frame, open.spot);
            let named = named.map(|(field, is_read)| Named { field, is_read, frame, spot });
            self.jvm(lines).named.extend(named);
        }
    }

    /// Is called before `lines` has moved on.
    pub fn end_statement(&mut self, vm: &Vm, event: Event, lines: &Lines) {
        let jvm = self.jvm(lines);
        match event {
            Event::Enter(_) => return,
            Event::Leave(method) if vm.program().method_name(method) == "<clinit>" => {
                for field in vm.static_fields(vm.program().method_class(method)) {
                    jvm.texts.extend(text_of(vm, field, None).map(|(_, text)| (field, text)));
                }
            }
            _ => {}
        }
        while let Some(named) = self.jvm(lines).named.pop_if(|it| it.frame + 1 >= vm.depth()) {
            self.judge(vm, &named, lines);
        }
    }

    fn judge(&mut self, vm: &Vm, &Named { field, is_read, spot, .. }: &Named, lines: &Lines) {
        let (Some((name, text)), Some(outermost)) = (text_of(vm, field, None), lines.calls.first())
        else {
            return;
        };
        let before = self.jvm(lines).texts.insert(field, text.clone());
        let before = before.or_else(|| Some(text_of(vm, field, Some(Value::default()))?.1));
        let (role, caller) = (Role::of(lines), vm.program().method_class(outermost.call.method));
        let access = Access { role, caller, spot, text };
        if before.as_ref() != Some(&access.text) || !is_read {
            if role != Role::Driver && self.changers.insert((field, role)) {
                self.missed.retain(|(missed, _, [_, read])| (*missed, read.role) != (field, role));
            }
            self.last_changes.insert(field, access);
            return;
        }
        let Some(change) = self.last_changes.get(&field) else { return };
        // A class that two jobs use, or that both combines and reduces, keeps the field for itself.
        let is_own_affair =
            change.caller == caller && role != Role::Driver && change.role != Role::Driver;
        let is_known =
            self.missed.iter().any(|(it, _, [_, read])| (*it, read.role) == (field, role));
        if change.role != role
            && change.text != access.text
            && !is_own_affair
            && !is_known
            && !self.changers.contains(&(field, role))
        {
            self.missed.push((field, name, [change.clone(), access]));
        }
    }
}

/// The field's name, and the text of this value or else of its own.
fn text_of(vm: &Vm, field: StaticField, value: Option<Value>) -> Option<(String, String)> {
    let (variable, own) = vm.static_field(field)?;
    let text = values::text_or_class(vm, Typed::of(&variable, value.unwrap_or(own)));
    Some((variable.name, text))
}

pub fn check(evidence: &Evidence) -> Judged {
    let missed = evidence.watched()?.statics.missed.first();
    Ok(Said::from_iter(missed.map(|(_, name, [change, read])| {
        let message = message!(
            "mistake.static",
            field = name,
            writer = change.role.name(),
            setAt = change.spot.at(),
            set = &change.text,
            reader = read.role.name(),
            line = read.spot.line,
            read = &read.text
        );
        evidence.finding_at(Mistake::StaticNotShared, message, &read.spot)
    })))
}

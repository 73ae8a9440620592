//! Exceptions, refusals and stack traces. A trace has only the program's own frames.

use super::{Frame, Result, Stop, Vm};
use crate::i18n::Message;
use crate::java::program::CodeId;
use crate::java::{
    ClassId, Diagnostic, DiagnosticKind, Location, MethodId, Ref, Slot, Value, Variable,
};

/// The fields of Throwable.
const MESSAGE: Slot = Slot(0);
const CAUSE: Slot = Slot(1);
const TRACE: Slot = Slot(2);

/// As in the JVM.
const MOST_TRACED_FRAMES: usize = 1024;

#[derive(Clone, Debug, PartialEq)]
pub struct FrameInfo {
    pub method: MethodId,
    pub at: Location,
    /// Empty in an exception's trace.
    pub variables: Vec<(Variable, Value)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exception {
    pub class: String,
    pub message: Option<String>,
    pub cause: Ref,
    /// The program's innermost frame.
    pub at: Option<Location>,
    /// The outermost first.
    pub trace: Vec<FrameInfo>,
}

/// The code and instruction of each frame, the innermost first.
#[derive(Clone)]
struct Trace(Vec<(CodeId, u32)>);

impl Stop {
    /// As in Java, to throw null is to throw a NullPointerException. The VM creates the object when
    /// the native returns, so a method that only reads the VM can throw it too.
    pub const NULL_POINTER: Self = Self::Throw(Ref::NULL);
}

impl Vm {
    /// Creates an exception, without running a constructor.
    pub fn throw(&mut self, class: &str, message: &str) -> Stop {
        let stop = self.throw_bare(class);
        if let Stop::Throw(exception) = stop {
            let message = self.new_str(message);
            self.set(exception, MESSAGE, message.into());
        }
        stop
    }

    pub fn throw_bare(&mut self, class: &str) -> Stop {
        let Some(class) = self.program.class(class) else { return self.unsupported(class) };
        let exception = self.new_object(class);
        self.fill_trace(exception);
        Stop::Throw(exception)
    }

    pub(super) fn throw_caused(&mut self, class: &str, cause: Ref) -> Stop {
        let stop = self.throw_bare(class);
        if let Stop::Throw(exception) = stop {
            self.set(exception, CAUSE, cause.into());
        }
        stop
    }

    pub(super) fn throw_class_cast(&mut self, from: ClassId, to: ClassId) -> Stop {
        let names = [from, to].map(|class| self.program.class_name(class));
        let home = |name: &str| match name.trim_start_matches('[') {
            _ if name.starts_with('[') && name.len() == 2 => {
                "module java.base of loader 'bootstrap'"
            }
            name if name.trim_start_matches('L').starts_with("java.") => {
                "module java.base of loader 'bootstrap'"
            }
            _ => "unnamed module of loader 'app'",
        };
        let ([from, to], [first, second]) = (names, names.map(home));
        let homes = if first == second {
            format!("{from} and {to} are in {first}")
        } else {
            format!("{from} is in {first}; {to} is in {second}")
        };
        self.throw(
            "java.lang.ClassCastException",
            &format!("class {from} cannot be cast to class {to} ({homes})"),
        )
    }

    pub fn refuse(&self, message: Message) -> Stop {
        Stop::Refused(Box::new(Diagnostic {
            kind: DiagnosticKind::Refusal,
            message,
            at: self.location(),
        }))
    }

    pub fn unsupported(&self, what: &str) -> Stop {
        self.refuse(message!("java.unsupported", what = what))
    }

    pub(super) fn linked<T>(&self, result: std::result::Result<T, Diagnostic>) -> Result<T> {
        result.map_err(|diagnostic| self.refuse(diagnostic.message))
    }

    fn own_frames(&self) -> impl DoubleEndedIterator<Item = &Frame> {
        self.frames.iter().filter(|frame| self.program.code(frame.code).source.is_some())
    }

    pub(super) fn fill_trace(&mut self, exception: Ref) {
        let is_constructing = |frame: &&Frame| {
            let method = self.program.method_info(self.program.code(frame.code).method);
            method.is_constructor() && self.instance_of(exception, method.class)
        };
        let frames = self.own_frames().rev().skip_while(is_constructing).take(MOST_TRACED_FRAMES);
        let trace = Trace(frames.map(|frame| (frame.code, frame.pc)).collect());
        self.fuel -= 50 + trace.0.len() as i64;
        let trace = self.new_payload(trace);
        self.set(exception, TRACE, trace.into());
    }

    fn frame_info(&self, code: CodeId, pc: u32) -> Option<FrameInfo> {
        let code = self.program.code(code);
        let line = if pc == code.entry {
            self.program.method_info(code.method).decl.line
        } else {
            code.lines[pc as usize - 1].number
        };
        Some(FrameInfo {
            method: code.method,
            at: self.program.location(code.source, line)?,
            variables: Vec::new(),
        })
    }

    /// Where the program's innermost frame is.
    pub fn location(&self) -> Option<Location> {
        let frame = self.own_frames().next_back()?;
        Some(self.frame_info(frame.code, frame.pc)?.at)
    }

    /// The program's own frames with their variables, the outermost first.
    pub fn frames(&self) -> Vec<FrameInfo> {
        let describe = |frame: &Frame| {
            let variables = self.program.code(frame.code).variables.iter();
            let mut variables = Vec::from_iter(
                variables.filter(|(_, scope)| scope.contains(&frame.pc.saturating_sub(1))),
            );
            variables.sort_by_key(|(variable, _)| variable.slot.0);
            let value = |variable: &Variable| {
                self.stack[frame.base as usize + usize::from(variable.slot.0)]
            };
            let variables = variables
                .into_iter()
                .map(|(variable, _)| (variable.clone(), value(variable)))
                .collect();
            Some(FrameInfo { variables, ..self.frame_info(frame.code, frame.pc)? })
        };
        self.own_frames().filter_map(describe).collect()
    }

    pub fn exception(&self, exception: Ref) -> Exception {
        let frames = self
            .payload::<Trace>(self.get(exception, TRACE).object())
            .map_or(&[][..], |trace| &trace.0);
        let trace: Vec<_> =
            frames.iter().rev().filter_map(|&(code, pc)| self.frame_info(code, pc)).collect();
        let class = self.heap.get(exception).map(|object| self.program.class_name(object.class));
        Exception {
            class: class.unwrap_or("java.lang.NullPointerException").into(),
            message: self.rust_string(self.get(exception, MESSAGE).object()).ok(),
            cause: self.get(exception, CAUSE).object(),
            at: trace.last().map(|frame| frame.at.clone()),
            trace,
        }
    }

    pub fn root_cause(&self, exception: Ref) -> Ref {
        let cause = |&exception: &Ref| {
            Some(self.get(exception, CAUSE).object()).filter(|cause| !cause.is_null())
        };
        // Causes can form a ring.
        std::iter::successors(Some(exception), cause).take(1000).last().unwrap_or(exception)
    }
}

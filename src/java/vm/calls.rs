//! Calls from Rust into Java, and the initialization of classes.

use super::{ClassState, Env, Event, Frame, Result, Stop, Vm, entry};
use crate::java::program::CodeId;
use crate::java::{Chars, ClassId, MethodId, Ref, Value};

/// About as deep as the JVM's default stack gets.
const MOST_FRAMES: usize = 16_000;
const MOST_REGISTERS: usize = 1 << 21;

/// Each call from Rust takes room on Rust's own stack.
const MOST_NESTING: u32 = 100;

/// What a virtual call runs for the objects of one class. A caller that keeps it saves the lookup.
#[derive(Clone, Copy, PartialEq)]
pub struct Callee(CodeId);

impl Vm {
    pub fn callee(&self, class: ClassId, method: MethodId) -> Result<Callee> {
        self.linked(self.program.virtual_code(class, method)).map(Callee)
    }

    /// Makes room for a frame whose registers end at `end`.
    #[cold]
    pub(super) fn grow_stack(&mut self, end: usize) -> Result<()> {
        if self.frames.len() >= MOST_FRAMES || end > MOST_REGISTERS {
            return Err(self.throw_bare("java.lang.StackOverflowError"));
        }
        self.stack.resize(end.max(self.stack.len()), Value::NULL);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn has_room(&self, end: usize) -> bool {
        end <= self.stack.len() && self.frames.len() < MOST_FRAMES
    }

    #[inline(always)]
    pub(super) fn is_ready(&self, class: ClassId) -> bool {
        self.class_states.get(class.0 as usize) == Some(&ClassState::Ready)
    }
}

impl Env<'_> {
    /// Calls exactly this method. The first argument is `this`, unless the method is static.
    pub fn call(&mut self, method: MethodId, args: &[Value]) -> Result<Value> {
        let class = self.program.method_class(method);
        if !self.is_ready(class) {
            args.iter().for_each(|arg| self.pin(arg.object()));
            let initialized = self.initialize(class);
            args.iter().for_each(|arg| self.unpin(arg.object()));
            initialized?;
        }
        let compiled = self.program.method_info(method).code.get().copied();
        self.enter(compiled.map_or_else(|| self.linked(self.program.code_of(method)), Ok)?, args)
    }

    /// Calls the override of this method in the class of the first argument.
    pub fn call_virtual(&mut self, method: MethodId, args: &[Value]) -> Result<Value> {
        let Some(object) = args.first().and_then(|this| self.heap.get(this.object())) else {
            return Err(self.throw_bare("java.lang.NullPointerException"));
        };
        self.call_known(self.callee(object.class, method)?, args)
    }

    #[inline]
    pub fn call_known(&mut self, callee: Callee, args: &[Value]) -> Result<Value> {
        self.enter(callee.0, args)
    }

    fn find(&self, class: ClassId, descriptor: &str) -> Result<MethodId> {
        let missing =
            || self.unsupported(&format!("{}.{descriptor}", self.program.class_name(class)));
        self.program.method(class, descriptor).ok_or_else(missing)
    }

    fn find_class(&self, name: &str) -> Result<ClassId> {
        self.program.class(name).ok_or_else(|| self.unsupported(name))
    }

    pub fn call_named(&mut self, this: Ref, descriptor: &str, args: &[Value]) -> Result<Value> {
        if this.is_null() {
            return Err(self.throw_bare("java.lang.NullPointerException"));
        }
        self.call_virtual(
            self.find(self.class_of(this), descriptor)?,
            &[&[this.into()], args].concat(),
        )
    }

    pub fn call_static(&mut self, class: &str, descriptor: &str, args: &[Value]) -> Result<Value> {
        self.call(self.find(self.find_class(class)?, descriptor)?, args)
    }

    pub fn run_main(&mut self, class: ClassId, args: &[String]) -> Result<Value> {
        let args = args.iter().map(|arg| self.new_str(arg).into()).collect();
        let args = self.new_strings(args);
        self.call(self.find(class, "main(String[])")?, &[args.into()])
    }

    pub fn construct(&mut self, class: &str, descriptor: &str, args: &[Value]) -> Result<Ref> {
        self.construct_with(self.find(self.find_class(class)?, descriptor)?, args)
    }

    pub fn construct_with(&mut self, constructor: MethodId, args: &[Value]) -> Result<Ref> {
        let object = self.vm.new_object(self.vm.program.method_class(constructor));
        self.call(constructor, &[&[object.into()], args].concat())?;
        Ok(object)
    }

    /// Calls the constructor without parameters, whatever its access.
    pub fn new_instance(&mut self, class: ClassId) -> Result<Ref> {
        let program = self.program.clone();
        let Some(constructor) =
            program.method(class, "<init>()").filter(|_| !program.is_inner(class))
        else {
            let name = format!("{}.<init>()", program.class_name(class));
            return Err(self.throw("java.lang.NoSuchMethodException", &name));
        };
        if program.is_abstract(class) {
            return Err(self.throw_bare("java.lang.InstantiationException"));
        }
        self.construct_with(constructor, &[])
    }

    /// As `String.valueOf` does.
    pub fn to_string(&mut self, object: Ref) -> Result<Chars> {
        let is_plain = object.is_null() || self.is_string(object);
        let string =
            if is_plain { object } else { self.call_named(object, "toString()", &[])?.object() };
        Ok(self.string(string).unwrap_or_else(|_| "null".encode_utf16().collect()))
    }

    pub fn hash_code(&mut self, object: Ref) -> Result<i32> {
        Ok(if object.is_null() { 0 } else { self.call_named(object, "hashCode()", &[])?.int() })
    }

    pub fn equals(&mut self, a: Ref, b: Ref) -> Result<bool> {
        Ok(a == b || !a.is_null() && self.call_named(a, "equals(Object)", &[b.into()])?.bool())
    }

    /// Runs the static initializers of a class and of its superclasses, unless they have run.
    pub fn initialize(&mut self, class: ClassId) -> Result<()> {
        let program = self.program.clone();
        match *entry(&mut self.class_states, class.0 as usize) {
            ClassState::Ready => return Ok(()),
            ClassState::Fresh => self.class_states[class.0 as usize] = ClassState::Ready,
            ClassState::Failed => {
                let message = format!("Could not initialize class {}", program.class_name(class));
                return Err(self.throw("java.lang.NoClassDefFoundError", &message));
            }
        }
        let initializer = program.members(class).static_initializer;
        self.statics.resize(program.static_count(), Value::NULL);
        self.initializing += 1;
        let result = program.superclass(class).map_or(Ok(()), |parent| self.initialize(parent));
        let result =
            result.and_then(|()| initializer.map(|method| self.call(method, &[])).transpose());
        self.initializing -= 1;
        let Err(stop) = result else { return Ok(()) };
        self.class_states[class.0 as usize] = ClassState::Failed;
        let is_error = |thrown| {
            program.class("java.lang.Error").is_some_and(|error| self.instance_of(thrown, error))
        };
        Err(match stop {
            Stop::Throw(thrown) if !is_error(thrown) => {
                self.throw_caused("java.lang.ExceptionInInitializerError", thrown)
            }
            Stop::Suspend => self.refuse(message!("java.cannot-pause")),
            stop => stop,
        })
    }

    fn enter(&mut self, id: CodeId, args: &[Value]) -> Result<Value> {
        let (code, base) = (self.program.code(id), self.stack_top());
        let frame =
            Frame { code: id, pc: code.entry, base: base as u32, result: 0, is_entry: true };
        let (end, traced) =
            (base + code.registers.max(args.len()), code.source.and(Some(code.method)));
        if traced.is_some() && self.count_call() {
            self.end_leg(false)?;
        }
        if self.nesting >= MOST_NESTING {
            return Err(self.throw_bare("java.lang.StackOverflowError"));
        }
        if !self.has_room(end) {
            self.grow_stack(end)?;
        }
        // For so few values, a loop is quicker than the call that a copy makes.
        for (index, &arg) in args.iter().enumerate() {
            self.stack[base + index] = std::hint::black_box(arg);
        }
        self.frames.push(frame);
        let entered = match traced.filter(|_| self.is_tracing) {
            Some(method) => self.host.event(self.vm, Event::Enter(method)),
            None => Ok(()),
        };
        // The caller may have allocated, and the method may have no instruction that collects.
        let entered =
            if self.heap.wants_collection() { entered.and(self.collect()) } else { entered };
        self.run(self.frames.len() - 1, entered)
    }

    /// Goes on with the call that was suspended last. The native that suspended it gives `result`.
    pub fn resume(&mut self, result: Result<Value>) -> Result<Value> {
        let floor = self.frames.iter().rposition(|frame| frame.is_entry).ok_or(Stop::Host)?;
        let frame = self.frames[self.frames.len() - 1];
        let outcome =
            result.map(|value| self.stack[frame.base as usize + usize::from(frame.result)] = value);
        self.run(floor, outcome)
    }

    /// Goes on with the call that was suspended last, by calling the native that suspended it again.
    pub fn retry(&mut self) -> Result<Value> {
        let floor = self.frames.iter().rposition(|frame| frame.is_entry).ok_or(Stop::Host)?;
        let last = self.frames.len() - 1;
        self.frames[last].pc -= 1;
        self.run(floor, Ok(()))
    }

    /// Runs until the frame at index `floor` ends.
    pub(super) fn run(&mut self, floor: usize, mut outcome: Result<()>) -> Result<Value> {
        let program = self.program.clone();
        self.nesting += 1;
        let result = loop {
            if let Err(stop) = outcome.or_else(|stop| self.unwind(floor, stop)) {
                break Err(stop);
            }
            let result = if self.is_tracing {
                self.interpret::<true>(&program)
            } else {
                self.interpret::<false>(&program)
            };
            match result {
                Ok(value) => break Ok(value),
                Err(stop) => outcome = Err(stop),
            }
        };
        self.nesting -= 1;
        if !matches!(result, Ok(_) | Err(Stop::Suspend)) {
            self.frames.truncate(floor);
        }
        result
    }

    /// Goes to the handler of an exception, if one lies at `floor` or above.
    #[cold]
    fn unwind(&mut self, floor: usize, stop: Stop) -> Result<()> {
        let stop = if stop == Stop::NULL_POINTER {
            self.throw_bare("java.lang.NullPointerException")
        } else {
            stop
        };
        let Stop::Throw(exception) = stop else { return Err(stop) };
        let program = self.program.clone();
        while self.frames.len() > floor {
            let last = self.frames.len() - 1;
            let Frame { code, pc, base, .. } = self.frames[last];
            let code = program.code(code);
            if self.is_tracing && code.source.is_some() {
                self.host.event(self.vm, Event::Throw(exception))?;
            }
            let handler = code.handlers.iter().find(|handler| {
                handler.covers.contains(&pc.wrapping_sub(1))
                    && handler.class.is_none_or(|class| self.instance_of(exception, class))
            });
            if let Some(handler) = handler {
                self.stack[base as usize + usize::from(handler.exception)] = exception.into();
                self.frames[last].pc = handler.target;
                return Ok(());
            }
            if self.is_tracing && code.source.is_some() {
                self.host.event(self.vm, Event::Leave(code.method))?;
            }
            self.frames.pop();
        }
        Err(stop)
    }
}

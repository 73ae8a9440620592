//! The tracer that a program's task runs under. It passes the steps on, and lends the engine its JVM.

use super::ProgramRoles;
use super::bindings::{Bindings, Context};
use super::jvm::{Callback, State};
use super::natives;
use crate::hadoop::exception::{Halt, JavaException};
use crate::hadoop::tracer::{Fact, Tracer};
use crate::i18n::Message;
use crate::java::{self, Env, MethodId, Ref, Value, Vm};

pub struct Bridge<'a> {
    pub vm: &'a mut Vm,
    pub state: &'a mut State,
    pub t: &'a mut dyn Tracer,
    /// Whether the engine's steps are passed on. The program's own always are.
    pub shows_steps: bool,
    /// Whether what the engine reads is the task's input, and so is drawn.
    pub draws_reads: bool,
}

impl Tracer for Bridge<'_> {
    #[inline]
    fn draws(&self) -> bool {
        self.shows_steps
    }

    fn keeps_record(&self) -> bool {
        self.t.keeps_record()
    }

    fn program(&mut self) -> &mut dyn ProgramRoles {
        self
    }

    #[inline]
    fn depth(&self) -> (usize, usize) {
        if self.shows_steps { self.t.depth() } else { (usize::MAX, usize::MAX) }
    }

    /// Where a sentence is true only of the built-in jobs, it has a variant for `own`.
    #[inline]
    fn reach(&mut self, site: &'static str) -> Option<&mut Message> {
        let step = self.shows_steps.then(|| self.t.reach(site))??;
        step.add("own", true);
        Some(step)
    }

    fn show(&mut self) {
        self.t.see(self.vm);
        self.t.show();
    }

    #[inline]
    fn at(&mut self, site: &'static str) {
        if self.shows_steps {
            self.t.at(site);
        }
    }

    // Each caller knows its kind of fact, so inlining spares most of them the virtual call.
    #[inline(always)]
    fn note(&mut self, fact: Fact) {
        let is_of_reader =
            matches!(fact, Fact::Passed(_) | Fact::Reader(_) | Fact::Buffered { .. });
        if (self.draws_reads || !is_of_reader) && (self.shows_steps || fact.matters_undrawn()) {
            self.t.note(fact);
        }
    }

    fn return_to(&mut self, depth: (usize, usize)) {
        self.t.return_to(depth);
    }

    fn catch(&mut self, exception: &JavaException, method: &'static str) {
        self.t.see(self.vm);
        self.t.catch(exception, method);
    }

    /// A round counts its legs from its own start.
    #[inline]
    fn pauses(&mut self) -> bool {
        natives::task::note_unfetched_record(self);
        if self.t.pauses() {
            return true;
        }
        self.vm.begin_leg();
        if self.shows_steps {
            Bindings { state: self.state, t: self.t, context: Context::None }
                .follower(self.vm)
                .begin_leg();
        }
        false
    }

    #[inline]
    fn begin_loop(&mut self) {
        if self.shows_steps {
            self.t.begin_loop();
        }
    }

    #[inline]
    fn next_turn(&mut self) {
        if self.shows_steps {
            self.t.next_turn();
        }
    }

    #[inline]
    fn end_loop(&mut self) {
        if self.shows_steps {
            self.t.see(self.vm);
            self.t.end_loop();
        }
    }

    fn is_watching(&self) -> bool {
        self.t.is_watching()
    }

    fn skip_turns(&mut self, turns: u64) {
        self.t.skip_turns(turns);
    }
}

impl<'a> Bridge<'a> {
    #[inline]
    pub fn new(vm: &'a mut Vm, state: &'a mut State, t: &'a mut dyn Tracer) -> Self {
        Self { vm, state, shows_steps: t.draws(), draws_reads: true, t }
    }

    /// Runs Java code that may use this context.
    #[inline]
    pub fn enter<T>(
        &mut self,
        context: Context<'_, '_>,
        code: impl FnOnce(&mut Bindings, &mut Vm) -> java::Result<T>,
    ) -> Result<T, Halt> {
        // The callee's own natives have subjects of their own.
        let subject = self.state.subject;
        let result = code(&mut Bindings { state: self.state, t: self.t, context }, self.vm);
        self.state.subject = subject;
        result.map_err(|stop| self.state.halt(self.vm, stop))
    }

    #[inline]
    pub fn call(&mut self, callback: Callback, args: &[Value]) -> Result<Value, Halt> {
        let method = self.callback(callback);
        self.enter(Context::None, |host, vm| Env::new(vm, host).call(method, args))
    }

    pub fn call_named(&mut self, this: Ref, name: &str, args: &[Value]) -> Result<Value, Halt> {
        self.enter(Context::None, |host, vm| Env::new(vm, host).call_named(this, name, args))
    }

    #[inline]
    pub fn callback(&self, callback: Callback) -> MethodId {
        self.state.compiled.callbacks[callback as usize]
    }

    pub fn lift<T>(&mut self, result: java::Result<T>) -> Result<T, Halt> {
        result.map_err(|stop| self.state.halt(self.vm, stop))
    }
}

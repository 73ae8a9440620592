//! The JVM in which `main()` runs. It is suspended while one of its jobs runs.

use super::bindings::{Bindings, Context};
use super::jvm::{Callback, Jvm};
use super::launch::Launch;
use super::steps;
use super::task::Start;
use crate::hadoop::exception::Halt;
use crate::hadoop::input::split::InputSplit;
use crate::hadoop::job::Job;
use crate::hadoop::tracer::{Silent, Tracer};
use crate::java::{self, Env, Stop, Value, Vm};
use std::rc::Rc;

#[derive(Clone)]
pub struct Driver {
    launch: Rc<Launch>,
    /// None until it has started, and for a program that does not compile.
    pub(super) jvm: Option<Jvm>,
}

/// A job that waits to be run.
#[derive(Clone)]
pub struct Submission {
    pub job: Rc<Job>,
    /// In task order.
    pub splits: Vec<InputSplit>,
    pub start: Start,
}

impl Driver {
    pub fn new(launch: &Rc<Launch>) -> Self {
        Self { launch: launch.clone(), jvm: None }
    }

    /// Runs `main()` until it ends or waits for a job.
    pub fn start(&mut self, t: &mut dyn Tracer) -> Result<(), Halt> {
        let compiled = match &self.launch.compiled {
            Ok(compiled) => compiled,
            Err(error) => {
                steps::show("javac:error", || error.cause.clone(), t);
                return Err(Halt::Thrown(error.clone().into()));
            }
        };
        let (main, args) = (compiled.main, self.launch.args.clone());
        let class = compiled.program.class_name(main);
        let start =
            || message!("program.start", class = class, args = args.join(" "), count = args.len());
        steps::show("java:call", start, t);
        let jvm = self.jvm.insert(Jvm::new(&self.launch, compiled, 0));
        jvm.bridge(t).call(Callback::Start, &[])?;
        let ran = run(jvm, t, |host, vm| Env::new(vm, host).run_main(main, &args));
        if let Err(Halt::Thrown(thrown)) = &ran {
            let (exception, message) = (thrown.simple_name(), &thrown.message);
            let throw = || message!("program.throw", exception = exception, message = message);
            steps::show("java:end", throw, t);
        }
        ran
    }

    /// Lets `main()` go on after a job, whose tasks have left the world as `now` says.
    pub(super) fn resume(
        &mut self,
        has_succeeded: bool,
        now: &Start,
        counters: Vec<String>,
    ) -> Result<(), Halt> {
        let Some(jvm) = &mut self.jvm else { return Ok(()) };
        jvm.state.change_files().version = now.version;
        (jvm.state.used_before, jvm.state.driver.counters) = (now.used, counters);
        jvm.vm.set_fuel(Vm::FUEL);
        run(jvm, &mut Silent, |host, vm| Env::new(vm, host).resume(Ok(has_succeeded.into())))
    }
}

fn run(
    jvm: &mut Jvm,
    t: &mut dyn Tracer,
    code: impl FnOnce(&mut Bindings, &mut Vm) -> java::Result<Value>,
) -> Result<(), Halt> {
    let mut is_waiting = false;
    let ran = jvm.bridge(t).enter(Context::None, |host, vm| match code(host, vm) {
        Ok(_) | Err(Stop::Exit(_)) => Ok(()),
        Err(Stop::Suspend) => {
            is_waiting = true;
            Ok(())
        }
        Err(stop) => Err(stop),
    });
    jvm.state.driver.submission.take_if(|_| !is_waiting);
    ran
}

//! The JVM in which `main()` runs. It is suspended while one of its jobs runs.

use super::bindings::{Bindings, Context};
use super::jvm::{Callback, Jvm, Pause};
use super::launch::Launch;
use super::steps;
use super::task::Start;
use crate::hadoop::exception::Halt;
use crate::hadoop::input::split::InputSplit;
use crate::hadoop::job::Job;
use crate::hadoop::local_job_runner::Ending;
use crate::hadoop::tracer::{Event, OwnLine, Tracer};
use crate::i18n::Message;
use crate::java::{self, Env, Stop, Value, Vm};
use std::rc::Rc;

#[derive(Clone)]
pub struct Driver {
    launch: Rc<Launch>,
    /// None until it has started, and for a program that does not compile.
    pub(super) jvm: Option<Jvm>,
    /// The job that it has waited for, until it has been told.
    ended_job: Option<Ending>,
    /// The first failure among its jobs.
    failure: Option<Halt>,
    /// Whether its last step is to say how the program has ended.
    tells_ending: bool,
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
        Self {
            launch: launch.clone(),
            jvm: None,
            ended_job: None,
            failure: None,
            tells_ending: false,
        }
    }

    /// Runs `main()` until it ends, waits for a job, or begins to submit a further job.
    pub fn run(&mut self, t: &mut dyn Tracer) -> Result<(), Halt> {
        let compiled = match &self.launch.compiled {
            Ok(compiled) => compiled,
            Err((error, at)) => {
                show_compile_error(&error.cause, *at, t);
                return Err(Halt::Thrown(error.clone().into()));
            }
        };
        let ran = match &mut self.jvm {
            Some(jvm) => {
                t.at("RunJar.run:call");
                let ended_job = self.ended_job.take();
                run(jvm, t, |host, vm| go_on(host, vm, ended_job))
            }
            None => {
                let (main, args) = (compiled.main, &self.launch.args);
                let class = compiled.program.class_name(main);
                step!(
                    t,
                    "RunJar.run:call",
                    class = class,
                    args = args.join(" "),
                    count = args.len()
                );
                let jvm = self.jvm.insert(Jvm::new(&self.launch, compiled, 0));
                jvm.bridge(t).call(Callback::Start, &[])?;
                run(jvm, t, |host, vm| Env::new(vm, host).run_main(main, args))
            }
        };
        let has_ended = match ran {
            Ok(()) => !self.is_waiting(),
            Err(Halt::Paused | Halt::Abandoned) => false,
            Err(_) => true,
        };
        if self.tells_ending && has_ended {
            let failure = first_failure(self.failure.as_ref(), ran.as_ref().err());
            t.return_to((0, 0));
            show_end(&ending(failure, self.jobs()), t);
        }
        ran
    }

    /// Whether `main()` has more to run, once a job has been dealt with.
    pub(super) fn is_waiting(&self) -> bool {
        self.jvm.as_ref().is_some_and(|jvm| jvm.state.pause.is_some())
    }

    pub fn weight(&self, earlier: Option<&Self>) -> usize {
        self.jvm.as_ref().map_or(0, |jvm| jvm.weight(earlier.and_then(|it| it.jvm.as_ref())))
    }

    pub(super) fn jobs(&self) -> usize {
        self.jvm.as_ref().map_or(0, |jvm| jvm.state.driver.jobs)
    }

    /// Prepares it to go on after a job, whose tasks have left the world as `now` says.
    pub(super) fn end_job(
        &mut self,
        ending: Ending,
        now: &Start,
        counters: Vec<String>,
        failure: Option<Halt>,
    ) {
        let Some(jvm) = &mut self.jvm else { return };
        jvm.state.change_files().version = now.version;
        (jvm.state.used_before, jvm.state.driver.counters) = (now.used, counters);
        jvm.state.driver.is_after_job = true;
        jvm.state.refuel(&mut jvm.vm);
        (self.ended_job, self.failure, self.tells_ending) = (Some(ending), failure, true);
    }

    /// The next phase is a submission, which is followed by an ending of its own.
    pub(super) fn begin_submission(&mut self) {
        self.tells_ending = false;
    }
}

fn go_on(host: &mut Bindings, vm: &mut Vm, ended_job: Option<Ending>) -> java::Result<Value> {
    host.follower(vm).rejoin();
    match (host.state.pause.take(), ended_job) {
        (Some(Pause::Leg), _) => host.resume_leg(vm),
        (_, Some(ending)) => {
            vm.begin_leg();
            host.follower(vm).begin_leg();
            host.engine(vm, |_, t| {
                let depth = t.depth();
                t.at("Job.waitForCompletion:call");
                ending.report(t);
                t.return_to(depth);
                Ok(())
            })?;
            Env::new(vm, host).resume(Ok(ending.failure.is_none().into()))
        }
        _ => {
            vm.begin_leg();
            host.follower(vm).begin_leg();
            Env::new(vm, host).retry()
        }
    }
}

fn run(
    jvm: &mut Jvm,
    t: &mut dyn Tracer,
    code: impl FnOnce(&mut Bindings, &mut Vm) -> java::Result<Value>,
) -> Result<(), Halt> {
    jvm.state.can_pause = true;
    let ran = jvm.bridge(t).enter(Context::None, |host, vm| match code(host, vm) {
        Ok(_) => Ok(()),
        Err(Stop::Exit(status)) => {
            host.follower(vm).exit(status);
            Ok(())
        }
        Err(Stop::Suspend) if host.state.pause == Some(Pause::Job) => Ok(()),
        Err(stop) => Err(stop),
    });
    jvm.state.driver.submission.take_if(|_| jvm.state.pause.is_none());
    ran
}

fn show_compile_error(cause: &Message, at: Option<OwnLine>, t: &mut dyn Tracer) {
    let Some(at) = at else { return show_end(cause, t) };
    t.enter_own("javac.compile", at);
    if let Some(step) = t.reach_own(Event::Throw) {
        *step = cause.clone();
        t.show_own(Event::Throw);
    }
}

/// The last step of a program.
pub fn show_end(ending: &Message, t: &mut dyn Tracer) {
    steps::show("RunJar.run:end", || ending.clone(), t);
}

/// A program fails with its first exception, but a refusal overrides that.
pub(super) fn first_failure<'a>(
    earlier: Option<&'a Halt>,
    later: Option<&'a Halt>,
) -> Option<&'a Halt> {
    later.filter(|later| matches!(later, Halt::Refused(_))).or(earlier).or(later)
}

/// The narration of a program's last step.
pub(super) fn ending(failure: Option<&Halt>, jobs: usize) -> Message {
    match failure {
        None => message!("program.succeeded", jobs = jobs),
        Some(Halt::Thrown(error)) if error.is_compile_error() => message!("program.not-compiled"),
        Some(Halt::Thrown(_)) => message!("program.failed"),
        Some(_) => message!("program.stopped"),
    }
}

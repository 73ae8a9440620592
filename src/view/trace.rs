//! Every step of a run, none folded, each as the JSON object that `splitscope trace` prints.

use super::listing;
use crate::hadoop::exception::Halt;
use crate::hadoop::job::Job;
use crate::hadoop::local_job_runner::{LocalJobRunner, Phase};
use crate::i18n::Lang;
use crate::i18n::Value;
use crate::scenario::json;
use crate::timeline::position::Leg;
use crate::timeline::recorder::{Event, Recorder, StackFrame, Step, method_of};
use serde_json::Value as Json;

/// Visits each step with its job and its phase. Returns the run's failure, if it has one.
pub fn each_step_of_each_job(job: Job, visit: &mut dyn FnMut(usize, Phase, Step)) -> Option<Halt> {
    let mut runner = LocalJobRunner::new(job);
    for number in 0.. {
        let mut next = Some(Phase::Submit);
        while let Some(phase) = next {
            let mut task = runner.task(phase);
            let mut sink = |step| visit(number, phase, step);
            let mut t = Recorder::new(Leg::default(), (Leg::default(), Leg::END), &mut sink);
            t.folds = false;
            let ran = task.run(&mut t);
            t.end_leg();
            next = runner.finish(phase, task, ran);
        }
        let Some(next) = runner.next_job() else { break };
        runner = next;
    }
    match runner.program {
        Some(program) => program.failure,
        None => runner.failure.map(|(_, halt)| halt),
    }
}

pub fn each_step(job: Job, visit: &mut dyn FnMut(Phase, Step)) -> Option<Halt> {
    each_step_of_each_job(job, &mut |_, phase, step| visit(phase, step))
}

pub fn step_json(phase: Phase, step: &Step, lang: Lang) -> Json {
    let number = |task: usize| Json::from(task);
    let mut fields = match phase {
        Phase::Submit => vec![("phase", "submit".into())],
        // A debugger that follows the task's own thread sees nothing of the spill thread.
        Phase::Map(task) if step.thread().is_some() => {
            vec![("phase", "map".into()), ("spillOf", number(task))]
        }
        Phase::Map(task) => vec![("phase", "map".into()), ("task", number(task))],
        Phase::Reduce(task) => vec![("phase", "reduce".into()), ("reducer", number(task))],
        Phase::End => vec![("phase", "end".into())],
    };
    fields.extend([
        ("event", step.event.name().into()),
        (
            "method",
            step.frame().own.map_or(declared(method_of(step.site())), |_| step.site()).into(),
        ),
    ]);
    let values = step.message.values.iter().map(|(name, value)| (name.as_ref(), value_json(value)));
    if step.event == Event::Return && step.frame().own.is_none() {
        fields.extend(
            values.clone().filter(|(name, _)| ["result", "start", "pos", "end"].contains(name)),
        );
    }
    let own_line = |frame: &StackFrame| frame.own.map(|own| format!("{}:{}", own.file, own.line));
    let at = own_line(step.frame()).or_else(|| listing::source_line(step.site()));
    fields.extend(at.map(|line| ("at", Json::String(line))));
    if step.event == Event::Call {
        let caller = step.stack.iter().rev().nth(1);
        let from = caller
            .and_then(own_line)
            .or_else(|| calling_line(caller.map_or("", |it| it.site), step.site()));
        fields.extend(from.map(|line| ("from", Json::String(line))));
    }
    fields.extend(step.frame().own.map(|_| ("own", true.into())));
    fields.extend([
        ("site", step.name().into()),
        ("values", Json::from_iter(values)),
        ("narration", Json::String(lang.text(&step.message))),
    ]);
    Json::from_iter(fields)
}

/// A debugger names the nearest frame, which may be one that the call chain leaves out.
fn calling_line(caller: &str, callee: &str) -> Option<String> {
    let hidden = match (caller, method_of(callee)) {
        (_, "MapTask.runNewMapper") => "MapTask.java:349",
        (_, "LineReader.readCustomLine") => "LineReader.java:183",
        (_, "LineReader.readDefaultLine") => "LineReader.java:185",
        ("MapTask.runNewMapper:finallyInput", _) => "MapTask.java:2101",
        ("MapTask.runNewMapper:finallyOutput", _) => "MapTask.java:2116",
        (_, "MapOutputBuffer.init") => "MapTask.java:410",
        (_, "MergeQueue.merge") => "Merger.java:597",
        (_, "LocalFetcher.copyMapOutput") => "LocalFetcher.java:105",
        (_, "MergeManagerImpl.finalMerge") => "MergeManagerImpl.java:379",
        (_, "MapOutputBuffer.SpillThread.work") => return None,
        ("CombineTextInputFormat.createRecordReader:call", _) => "CombineFileRecordReader.java:121",
        ("CombineFileRecordReader.initNextRecordReader:create", _) => {
            "CombineFileRecordReaderWrapper.java:60"
        }
        _ => return listing::source_line(caller),
    };
    Some(hidden.to_owned())
}

/// The method that the caller names, where a listing shows the one that does the work.
fn declared(method: &str) -> &str {
    match method.rsplit_once('.') {
        Some(("LineReader", _)) => "LineReader.readLine",
        Some((class, "map")) if class.ends_with("Mapper") => "Mapper.map",
        Some((class, "cleanup")) if class.ends_with("Mapper") => "Mapper.cleanup",
        _ => method,
    }
}

pub fn value_json(value: &Value) -> Json {
    match value {
        Value::Int(number) => Json::from(*number),
        Value::Flag(flag) => Json::Bool(*flag),
        Value::Text(text) => text.as_str().into(),
        Value::Bytes(bytes) => json::bytes(&bytes.head),
    }
}

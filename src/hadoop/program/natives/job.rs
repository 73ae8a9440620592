//! How a driver submits a job and waits for it.

use super::conf::read_settings;
use crate::hadoop::fs::file_system::Hosts;
use crate::hadoop::input::split::{FileSplit, Splits, StoredSplit};
use crate::hadoop::job_submitter;
use crate::hadoop::program::Submission;
use crate::hadoop::program::bindings::Bindings;
use crate::hadoop::program::jvm::{JobFiles, Pause};
use crate::hadoop::program::objects::{new_strings, strings};
use crate::hadoop::program::steps::intern;
use crate::hadoop::program::task::Start;
use crate::hadoop::tracer::Silent;
use crate::java::{Ref, Result, Stop, Value, Vm};
use crate::scenario::limits;

pub fn number(host: &mut Bindings, _: &mut Vm, _: &[Value]) -> Result<Value> {
    Ok((host.state.driver.jobs as i32 + 1).into())
}

pub fn submit(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    if host.state.task.job.is_some() || host.state.driver.cutting.is_some() {
        return Err(vm.unsupported("Job.submit"));
    }
    if host.state.driver.jobs == limits::JOBS {
        return Err(vm.refuse(message!("program.too-many-jobs", limit = limits::JOBS)));
    }
    // A further job begins a phase, at whose start this method is called again.
    if vm.can_suspend() && std::mem::take(&mut host.state.driver.is_after_job) {
        return run(host, vm, args);
    }
    let (launch, snapshot) = (host.state.launch.clone(), host.state.snapshot());
    let (given, mut splits) = (read_settings(vm, args[1])?, Splits::default());
    launch.note_keys(&given);
    host.state.subject = [args[0].object(), Ref::NULL];
    host.state.refuel(vm);
    let (job, settings) = host.engine(vm, |_, t| {
        let job = launch.job_with(&given, &snapshot)?;
        t.state.driver.has_plain_format = job.format().is_ok();
        job_submitter::submit(&job, &mut splits, t)?;
        // `getSplits` may have left settings for the tasks.
        let settings = t.call_named(args[0].object(), "settings()", &[])?;
        let settings = read_settings(t.vm, settings);
        let settings = t.lift(settings)?;
        let job = launch.job_with(&settings, &snapshot)?;
        job.conf.write_xml()?;
        Ok((job, settings))
    })?;
    let start = Start { files: Some(JobFiles { settings, snapshot }.into()), ..Start::default() };
    host.state.driver.submission = Some(Submission { job: job.into(), splits: splits.0, start });
    host.state.driver.jobs += 1;
    Ok(Value::VOID)
}

pub fn add_split(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let Some((splits, snapshot)) = &mut host.state.driver.cutting else { return Ok(Value::VOID) };
    let class = vm.rust_string(args[0].object())?;
    let (names, host_names) = (strings(vm, args[5])?, strings(vm, args[4])?);
    let (starts, lengths) = (vm.values(args[6].object())?, vm.values(args[7].object())?);
    // Only what lies within a file can be drawn.
    let chunk = |(name, (start, length)): (&String, (&Value, &Value))| {
        let (file, start) = (*snapshot.index.get(name)?, u64::try_from(start.long()).ok()?);
        let room = snapshot.fs.entries[file].length.checked_sub(start)?;
        Some(FileSplit { file, start, length: u64::try_from(length.long()).ok()?.min(room) })
    };
    let chunks: Vec<_> = names.iter().zip(starts.iter().zip(lengths)).filter_map(chunk).collect();
    let nodes = (0..limits::NODES).filter(|&node| host_names.contains(&Hosts::name(node)));
    let hosts = Hosts(nodes.fold(0, |hosts, node| hosts | 1 << node));
    let stored = StoredSplit {
        simple_name: intern(class.rsplit(['.', '$']).next().unwrap_or_default()),
        bytes: vm.bytes(args[1].object())?.to_vec(),
        length: args[2].long().max(0) as u64,
        is_file_split: args[3].bool(),
        class,
    };
    match splits.add(&chunks, stored.simple_name == "CombineFileSplit", hosts, &mut Silent) {
        Ok(number) => splits.0[number].stored = Some(stored.into()),
        Err(halt) => return Err(host.state.stop(vm, halt)),
    }
    host.state.refuel(vm);
    Ok(Value::VOID)
}

pub fn run(host: &mut Bindings, _: &mut Vm, _: &[Value]) -> Result<Value> {
    host.state.pause = Some(Pause::Job);
    Err(Stop::Suspend)
}

pub fn finish(host: &mut Bindings, vm: &mut Vm, _: &[Value]) -> Result<Value> {
    Ok(new_strings(vm, std::mem::take(&mut host.state.driver.counters)))
}

//! What `Configuration` needs to know of the cluster and of Hadoop's keys.

use crate::hadoop::program::bindings::Bindings;
use crate::hadoop::program::objects::{new_strings, strings};
use crate::hadoop::program::settings::{self, Settings};
use crate::java::{Result, Value, Vm};

/// Names and values alternate in the array.
pub fn read_settings(vm: &Vm, array: Value) -> Result<Settings> {
    Ok(strings(vm, array)?.chunks_exact(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect())
}

fn new_settings(vm: &mut Vm, settings: &[(String, String)]) -> Value {
    // They have come through an XML file, which loses the empty ones.
    let kept = settings.iter().filter(|(_, value)| !value.is_empty());
    new_strings(vm, kept.flat_map(|(name, value)| [name, value]))
}

pub fn cluster_settings(host: &mut Bindings, vm: &mut Vm, _: &[Value]) -> Result<Value> {
    Ok(new_settings(vm, &host.state.launch.cluster_settings))
}

pub fn job_settings(host: &mut Bindings, vm: &mut Vm, _: &[Value]) -> Result<Value> {
    let job = host.state.task.job.as_ref();
    Ok(new_settings(vm, job.map_or(&[], |(_, files)| &files.settings)))
}

pub fn current_name(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    /// A program that makes up its keys must not fill the memory with them.
    const MOST_KEYS: usize = 10_000;
    let name = vm.rust_string(args[0].object())?;
    let current = settings::current_name(&name);
    let mut read = host.state.launch.keys_read.borrow_mut();
    if args[1].bool() && read.len() < MOST_KEYS && !read.contains(current) {
        read.insert(current.to_owned());
    }
    Ok(if current == name { args[0] } else { vm.new_str(current).into() })
}

pub fn default_value(_: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let value = settings::default_value(&vm.rust_string(args[0].object())?);
    let value = value.map_err(|refusal| vm.refuse(refusal))?;
    Ok(value.map_or(Value::NULL, |value| vm.new_str(value).into()))
}

pub fn note_resource(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    host.state.launch.note(message!("program.resource", name = vm.rust_string(args[0].object())?));
    Ok(Value::VOID)
}

//! The reflection that Hadoop itself uses.

use crate::hadoop::program::bindings::Bindings;
use crate::java::{Env, Result, Value, Vm};

pub fn new_instance(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let class = vm.class_from(args[0].object())?;
    Ok(Env::new(vm, host).new_instance(class)?.into())
}

pub fn new_chunk_reader(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    const CONSTRUCTOR: &str = "<init>(CombineFileSplit,TaskAttemptContext,Integer)";
    let (class, program) = (vm.class_from(args[0].object())?, vm.program().clone());
    let name = program.class_name(class);
    let declared =
        program.method(class, CONSTRUCTOR).filter(|&it| program.method_class(it) == class);
    if declared.is_none() || program.is_inner(class) {
        return Err(vm.throw("java.lang.NoSuchMethodException", &format!("{name}.{CONSTRUCTOR}")));
    }
    Ok(Env::new(vm, host).construct(name, CONSTRUCTOR, &args[1..])?.into())
}

pub fn overrides_run(_: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (class, program) = (vm.class_of(args[0].object()), vm.program());
    let run = program.method(class, "run(Context)");
    Ok(run.is_some_and(|run| program.is_own(program.method_class(run))).into())
}

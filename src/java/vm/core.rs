//! The natives of core.java: the classes that the language cannot do without.

use super::{Env, Result, Stop};
use crate::java::syntax::ast::ClassKind;
use crate::java::{ClassId, Library, Native, Ref, Value};

pub static CORE: Library =
    Library { sources: &[include_str!("core.java")], natives: &[NATIVES], host_native: |_| None };

const NATIVES: &[(&str, Native)] = &[
    ("java.lang.Object.getClass", |env, args| {
        Ok(env.vm.class_object(env.vm.class_of(args[0].object())).into())
    }),
    ("java.lang.Object.hashCode", identity_hash),
    ("java.lang.Vm.identityHash", identity_hash),
    ("java.lang.Vm.copy", copy),
    ("java.lang.Vm.tick", |env, _| Ok(env.tick().into())),
    ("java.lang.Vm.refuse", |env, args| Err(env.unsupported(&env.rust_string(args[0].object())?))),
    ("java.lang.Vm.newArray", |env, args| {
        env.array_length(args[0].object())?;
        Ok(env.vm.new_zeroed(env.vm.class_of(args[0].object()), &args[1..])?.into())
    }),
    ("java.lang.Vm.construct", construct),
    ("java.lang.Vm.initialize", |env, args| {
        env.initialize(class(env, args)?).map(|()| Value::VOID)
    }),
    ("java.lang.Class.getName", |env, args| name(env, args, crate::java::Program::class_name)),
    ("java.lang.Class.getSimpleName", |env, args| {
        name(env, args, crate::java::Program::simple_name)
    }),
    ("java.lang.Class.isInstance", |env, args| {
        Ok(env.instance_of(args[1].object(), class(env, args)?).into())
    }),
    ("java.lang.Class.isAssignableFrom", |env, args| {
        Ok(env.program.is_subclass(class(env, &args[1..])?, class(env, args)?).into())
    }),
    ("java.lang.Class.isInterface", |env, args| {
        Ok(env.program.is_interface(class(env, args)?).into())
    }),
    ("java.lang.Class.isPrimitive", |env, args| {
        Ok(env.program.class_prim(class(env, args)?).is_some().into())
    }),
    ("java.lang.Class.isEnum", |env, args| {
        Ok((env.program.decl(class(env, args)?).kind == ClassKind::Enum).into())
    }),
    ("java.lang.Class.getComponentType", |env, args| {
        class_value(env, env.program.element_class(class(env, args)?))
    }),
    ("java.lang.Class.getEnclosingClass", |env, args| {
        class_value(env, env.program.class_info(class(env, args)?).outer())
    }),
    ("java.lang.Class.parent", |env, args| {
        class_value(env, env.program.superclass(class(env, args)?))
    }),
    ("java.lang.Class.find", |env, args| {
        let name = env.rust_string(args[0].object())?;
        match env.program.class(&name) {
            // The class may be in a jar that we lack, such as a JDBC driver.
            None if ["java.", "javax.", "org.apache.", "com.mysql."]
                .iter()
                .any(|known| name.starts_with(known)) =>
            {
                Err(env.unsupported(&name))
            }
            found => class_value(env, found),
        }
    }),
    ("java.lang.Class.constants", |env, args| {
        let values = env.program.method(class(env, args)?, "values()").ok_or(Stop::NULL_POINTER)?;
        env.call(values, &[])
    }),
    ("java.lang.Throwable.fillInStackTrace", |env, args| {
        env.fill_trace(args[0].object());
        Ok(args[0])
    }),
    ("java.lang.Throwable.frames", frames),
];

fn class(env: &Env, args: &[Value]) -> Result<ClassId> {
    env.class_from(args[0].object())
}

fn class_value(env: &mut Env, class: Option<ClassId>) -> Result<Value> {
    Ok(class.map_or(Ref::NULL, |class| env.class_object(class)).into())
}

fn name(
    env: &mut Env,
    args: &[Value],
    of: fn(&crate::java::Program, ClassId) -> &str,
) -> Result<Value> {
    let (program, class) = (env.program.clone(), class(env, args)?);
    let name = env.new_str(of(&program, class));
    Ok(env.intern(name)?.into())
}

fn identity_hash(env: &mut Env, args: &[Value]) -> Result<Value> {
    Ok(env.identity_hash(args[0].object()).into())
}

fn copy(env: &mut Env, args: &[Value]) -> Result<Value> {
    let object = env.heap.get(args[0].object()).ok_or(Stop::NULL_POINTER)?.clone();
    env.burn(object.body.length().unwrap_or(0) / 8)?;
    Ok(env.heap.allocate(object.class, object.body).into())
}

/// Calls the first constructor that the arguments fit, whatever its access. Boxes are unboxed.
fn construct(env: &mut Env, args: &[Value]) -> Result<Value> {
    let (program, class) = (env.program.clone(), class(env, args)?);
    let given = env.values(args[1].object())?.to_vec();
    let convert = |(&value, param): (&Value, ClassId)| match program.class_prim(param) {
        Some(prim) => {
            env.unboxed(value.object()).filter(|found| found.0 == prim).map(|found| found.1)
        }
        None => (value == Value::NULL || env.instance_of(value.object(), param)).then_some(value),
    };
    let fitting = program.declared_methods(class, "<init>").find_map(|constructor| {
        let params = Some(program.erased_params(constructor))
            .filter(|params| params.len() == given.len())?;
        Some((constructor, given.iter().zip(params).map(convert).collect::<Option<Vec<_>>>()?))
    });
    match fitting.filter(|_| !program.is_inner(class)) {
        Some(_) if program.is_abstract(class) => {
            Err(env.throw_bare("java.lang.InstantiationException"))
        }
        Some((constructor, args)) => Ok(env.construct_with(constructor, &args)?.into()),
        None => Err(env.throw(
            "java.lang.NoSuchMethodException",
            &format!("{}.<init>()", program.class_name(class)),
        )),
    }
}

/// The class, method, file and line of each frame of an exception, the innermost first.
fn frames(env: &mut Env, args: &[Value]) -> Result<Value> {
    let (program, mut strings) = (env.program.clone(), Vec::new());
    for frame in env.exception(args[0].object()).trace.iter().rev() {
        let (class, method) = (
            program.class_name(program.method_class(frame.method)),
            program.method_name(frame.method),
        );
        for text in [class, method, &frame.at.file, &frame.at.line.to_string()] {
            strings.push(env.new_str(text).into());
        }
    }
    Ok(env.new_strings(strings).into())
}

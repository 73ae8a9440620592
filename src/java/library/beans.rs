//! BeanUtils.copyProperties, for properties that need no conversion.

use super::Natives;
use crate::java::{ClassId, Env, MethodId, Program, Result, Value};

pub const NATIVES: Natives = &[("org.apache.commons.beanutils.BeanUtils.copy", copy)];

fn public_methods(program: &Program, class: ClassId) -> impl Iterator<Item = MethodId> {
    std::iter::successors(Some(class), |&class| program.superclass(class))
        .flat_map(|class| program.methods(class).iter().copied())
        .filter(|&method| program.is_public_instance_method(method))
}

fn copy(env: &mut Env, a: &[Value]) -> Result<Value> {
    let program = env.program().clone();
    let [to, from] = [a[0], a[1]].map(|bean| env.class_of(bean.object()));
    let refuse = |env: &Env, what| env.unsupported(&format!("BeanUtils.copyProperties: {what}"));
    for class in [to, from] {
        if !program.is_own(class) || !program.is_public(class) {
            return Err(refuse(env, program.class_name(class)));
        }
    }
    let mut properties = Vec::new();
    for getter in public_methods(&program, from) {
        let (name, Some(result)) = (program.method_name(getter), program.method_result(getter))
        else {
            continue;
        };
        let is_boolean = program.simple_name(result) == "boolean";
        let property = name.strip_prefix("get").or(name.strip_prefix("is").filter(|_| is_boolean));
        if program.method_params(getter).is_empty() {
            properties.extend(property.filter(|p| !p.is_empty()).map(|p| (p, getter, result)));
        }
    }
    // The JDK's Introspector lists properties by name.
    properties.sort_by_key(|property| property.0);
    properties.dedup_by_key(|property| property.0);
    for (property, getter, class) in properties {
        let setters: Vec<MethodId> = public_methods(&program, to)
            .filter(|&m| program.method_name(m).strip_prefix("set") == Some(property))
            .filter(|&m| program.method_params(m).len() == 1 && program.method_result(m).is_none())
            .collect();
        let Some(&setter) = setters.iter().find(|&&m| program.method_params(m) == [class]) else {
            if setters.is_empty() {
                continue;
            }
            return Err(refuse(env, property));
        };
        let value = env.call_virtual(getter, &[a[1]])?;
        // What becomes of a null box, date or big number depends on the version of BeanUtils.
        let name = program.class_name(class);
        let is_converted = name.starts_with("java.lang.") && name != "java.lang.String"
            || name.starts_with("java.math.")
            || name == "java.util.Date";
        if is_converted && value.object().is_null() {
            return Err(refuse(env, property));
        }
        env.call_virtual(setter, &[a[0], value])?;
    }
    Ok(Value::VOID)
}

//! A method that was meant to override one of Hadoop's is never called, and Hadoop's runs instead.

use super::evidence::Evidence;
use super::spot::Lines;
use super::{Judged, Mistake, Said};
use crate::findings::{Finding, Id};
use crate::java::{ClassId, MethodId, Program};
use std::iter::successors;

/// The methods that Hadoop calls and has a body of its own for, with a step at which it does so.
const HOOKS: &[(&str, &str, &str)] = &[
    ("Mapper", "map", "Mapper.run:map"),
    ("Mapper", "setup", "Mapper.run:call"),
    ("Mapper", "cleanup", "Mapper.run:return"),
    ("Reducer", "reduce", "ReduceContextImpl.nextKey:return"),
    ("Reducer", "setup", "Reducer.run:call"),
    ("Reducer", "cleanup", "Reducer.run:return"),
    ("FileInputFormat", "isSplitable", ""),
    ("WritableComparator", "compare(WritableComparable,WritableComparable)", ""),
];

pub fn check(evidence: &Evidence) -> Judged {
    let (program, lines) = (evidence.program, &evidence.watched()?.lines);
    let mut findings = Vec::new();
    for class in program.own_classes() {
        let made = program.methods(class).iter().filter(|&&it| program.method_name(it) == "<init>");
        let made = made.filter_map(|constructor| lines.called.get(constructor));
        let Some(job) = made.map(|called| called.2).min() else { continue };
        let ancestors = Vec::from_iter(successors(Some(class), |&it| program.superclass(it)));
        for &(owner, name, site) in HOOKS {
            let is_owner =
                |&&it: &&ClassId| !program.is_own(it) && program.simple_name(it) == owner;
            let hook = ancestors.iter().find(is_owner).and_then(|&it| program.method(it, name));
            let Some(hook) = hook else { continue };
            let Some(meant) = meant_for(program, lines, class, hook) else { continue };
            let message = message!(
                "mistake.not-overridden",
                class = program.simple_name(class),
                written = signature(program, meant),
                owner = owner,
                hook = program.method_name(hook),
                misspelt = program.method_name(meant) != program.method_name(hook)
            );
            let step = evidence
                .find(evidence.in_tasks(job, site).into_iter().filter(|_| !site.is_empty()));
            findings.push(Finding {
                at: program.method_location(meant).map(|at| at.to_string()),
                ..evidence.finding(Id::Program(Mistake::MethodNotOverridden), message, step)
            });
        }
    }
    Ok(Said::from_iter(findings))
}

/// A method of the class that is like the hook and was never called, if the hook is left to Hadoop.
fn meant_for(program: &Program, lines: &Lines, class: ClassId, hook: MethodId) -> Option<MethodId> {
    let (owner, name) = (program.method_class(hook), program.method_name(hook));
    let is_own = |method| program.is_own(program.method_class(method));
    let overrides = Vec::from_iter(
        program.methods(owner).iter().filter_map(|&it| program.implementation(class, it)),
    );
    // An own `run` or raw `compare` decides for itself what is called.
    let takes_over =
        |&it: &MethodId| is_own(it) && ["run", name].contains(&program.method_name(it));
    if overrides.iter().any(takes_over) {
        return None;
    }
    let parameters = program.method_params(hook);
    let is_alike = |method| {
        let written = program.method_name(method).to_lowercase();
        let own = program.method_params(method);
        let distance = strsim::osa_distance(&written, &name.to_lowercase());
        // A method that takes a key, values and a context is `map` or `reduce` by any name.
        distance == 0
            || own.len() == parameters.len()
                && own.last() == parameters.last()
                && (3 * distance <= name.len() || own.len() == 3)
    };
    let mut methods = program.methods(class).iter().copied();
    methods.find(|&method| {
        !program.method_name(method).starts_with('<')
            && !lines.called.contains_key(&method)
            && !overrides.contains(&method)
            && is_alike(method)
    })
}

/// `reduce(Text, Iterator, Context)`.
fn signature(program: &Program, method: MethodId) -> String {
    let parameters = program.method_params(method).into_iter().map(|it| program.simple_name(it));
    format!("{}({})", program.method_name(method), Vec::from_iter(parameters).join(", "))
}

//! Hadoop fills one key object and one value object over and over, so a program must not keep them.
//!
//! In a run that hands out new objects, an old one that a variable still reaches has been kept.
//! That is a finding only if the new objects change the output.

use super::evidence::Evidence;
use super::spot::{Lines, Spot};
use super::{Judged, Mistake, Said, output};
use crate::findings::Finding;
use crate::hadoop::program::probe::{Plan, describe, is_mutable_part};
use crate::hadoop::program::values::{self, Typed};
use crate::java::{Event, Ref, Vm};

/// The objects that are looked at from one variable, and in one task.
const REACH: usize = 200;
const MOST_VISITS: usize = 500_000;

#[derive(Default)]
pub struct Keeping {
    /// What the program has been given last: the value and the key.
    current: [Option<Lent>; 2],
    /// What those have replaced, until the next line.
    replaced: Vec<Replaced>,
    visits: usize,
    /// The first of each job.
    kept: Vec<Kept>,
}

struct Lent {
    is_key: bool,
    /// The object, and the objects in its fields.
    parts: Vec<Ref>,
    text: String,
    /// The variables that reach it, each with the line that has made it so.
    holders: Vec<(String, Spot)>,
}

struct Replaced {
    lent: Lent,
    next_text: String,
    /// A field may well stand for the key of the group, so only a collection counts.
    within_group: bool,
}

struct Kept {
    spot: Spot,
    holder: String,
    is_key: bool,
    texts: [String; 2],
}

/// The objects that can be reached from this one, each with whether a collection lies between.
fn reach(vm: &Vm, root: Ref) -> Vec<(Ref, bool)> {
    let mut found = vec![(root, false)];
    let mut next = 0;
    while let Some(&(object, is_collected)) = found.get(next).filter(|_| found.len() < REACH) {
        next += 1;
        let fields = values::fields(vm, object).into_iter();
        let fields = fields.map(|(field, value)| (Typed::of(&field, value), is_collected));
        let elements = values::elements(vm, object).into_iter().flat_map(|it| it.each.take(REACH));
        let elements =
            elements.flat_map(|(key, value)| key.map(Typed::reference).into_iter().chain([value]));
        for (typed, is_collected) in fields.chain(elements.map(|element| (element, true))) {
            let part = typed.object().filter(|&part| is_mutable_part(vm, part));
            if let Some(part) = part.filter(|&part| !found.contains(&(part, is_collected))) {
                found.push((part, is_collected));
            }
        }
    }
    found
}

/// The variables of the program's open calls: locals, and the fields of their objects and classes.
fn variables(vm: &Vm, lines: &Lines) -> Vec<(String, Ref)> {
    let mut all = Vec::new();
    for call in lines.calls.iter().rev().take(8).map(|open| open.call) {
        let locals = vm.locals(call.frame, None);
        let fields = values::this_of(&locals).map(|this| values::fields(vm, this));
        let others =
            fields.into_iter().flatten().chain(vm.statics(vm.program().method_class(call.method)));
        let locals = locals.into_iter().map(|(local, value)| (local.clone(), value));
        for (variable, value) in locals.chain(others).filter(|(it, _)| it.name != "this") {
            let object = Typed::of(&variable, value).object().filter(|&it| is_mutable_part(vm, it));
            all.extend(object.map(|object| (variable.name, object)));
        }
    }
    all
}

impl Keeping {
    pub fn begin_phase(&mut self) {
        *self = Self { kept: std::mem::take(&mut self.kept), ..Self::default() };
    }

    pub fn lend(&mut self, vm: &mut Vm, object: Ref, is_key: bool, within_group: bool) {
        if self.visits > MOST_VISITS || !is_mutable_part(vm, object) {
            return;
        }
        // The collector must not give its handle to another object.
        vm.pin(object);
        let mut parts = Vec::from_iter(reach(vm, object).into_iter().map(|(part, _)| part));
        parts.extend(Some(vm.field_named(object, "bytes").object()).filter(|it| !it.is_null()));
        self.visits += parts.len();
        let next_text = describe(vm, object);
        let lent = Lent { is_key, parts, text: next_text.clone(), holders: Vec::new() };
        match self.current[usize::from(is_key)].replace(lent) {
            // Keeping an object does no harm until Hadoop fills it with something else.
            Some(same) if same.text == next_text => {
                let current = self.current[usize::from(is_key)].as_mut();
                if let Some(current) = current.filter(|_| same.parts.len() < REACH) {
                    current.parts.extend(same.parts);
                    current.holders = same.holders;
                }
            }
            Some(lent) if !lent.holders.is_empty() || !lent.is_key => {
                self.replaced.truncate(3);
                self.replaced.push(Replaced { lent, next_text, within_group });
            }
            _ => {}
        }
    }

    /// Is called before `lines` has moved on, so that it names the line which has just run.
    pub fn follow(&mut self, vm: &Vm, event: Event, lines: &Lines) {
        let has_run = matches!(event, Event::Line { .. } | Event::Leave(_));
        let is_wanted = self.visits <= MOST_VISITS && self.current.iter().any(Option::is_some);
        let Some(spot) = lines.spot().filter(|_| has_run && is_wanted) else { return };
        if self.kept.last().is_some_and(|kept| kept.spot.job == spot.job) {
            return;
        }
        for (name, object) in variables(vm, lines) {
            let reached = reach(vm, object);
            self.visits += reached.len();
            let holds = |lent: &Lent, only_collected: bool| {
                reached.iter().any(|&(part, is_collected)| {
                    lent.parts.contains(&part) && (is_collected || !only_collected)
                })
            };
            for lent in self.current.iter_mut().flatten() {
                if holds(lent, false) && lent.holders.iter().all(|holder| holder.0 != name) {
                    lent.holders.push((name.clone(), spot));
                }
            }
            for Replaced { lent, next_text, within_group } in &self.replaced {
                let holder = lent.holders.iter().find(|holder| holder.0 == name);
                if let Some(&(_, spot)) = holder.filter(|_| holds(lent, *within_group)) {
                    let texts = [lent.text.clone(), next_text.clone()];
                    return self.kept.push(Kept { spot, holder: name, is_key: lent.is_key, texts });
                }
            }
        }
        // A reader's or a Writable's own methods run in between, and see none of the variables.
        if lines.calls.iter().all(|open| !open.spot.method.ends_with(".readFields")) {
            self.replaced.clear();
        }
    }
}

pub fn check(evidence: &Evidence) -> Judged {
    let plan = Plan { copies: true, ..Plan::default() };
    let all = &evidence.run(plan.clone())?.keeping.kept;
    if all.is_empty() {
        return Ok(Said::default());
    }
    let finding = evidence.changed_by(plan)?.and_then(|(job, [usual, copied])| {
        let Kept { spot, holder, is_key, texts: [then, later] } =
            all.iter().find(|kept| kept.spot.job == job && !copied.has_failed)?;
        let message = message!(
            "mistake.kept",
            line = spot.line,
            holder = holder,
            key = *is_key,
            then = then,
            later = later
        );
        let headings = [message!("mistake.kept.copies"), message!("mistake.this-run")];
        Some(Finding {
            comparison: Some(output::compare(headings, [copied, usual])),
            ..evidence.finding_at(Mistake::KeptReusedObject, message, spot)
        })
    });
    Ok(Said::from_iter(finding))
}

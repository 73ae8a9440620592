//! The variables of one of a program's frames, as a tree that is opened on request.

use super::{VariableKind, VariableRow};
use crate::hadoop::program::values::{self, Elements, Typed};
use crate::java::{OwnCall, Variable, Vm};
use std::collections::BTreeMap;

/// The elements that are listed at a time.
const PAGE: usize = 50;
/// A frame lists no more rows than this, whatever is open.
const MOST_ROWS: usize = 2000;

/// The paths of the rows that the user has opened (true) or closed.
pub type Opened = BTreeMap<String, bool>;

struct Child {
    kind: VariableKind,
    name: String,
    /// Tells it from its siblings in a path.
    key: String,
    typed: Typed,
    declared: String,
}

fn named(kind: VariableKind, variable: &Variable, value: crate::java::Value) -> Child {
    let (name, declared) = (variable.name.clone(), variable.type_name.clone());
    Child { kind, key: name.clone(), name, typed: Typed::of(variable, value), declared }
}

fn roots(vm: &Vm, call: OwnCall) -> Vec<Child> {
    let mut locals = vm.locals(call.frame, call.statement);
    // `this` is open from the start, so it comes after the few locals.
    locals.sort_by_key(|(local, _)| local.name == "this");
    let statics = vm.statics(vm.program().method_class(call.method));
    let locals = locals.iter().map(|&(local, value)| named(VariableKind::Local, local, value));
    locals
        .chain(statics.iter().map(|(it, value)| named(VariableKind::Static, it, *value)))
        .collect()
}

/// Up to `most` of an object's fields or elements, and how many are left out.
fn children(vm: &Vm, typed: Typed, most: usize) -> (Vec<Child>, usize) {
    let Some(object) = typed.object().filter(|&it| values::plain(vm, it).is_none()) else {
        return (Vec::new(), 0);
    };
    let fields = values::fields(vm, object);
    let mut all: Vec<_> =
        fields.iter().map(|(it, value)| named(VariableKind::Field, it, *value)).collect();
    let Some(Elements { count, each, .. }) = values::elements(vm, object) else { return (all, 0) };
    for (index, (key, typed)) in each.take(most).enumerate() {
        let (kind, declared) =
            (VariableKind::Element, typed.prim.map_or("", |prim| prim.name()).into());
        let key_text = key.map(|key| values::text_or_class(vm, Typed::reference(key)));
        let name = key_text.unwrap_or_else(|| format!("[{index}]"));
        let key = key.map_or_else(|| index.to_string(), |key| format!("#{}", key.number()));
        all.push(Child { kind, name, key, typed, declared });
    }
    (all, count.saturating_sub(most))
}

struct Builder<'a> {
    vm: &'a Vm,
    opened: &'a Opened,
    rows: Vec<VariableRow>,
}

impl Builder<'_> {
    /// `earlier` has the same object's children before the step, if it was there.
    fn add(
        &mut self,
        parent: &str,
        depth: usize,
        all: Vec<Child>,
        earlier: Option<(&Vm, Vec<Child>)>,
    ) {
        for Child { kind, name, key, typed, declared } in all {
            if self.rows.len() >= MOST_ROWS {
                return;
            }
            let (vm, path) = (self.vm, format!("{parent}/{key}"));
            let old = earlier.as_ref().map(|(vm, all)| (*vm, all.iter().find(|it| it.key == key)));
            let value = values::text(vm, typed);
            let is_value = |&it: &_| vm.is_string(it) || vm.unboxed(it).is_some();
            let object = typed.object().filter(|it| !is_value(it));
            let before = old.and_then(|(old_vm, old)| match old {
                Some(old) => {
                    let text = values::text(old_vm, old.typed);
                    let is_other = object.is_some() && old.typed != typed;
                    (text != value || is_other).then(|| values::text_or_class(old_vm, old.typed))
                }
                None => Some(String::new()),
            });
            let can_open = !children(vm, typed, 1).0.is_empty();
            let is_open = self.opened.get(&path).copied().unwrap_or(depth == 0 && key == "this");
            let class = typed.object().map_or(declared, |it| values::class_name(vm, it).to_owned());
            // The fields of an open object say what its text would.
            let has_fields = typed.object().is_some_and(|it| values::elements(vm, it).is_none());
            let is_spelt_out = can_open && is_open && has_fields;
            self.rows.push(VariableRow {
                path: path.clone(),
                depth,
                kind,
                name,
                value: if is_spelt_out { String::new() } else { value },
                class,
                object: object.map(|it| it.number()),
                is_open: can_open.then_some(is_open),
                before: before.filter(|_| {
                    !is_spelt_out || old.is_some_and(|it| it.1.is_none_or(|it| it.typed != typed))
                }),
            });
            if can_open && is_open {
                let same =
                    old.and_then(|(vm, old)| old.filter(|old| old.typed == typed).map(|_| vm));
                self.open(&path, depth + 1, typed, same);
            }
        }
    }

    fn open(&mut self, path: &str, depth: usize, typed: Typed, earlier: Option<&Vm>) {
        let more = |listed: usize| format!("{path}/+{listed}");
        let is_cut_at = |&listed: &usize| self.opened.get(&more(listed)) != Some(&true);
        let listed = (PAGE..MOST_ROWS).step_by(PAGE).find(is_cut_at).unwrap_or(MOST_ROWS);
        let (all, left) = children(self.vm, typed, listed);
        self.add(path, depth, all, earlier.map(|vm| (vm, children(vm, typed, 2 * listed).0)));
        if left > 0 {
            self.rows.push(VariableRow {
                path: more(listed),
                depth,
                kind: VariableKind::More,
                name: "…".into(),
                value: left.to_string(),
                class: String::new(),
                object: None,
                is_open: Some(false),
                before: None,
            });
        }
    }
}

/// `method` begins each path, so that what is open stays so from call to call.
pub fn rows(
    method: &str,
    call: OwnCall,
    vm: &Vm,
    earlier: Option<(&Vm, OwnCall)>,
    opened: &Opened,
) -> Vec<VariableRow> {
    let mut builder = Builder { vm, opened, rows: Vec::new() };
    builder.add(method, 0, roots(vm, call), earlier.map(|(vm, call)| (vm, roots(vm, call))));
    builder.rows
}

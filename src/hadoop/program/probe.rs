//! How the checks of a program run it again, changed or watched.
//!
//! A tracer that offers a [`Probe`] switches on `java/probe.java`, which wraps the job's mapper
//! and reducer as the [`Plan`] says, and reports what they do. An ordinary run never loads it.

use super::bindings::Bindings;
use super::jvm::Pause;
use super::objects::new_strings;
use super::values;
use crate::java::{ClassId, Event, Prim, Ref, Result, Stop, Value, Vm};
use rustc_hash::FxHashMap;

/// What lies beyond so many objects is shared between an object and its copy.
const MOST_COPIED: usize = 2000;

/// How a further run differs from the program's own. The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// The run ends with this job, and only this job is changed by `settings` and `input`.
    pub job: Option<usize>,
    /// An empty value unsets its key.
    pub settings: Vec<(String, String)>,
    pub input: Input,
    /// Follows the program's lines, and tries its Writables.
    pub watches: bool,
    /// Gives `map()` and `reduce()` a new object for each key and value.
    pub copies: bool,
    /// Gives a reducer the values of equal keys in the opposite order.
    pub reverses: bool,
    /// Makes `getBytes()` return no more than the content.
    pub trims: bool,
    /// Overwrites what `getBytes()` returns beyond the content.
    pub spoils: bool,
    /// Shifts the clock, random numbers and identity hashes.
    pub perturbs: bool,
    /// Passes this key on to a job that was made before it was set.
    pub late_key: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Input {
    #[default]
    Mapped,
    /// The first record of each file is left out.
    WithoutHeaders,
    /// Each map task only reads its split.
    Read,
    /// The first map task reads all the input, at one split size after another.
    Swept,
}

/// What `probe.java` tells a probe.
pub enum Report {
    /// A key or a value is handed to the program. `within_group` is a key that follows the values.
    Lent {
        object: Ref,
        is_key: bool,
        within_group: bool,
    },
    Wrote {
        key: Ref,
        value: Ref,
        is_final: bool,
    },
    /// The values of a further key begin.
    Group,
    /// `values.iterator()` is called.
    Iterator,
    /// `hasNext()` or `next()` is called, and this says whether there is a value.
    Asked(bool),
    /// `getBytes()` is called on an object whose array is longer than its content.
    Tail {
        array: Ref,
        length: usize,
    },
    /// A setting is made on a configuration that a job has already copied.
    SetLate(String),
    /// A job is submitted without such a setting.
    Missed {
        key: String,
        value: String,
    },
    /// An own Writable could be written and read back now. The answer says whether to do so.
    MayTry(Ref),
    Tried(RoundTrip),
    /// The answer says whether to read on. `bytes` is null unless the object is Writable.
    Record {
        object: Ref,
        bytes: Ref,
    },
    /// A reader begins on a split of this length. `is_joined` if the format itself never gave it.
    Split {
        length: u64,
        is_joined: bool,
    },
    ReaderThrew(Ref),
}

pub struct RoundTrip {
    pub original: Ref,
    /// Null if the object cannot be written, or no other can be made.
    pub copy: Ref,
    /// What `readFields` has thrown, or null.
    pub thrown: Ref,
    /// Whether the copy writes the same bytes.
    pub is_same: bool,
    /// The copy after it has read the same bytes again, if it then writes more. Else null.
    pub grown: Ref,
}

pub trait Probe {
    fn plan(&self) -> &Plan;
    /// The job that is being submitted or run, from 0.
    fn job(&self) -> usize;
    /// Is called only if the plan watches or copies.
    fn event(&mut self, vm: &Vm, event: Event);
    /// The answer is false unless the report says otherwise.
    fn report(&mut self, vm: &mut Vm, report: Report) -> bool;
    /// The next split size of a sweep, or None at its end. `i64::MAX` asks for whole files.
    fn next_size(&mut self) -> Option<i64>;
}

impl Plan {
    pub fn follows_lines(&self) -> bool {
        self.watches || self.copies
    }

    /// The switches that are on, as `probe.java` names them.
    fn switches(&self, job: usize) -> impl Iterator<Item = &'static str> {
        let input = if self.job == Some(job) { self.input } else { Input::Mapped };
        let all = [
            ("watches", self.watches),
            ("copies", self.copies),
            ("reverses", self.reverses),
            ("trims", self.trims),
            ("spoils", self.spoils),
            ("perturbs", self.perturbs),
            ("skipsHeaders", input == Input::WithoutHeaders),
            ("reads", input == Input::Read),
            ("sweeps", input == Input::Swept),
        ];
        all.into_iter().filter_map(|(name, is_on)| is_on.then_some(name))
    }
}

pub(super) fn is_probed(host: &mut Bindings, _: &mut Vm, _: &[Value]) -> Result<Value> {
    Ok(host.t.probe().is_some().into())
}

/// `Engine.probe(String request, Object... args)`. It answers yes with any object, and no with null.
pub(super) fn serve(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let request = vm.rust_string(args[0].object())?;
    let given = Vec::from_iter(vm.values(args[1].object())?.iter().map(|it| it.object()));
    if request == "rest" {
        return rest(host, vm);
    }
    let Some(probe) = host.t.probe() else { return Ok(Value::NULL) };
    let (plan, job) = (probe.plan(), probe.job());
    let unboxed = |index: usize| vm.unboxed(given[index]).map_or(Value::NULL, |it| it.1);
    let report = match &*request {
        "switches" => return Ok(new_strings(vm, plan.switches(job))),
        "settings" => {
            let settings = plan.settings.iter().filter(|_| plan.job == Some(job));
            return Ok(new_strings(vm, settings.flat_map(|(key, value)| [key, value])));
        }
        "lateKey" => {
            return Ok(plan.late_key.as_ref().map_or(Ref::NULL, |it| vm.new_str(it)).into());
        }
        "size" => {
            let size = probe.next_size().map(|size| vm.boxed(Prim::Long, size.into()));
            return Ok(size.unwrap_or(Ref::NULL).into());
        }
        "copy" => {
            let copy = deep_copy(vm, given[0]);
            if let Some(&replaced) = given.get(1).filter(|it| !it.is_null()) {
                vm.replace_in_locals(replaced, copy);
            }
            return Ok(copy.into());
        }
        "key" | "value" | "groupKey" => Report::Lent {
            object: given[0],
            is_key: request != "value",
            within_group: request == "groupKey",
        },
        "wrote" => Report::Wrote { key: given[0], value: given[1], is_final: unboxed(2).bool() },
        "group" => Report::Group,
        "iterator" => Report::Iterator,
        "asked" => Report::Asked(unboxed(0).bool()),
        "tail" => Report::Tail { array: given[0], length: unboxed(1).int() as usize },
        "setLate" => Report::SetLate(vm.rust_string(given[0])?),
        "missed" => {
            Report::Missed { key: vm.rust_string(given[0])?, value: vm.rust_string(given[1])? }
        }
        "mayTry" => Report::MayTry(given[0]),
        "tried" => Report::Tried(RoundTrip {
            original: given[0],
            copy: given[1],
            thrown: given[2],
            is_same: unboxed(3).bool(),
            grown: given[4],
        }),
        "record" => Report::Record { object: given[0], bytes: given[1] },
        "split" => {
            Report::Split { length: unboxed(0).long().max(0) as u64, is_joined: unboxed(1).bool() }
        }
        "threw" => Report::ReaderThrew(given[0]),
        _ => return Err(vm.unsupported(&request)),
    };
    Ok(if probe.report(vm, report) { args[0] } else { Value::NULL })
}

/// Lets a long loop of `probe.java` pause, as the program's own loops can.
fn rest(host: &mut Bindings, vm: &mut Vm) -> Result<Value> {
    host.state.refuel(vm);
    if vm.can_suspend() && host.state.can_pause && host.t.stops_after_leg(true) {
        host.state.pause = Some(Pause::Leg);
        return Err(Stop::Suspend);
    }
    Ok(Value::NULL)
}

/// Whether an object can change, and belongs to the key or value that refers to it.
pub fn is_mutable_part(vm: &Vm, object: Ref) -> bool {
    let is_shared = |class: ClassId| {
        let name = vm.program().simple_name(class);
        matches!(name, "Class" | "Enum" | "NullWritable" | "Configuration" | "Path")
    };
    !object.is_null()
        && !vm.is_string(object)
        && vm.unboxed(object).is_none()
        && !std::iter::successors(Some(vm.class_of(object)), |&it| vm.program().superclass(it))
            .any(is_shared)
}

/// Copies fields and runs no Java, so that a fault in `write` or `readFields` plays no part.
fn deep_copy(vm: &mut Vm, root: Ref) -> Ref {
    let (mut copies, mut unfinished) = (FxHashMap::default(), Vec::new());
    let mut copy_of = |vm: &mut Vm, object: Ref, unfinished: &mut Vec<Ref>| {
        if !is_mutable_part(vm, object) || copies.len() >= MOST_COPIED {
            return object;
        }
        *copies.entry(object).or_insert_with(|| {
            let copy = vm.duplicate(object);
            unfinished.push(copy);
            copy
        })
    };
    let whole = copy_of(vm, root, &mut unfinished);
    while let Some(copy) = unfinished.pop() {
        let (program, class) = (vm.program().clone(), vm.class_of(copy));
        if let Some(element) = program.element_class(class) {
            let holds_objects = program.class_prim(element).is_none();
            let length = if holds_objects { vm.array_length(copy).unwrap_or(0) } else { 0 };
            for index in 0..length {
                let element = vm.element(copy, index).unwrap_or_default().object();
                let element = copy_of(vm, element, &mut unfinished);
                if let Ok(elements) = vm.values_mut(copy) {
                    elements[index] = element.into();
                }
            }
            continue;
        }
        for field in program.fields(class).iter().filter(|field| field.prim.is_none()) {
            let part = copy_of(vm, vm.get(copy, field.slot).object(), &mut unfinished);
            vm.set(copy, field.slot, part.into());
        }
    }
    whole
}

/// An object's text, without running any Java.
pub fn describe(vm: &Vm, object: Ref) -> String {
    values::text_or_class(vm, values::Typed::reference(object))
}

//! A JVM's values as a student thinks of them: a `Text` is its text, and a `HashMap` its entries.
//!
//! Reading runs no Java, so it changes nothing, and its work does not grow with the heap.

use super::objects::text_bytes;
use crate::hadoop::input::record_reader::RecordReader;
use crate::i18n::{Excerpt, glyphs};
use crate::java::library::{double_to_string, float_to_string};
use crate::java::{Console, Env, Prim, Ref, Value, Variable, Vm};
use std::iter::successors;

/// The characters of a string that are shown, and about as many of a collection or an object.
const WIDTH: usize = 60;
/// The instructions that a `toString()` may take.
const TO_STRING_FUEL: i64 = 100_000;

/// A value with its type: a primitive, or else a reference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Typed {
    pub value: Value,
    pub prim: Option<Prim>,
}

impl Typed {
    pub fn reference(object: Ref) -> Self {
        Self { value: object.into(), prim: None }
    }

    pub fn of(variable: &Variable, value: Value) -> Self {
        Self { value, prim: variable.prim }
    }

    /// None for a primitive and for null.
    pub fn object(self) -> Option<Ref> {
        Some(self.value.object()).filter(|object| self.prim.is_none() && !object.is_null())
    }
}

/// What an array, a collection or a map holds, in the order of iteration.
pub struct Elements<'a> {
    pub count: usize,
    pub is_map: bool,
    /// Only a map's elements have a key.
    pub each: Box<dyn Iterator<Item = (Option<Ref>, Typed)> + 'a>,
}

fn non_null(value: Value) -> Option<Ref> {
    Some(value.object()).filter(|object| !object.is_null())
}

/// The names of the object's class and its superclasses.
fn class_names(vm: &Vm, object: Ref) -> impl Iterator<Item = &str> {
    let program = vm.program();
    let classes = successors(Some(vm.class_of(object)), |&class| program.superclass(class));
    classes.filter(|&class| !program.is_own(class)).map(|class| program.simple_name(class))
}

pub fn elements<'a>(vm: &'a Vm, object: Ref) -> Option<Elements<'a>> {
    let program = vm.program();
    let field = move |name: &str| vm.field_named(object, name);
    let link = move |node: Ref, name: &str| non_null(vm.field_named(node, name));
    let size = || field("size").int() as usize;
    let list = |count: usize, array: Ref, head: usize| {
        let room = vm.array_length(array).unwrap_or_default().max(1);
        let prim = program.element_class(vm.class_of(array)).and_then(|it| program.class_prim(it));
        let each = (0..count).map_while(move |index| vm.element(array, (head + index) % room));
        let each = Box::new(each.map(move |value| (None, Typed { value, prim })));
        Elements { count, is_map: false, each }
    };
    let map = |count: usize, nodes: Box<dyn Iterator<Item = Ref> + 'a>| {
        let entry = move |node| {
            let [key, value] = ["key", "value"].map(|name| vm.field_named(node, name).object());
            (Some(key), Typed::reference(value))
        };
        Elements { count, is_map: true, each: Box::new(nodes.map(entry)) }
    };
    if let Ok(length) = vm.array_length(object) {
        return Some(list(length, object, 0));
    }
    class_names(vm, object).find_map(|class| match class {
        "ArrayBacked" => Some(list(size(), field("items").object(), 0)),
        "LinkedList" => Some(list(size(), field("ring").object(), field("head").int() as usize)),
        "View" => elements(vm, non_null(field("array"))?),
        "OfMap" => elements(vm, non_null(field("map"))?),
        "ArrayDeque" | "OfCollection" => elements(vm, non_null(field("items"))?),
        "PriorityQueue" => elements(vm, non_null(field("heap"))?),
        "MapWritable" => elements(vm, non_null(field("map"))?),
        "HashSet" | "TreeKeys" => {
            let Elements { count, each, .. } = elements(vm, non_null(field("map"))?)?;
            let each = Box::new(each.filter_map(|(key, _)| Some((None, Typed::reference(key?)))));
            Some(Elements { count, is_map: false, each })
        }
        "LinkedHashMap" => {
            let nodes = successors(link(object, "oldest"), move |&node| link(node, "newer"));
            Some(map(size(), Box::new(nodes)))
        }
        "HashMap" | "ChainedMap" => {
            let table = vm.values(field("table").object()).unwrap_or_default().iter();
            let chain = move |&head| successors(non_null(head), move |&node| link(node, "next"));
            Some(map(size(), Box::new(table.flat_map(chain))))
        }
        "TreeMap" => {
            let tree = link(object, "tree")?;
            let least = move |node| successors(Some(node), |&it| link(it, "left")).last();
            let next = move |&node: &Ref| match link(node, "right") {
                Some(right) => least(right),
                None => successors(Some(node), |&it| link(it, "parent"))
                    .find_map(|it| link(it, "parent").filter(|&up| link(up, "left") == Some(it))),
            };
            let nodes = successors(link(tree, "root").and_then(least), next);
            Some(map(vm.field_named(tree, "size").int() as usize, Box::new(nodes)))
        }
        _ => None,
    })
}

/// The fields that mean something to a student: the program's own, and a few of Hadoop's.
pub fn fields(vm: &Vm, object: Ref) -> Vec<(Variable, Value)> {
    let (program, class) = (vm.program(), vm.class_of(object));
    let classes = successors(Some(class), |&class| program.superclass(class));
    let library = classes.into_iter().find(|&class| !program.is_own(class));
    let inherited = library.map_or(0, |class| program.fields(class).len());
    let listed: &[&str] = class_names(vm, object)
        .find_map(|class| match class {
            "FileSplit" => Some(&["file", "start", "length"][..]),
            "CombineFileSplit" => Some(&["paths", "starts", "lengths"]),
            "LineRecordReader" | "KeyValueLineRecordReader" | "MapEntry" => Some(&["key", "value"]),
            "ArrayWritable" => Some(&["values"]),
            "StringTokenizer" => Some(&["text", "position"]),
            _ => None,
        })
        .unwrap_or_default();
    let all = program.fields(class).into_iter().enumerate();
    let shown = all.filter(|(index, field)| *index >= inherited || listed.contains(&&*field.name));
    let mut fields = reader_fields(vm, object);
    fields.extend(shown.map(|(_, field)| (field.clone(), vm.get(object, field.slot))));
    fields
}

/// A `LineRecordReader` keeps its offsets in the engine.
fn reader_fields(vm: &Vm, object: Ref) -> Vec<(Variable, Value)> {
    let reader = vm.payload::<RecordReader>(vm.field_named(object, "reader").object());
    let offsets = reader.ok().and_then(RecordReader::offsets).into_iter().flatten();
    let field = |(name, offset): (&str, i64)| {
        let (slot, prim) = (crate::java::Slot(0), Some(Prim::Long));
        (Variable { name: name.into(), slot, prim, type_name: "long".into() }, offset.into())
    };
    ["start", "end", "pos"].into_iter().zip(offsets).map(field).collect()
}

fn primitive(prim: Prim, value: Value) -> String {
    match prim {
        Prim::Boolean => value.bool().to_string(),
        Prim::Char => format!("'{}'", visible(&[value.char()])),
        Prim::Float => float_to_string(value.float()),
        Prim::Double => double_to_string(value.double()),
        Prim::Byte | Prim::Short | Prim::Int | Prim::Long => value.long().to_string(),
    }
}

fn visible(chars: &[u16]) -> String {
    let head = &chars[..chars.len().min(2 * WIDTH + 2)];
    glyphs::visible(String::from_utf16_lossy(head).as_bytes(), WIDTH)
}

/// The text of an object that is one value, and has nothing to open.
pub fn plain(vm: &Vm, object: Ref) -> Option<String> {
    let field = |name: &str| vm.field_named(object, name);
    let string = |name: &str| vm.chars(field(name).object()).ok().map(visible);
    if let Ok(chars) = vm.chars(object) {
        return Some(format!("\"{}\"", visible(chars)));
    }
    if let Some((prim, value)) = vm.unboxed(object) {
        return Some(primitive(prim, value));
    }
    let bytes = |bytes: &[u8]| format!("\"{}\"", glyphs::excerpt(&Excerpt::of(bytes), WIDTH));
    class_names(vm, object).find_map(|class| match class {
        "Text" => text_bytes(vm, object).ok().map(bytes),
        "BytesWritable" => {
            vm.bytes(field("bytes").object()).ok()?.get(..field("size").int() as usize).map(bytes)
        }
        "AbstractStringBuilder" => {
            let chars = vm.char_array(field("value").object()).ok()?;
            Some(format!("\"{}\"", visible(chars.get(..field("count").int() as usize)?)))
        }
        "NullWritable" => Some("(null)".into()),
        "Enum" => string("name"),
        "Path" => string("path"),
        "Class" => {
            vm.class_from(object).ok().map(|it| format!("{}.class", vm.program().simple_name(it)))
        }
        "Throwable" => string("message"),
        _ if class.ends_with("Writable") || class.starts_with("Atomic") => {
            let fields = vm.program().fields(vm.class_of(object));
            let [only] = &fields[..] else { return None };
            Some(primitive(only.prim?, vm.get(object, only.slot)))
        }
        _ => None,
    })
}

/// A value on one short line. It is empty for one of the library's objects that has no such text.
pub fn text(vm: &Vm, typed: Typed) -> String {
    nested_text(vm, typed, 2)
}

/// As [`text`], with the name of the class in place of an empty text.
pub fn text_or_class(vm: &Vm, typed: Typed) -> String {
    inner_text(vm, typed, 2)
}

fn inner_text(vm: &Vm, typed: Typed, depth: u8) -> String {
    let text = nested_text(vm, typed, depth);
    if text.is_empty() { class_name(vm, typed.value.object()).to_owned() } else { text }
}

/// An anonymous class goes by the name of its superclass.
pub fn class_name(vm: &Vm, object: Ref) -> &str {
    let program = vm.program();
    let classes = successors(Some(vm.class_of(object)), |&class| program.superclass(class));
    classes.map(|class| program.simple_name(class)).find(|name| !name.is_empty()).unwrap_or("")
}

fn nested_text(vm: &Vm, typed: Typed, depth: u8) -> String {
    let Some(object) = typed.object() else {
        return typed.prim.map_or("null".into(), |prim| primitive(prim, typed.value));
    };
    if let Some(text) = plain(vm, object) {
        return text;
    }
    let Some(depth) = depth.checked_sub(1) else { return String::new() };
    let inner = |typed| inner_text(vm, typed, depth);
    if let Some(Elements { count, is_map, each }) = elements(vm, object) {
        let element = |(key, value): (Option<Ref>, Typed)| match key {
            Some(key) => format!("{}={}", inner(Typed::reference(key)), inner(value)),
            None => inner(value),
        };
        let (joined, is_cut) = join(each.map(element));
        let whole = if is_map { format!("{{{joined}}}") } else { format!("[{joined}]") };
        return if is_cut { format!("{whole} ({count})") } else { whole };
    }
    let is_entry = class_names(vm, object).any(|class| class == "MapEntry");
    let fields = if is_entry || vm.program().is_own(vm.class_of(object)) {
        fields(vm, object)
    } else {
        Vec::new()
    };
    let field = |(field, value): &(Variable, Value)| {
        format!("{}={}", field.name, inner(Typed::of(field, *value)))
    };
    if fields.is_empty() {
        String::new()
    } else {
        format!("{{{}}}", join(fields.iter().map(field)).0)
    }
}

/// Joins as many parts as fit a line, and returns whether any were left out.
fn join(parts: impl Iterator<Item = String>) -> (String, bool) {
    let mut joined = String::new();
    for part in parts {
        if joined.len() > WIDTH {
            return (joined + ", …", true);
        }
        joined.extend([if joined.is_empty() { "" } else { ", " }, &part]);
    }
    (joined, false)
}

/// What an object's own `toString()` gives. It runs in a clone of the VM, as it may have effects.
pub fn to_string(vm: &Vm, object: Ref) -> Option<String> {
    let program = vm.program();
    let method = program.method(vm.class_of(object), "toString()")?;
    program.superclass(program.method_class(method))?;
    let mut clone = vm.clone();
    clone.set_tracing(false);
    clone.set_fuel(TO_STRING_FUEL);
    let chars = Env::new(&mut clone, &mut Console::default()).to_string(object).ok()?;
    Some(String::from_utf16_lossy(&chars[..chars.len().min(Excerpt::REPORTED)]))
}

/// A key or a value as the tables and the shuffle show it: by `toString()`, or else by its fields.
pub fn label(vm: &Vm, object: Ref) -> String {
    let typed = Typed::reference(object);
    let is_plain = object.is_null() || plain(vm, object).is_some();
    let own = if is_plain { None } else { to_string(vm, object) };
    own.unwrap_or_else(|| text_or_class(vm, typed))
}

/// The object that a frame's method was called on.
pub fn this_of(locals: &[(&Variable, Value)]) -> Option<Ref> {
    locals.iter().find(|(local, _)| local.name == "this").and_then(|(_, this)| non_null(*this))
}

//! Lombok's accessors, constructors, builders, `@Data` and loggers.

use super::ast::*;
use super::implicit::{self, Property};
use crate::java::Prim;
use crate::java::diagnostic::{Checked, unsupported};

const MODELLED: [&str; 13] = [
    "Builder",
    "SneakyThrows",
    "Data",
    "Getter",
    "Setter",
    "ToString",
    "EqualsAndHashCode",
    "NoArgsConstructor",
    "AllArgsConstructor",
    "RequiredArgsConstructor",
    "Slf4j",
    "Log4j",
    "CommonsLog",
];

const REFUSED: [&str; 16] = [
    "Default",
    "SuperBuilder",
    "Value",
    "With",
    "Accessors",
    "NonNull",
    "Cleanup",
    "Log",
    "Log4j2",
    "FieldDefaults",
    "UtilityClass",
    "Delegate",
    "Exclude",
    "Include",
    "Synchronized",
    "Singular",
];

pub fn expand(class: &mut ClassDecl) -> Checked<()> {
    let members = class.fields().map(|field| &field.modifiers);
    let all =
        members.chain(class.methods().map(|method| &method.modifiers)).chain([&class.modifiers]);
    for annotation in all.flat_map(|modifiers| &modifiers.annotations) {
        let name = annotation.simple_name();
        if REFUSED.contains(&name) || MODELLED.contains(&name) && !annotation.arguments.is_empty() {
            let arguments = if annotation.arguments.is_empty() { "" } else { "(…)" };
            return Err(unsupported(annotation.line, &format!("@{name}{arguments}")));
        }
    }
    let on_method = class.methods().find_map(|method| method.modifiers.annotation("Builder"));
    let on_generic =
        class.modifiers.annotation("Builder").filter(|_| !class.type_params.is_empty());
    if let Some(builder) = on_method.or(on_generic) {
        return Err(unsupported(builder.line, "@Builder"));
    }
    let text = members_text(class);
    let line = class.modifiers.annotations.first().map_or(class.line, |first| first.line);
    implicit::add(class, &text, line)
}

fn members_text(class: &ClassDecl) -> String {
    let has = |name| class.modifiers.annotation(name).is_some();
    let declares = |name: &str| class.methods().any(|method| &*method.name == name);
    let is_data = has("Data");
    let mut text: String = class.fields().map(|field| accessors(class, field)).collect();
    let fields = |wanted: fn(&FieldDecl) -> bool| -> Vec<Property> {
        let fields =
            class.fields().filter(|field| !field.modifiers.has(flag::STATIC) && wanted(field));
        fields.map(|field| (&field.ty, &*field.name)).collect()
    };
    let has_constructor =
        declares(CONSTRUCTOR) || has("NoArgsConstructor") || has("AllArgsConstructor");
    let settable = fields(|field| !field.modifiers.has(flag::FINAL) || field.init.is_none());
    if has("Builder") {
        text += &builder(&class.name, &settable);
    }
    for (is_wanted, properties) in [
        (has("NoArgsConstructor"), Vec::new()),
        (has("AllArgsConstructor") || has("Builder") && !has_constructor, settable.clone()),
        (
            has("RequiredArgsConstructor") || is_data && !has_constructor && !has("Builder"),
            fields(|field| field.modifiers.has(flag::FINAL) && field.init.is_none()),
        ),
    ] {
        if is_wanted {
            text += &format!("public {}", implicit::constructor(&class.name, &properties));
        }
    }
    if is_data || has("ToString") {
        text += &to_string(class, &fields(|_| true));
    }
    if (is_data || has("EqualsAndHashCode")) && !declares("equals") && !declares("hashCode") {
        text += &equals_and_hash_code(class, fields(|field| !field.modifiers.has(flag::TRANSIENT)));
    }
    for (annotation, logger, factory) in [
        ("Slf4j", "org.slf4j.Logger", "org.slf4j.LoggerFactory.getLogger"),
        ("Log4j", "org.apache.log4j.Logger", "org.apache.log4j.Logger.getLogger"),
        (
            "CommonsLog",
            "org.apache.commons.logging.Log",
            "org.apache.commons.logging.LogFactory.getLog",
        ),
    ] {
        if has(annotation) {
            text +=
                &format!("private static final {logger} log = {factory}({}.class);", class.name);
        }
    }
    text
}

fn builder(class: &str, properties: &[Property]) -> String {
    let setters = String::from_iter(properties.iter().map(|(ty, name)| {
format!("private {ty} {name}; public {class}Builder {name}({ty} {name}) {{ this.{name} = {name}; return this; }}")
}));
    let names = Vec::from_iter(properties.iter().map(|property| property.1)).join(",");
    format!(
        "public static {class}Builder builder() {{ return new {class}Builder(); }}\
            public static class {class}Builder {{ {setters} public {class} build() {{ return new {class}({names}); }} }}"
    )
}

/// The names of a field's getter and setter.
fn accessor_names((ty, name): Property) -> (String, String) {
    let is_boolean = matches!(ty, TypeRef::Prim(Prim::Boolean));
    let stem =
        name.strip_prefix("is").filter(|rest| is_boolean && rest.starts_with(char::is_uppercase));
    let mut letters = stem.unwrap_or(name).chars();
    let stem = String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase))
        + letters.as_str();
    (format!("{}{stem}", if is_boolean { "is" } else { "get" }), format!("set{stem}"))
}

fn declares_accessor(class: &ClassDecl, name: &str, params: usize) -> bool {
    class
        .methods()
        .any(|method| method.name.eq_ignore_ascii_case(name) && method.params.len() == params)
}

fn accessors(class: &ClassDecl, field: &FieldDecl) -> String {
    let FieldDecl { ty, name, modifiers, .. } = field;
    let is_static = modifiers.has(flag::STATIC);
    let wants = |annotation| {
        let by_class =
            [annotation, "Data"].iter().any(|name| class.modifiers.annotation(name).is_some());
        modifiers.annotation(annotation).is_some() || by_class && !is_static
    };
    let (prefix, owner) =
        if is_static { ("public static", &*class.name) } else { ("public", "this") };
    let (getter, setter) = accessor_names((ty, name));
    let mut text = String::new();
    if wants("Getter") && !declares_accessor(class, &getter, 0) {
        text += &format!("{prefix} {ty} {getter}() {{ return {name}; }}");
    }
    if wants("Setter") && !modifiers.has(flag::FINAL) && !declares_accessor(class, &setter, 1) {
        text += &format!("{prefix} void {setter}({ty} {name}) {{ {owner}.{name} = {name}; }}");
    }
    text
}

/// Lombok reads a field through its getter, if it has one.
fn read(class: &ClassDecl, object: &str, property: Property) -> String {
    let getter = accessor_names(property).0;
    let is_generated =
        ["Data", "Getter"].iter().any(|name| class.modifiers.annotation(name).is_some());
    let is_declared =
        class.methods().any(|method| *method.name == getter && method.params.is_empty());
    if is_declared || is_generated && !declares_accessor(class, &getter, 0) {
        format!("{object}.{getter}()")
    } else {
        format!("{object}.{}", property.1)
    }
}

/// The method of `Arrays` that stands in for one of `Object`, if the type is an array.
fn array_method(ty: &TypeRef, flat: &str, deep: &str) -> Option<String> {
    let TypeRef::Array(element) = ty else { return None };
    Some(format!(
        "java.util.Arrays.{}",
        if matches!(**element, TypeRef::Prim(_)) { flat } else { deep }
    ))
}

fn to_string(class: &ClassDecl, properties: &[Property]) -> String {
    let shown = Vec::from_iter(properties.iter().map(|&property| {
        let show = array_method(property.0, "toString", "deepToString").unwrap_or_default();
        format!("{}=\" + {show}({}) + \"", property.1, read(class, "this", property))
    }));
    format!(
        "public java.lang.String toString() {{ return java.lang.Vm.nestedName({}.class) + \"({})\"; }}",
        class.name,
        shown.join(", ")
    )
}

fn equals_and_hash_code(class: &ClassDecl, mut properties: Vec<Property>) -> String {
    // Lombok takes primitives first, then their boxes, then all else.
    properties.sort_by_key(|(ty, _)| {
        let is_box = Prim::ALL.iter().any(|prim| prim.names().1.ends_with(&format!(".{ty}")));
        (!matches!(ty, TypeRef::Prim(_)), !is_box)
    });
    let (name, mut same, mut hash) = (&class.name, String::new(), String::new());
    for property @ (ty, _) in properties {
        let (own, other) =
            (read(class, "this", property), read(class, &format!("(({name}) o)"), property));
        same += &match array_method(ty, "equals", "deepEquals") {
            Some(method) => format!("&& {method}({own}, {other})"),
            None => format!("&& {}", implicit::equality(ty, &own, &other)),
        };
        hash += &match array_method(ty, "hashCode", "deepHashCode") {
            Some(method) => format!("h = h * 59 + {method}({own});"),
            None if matches!(ty, TypeRef::Prim(Prim::Boolean)) => {
                format!("h = h * 59 + ({own} ? 79 : 97);")
            }
            None => format!("h = h * 59 + java.lang.Vm.hash({own}, 43);"),
        };
    }
    format!(
        "public boolean equals(java.lang.Object o) {{ return o instanceof {name} {same}; }}\
         public int hashCode() {{ int h = 1; {hash} return h; }}"
    )
}

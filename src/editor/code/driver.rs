//! Writes a driver for classes that have none, from what each of them extends.

use super::typing::with_import;
use crate::java::outline::{self, Declaration, Token, TokenKind};
use crate::scenario::SourceFile;

const TEMPLATE: &str = include_str!("../../../www/starters/Driver.template");
const SETTINGS: &str = "    // {settings}\n";

/// A class that a job can be given.
struct Class {
    package: String,
    /// Such as `WordCount.TokenMapper`.
    name: String,
    parent: String,
    /// The simple names of the parent's type arguments.
    arguments: Vec<String>,
    /// One more than the highest partition that its text names, if it is a partitioner.
    partitions: u32,
}

impl Class {
    fn of(package: &str, name: String, class: &Declaration) -> Self {
        let extends = class.after("extends").unwrap_or_default();
        let extends = extends.split(|token| token.text == "implements").next().unwrap_or_default();
        let open = extends.iter().position(|token| token.text == "<").unwrap_or(extends.len());
        let last_name = |tokens: &[Token]| {
            let name = tokens.iter().rfind(|token| token.kind == TokenKind::Name);
            name.map(|token| token.text.to_owned())
        };
        let arguments = extends[open..].split(|token| token.text == ",").filter_map(last_name);
        let named = class.tokens.windows(3).filter(|it| {
            matches!(it[0].text, "return" | "=" | "?" | ":") && matches!(it[2].text, ";" | ":")
        });
        let highest = named.filter_map(|it| it[1].text.parse().ok()).filter(|&n| n < 20).max();
        Self {
            package: package.to_owned(),
            name,
            parent: last_name(&extends[..open]).unwrap_or_default(),
            arguments: arguments.collect(),
            partitions: highest.unwrap_or(1).max(1) + 1,
        }
    }
}

fn classes(sources: &[SourceFile]) -> Vec<Class> {
    let mut all = Vec::new();
    for source in sources {
        let tokens = outline::code_tokens(&source.text);
        let package = outline::package_prefix(&tokens);
        let concrete = outline::classes(&tokens).into_iter().filter(|(_, it)| !it.has("abstract"));
        all.extend(concrete.map(|(name, class)| Class::of(&package, name, &class)));
    }
    all
}

/// Returns None if no class has a role in a job.
pub fn driver(sources: &[SourceFile]) -> Option<SourceFile> {
    let all = classes(sources);
    let find = |parent: &str, word: &str, has_word: bool| {
        all.iter().find(|it| it.parent.ends_with(parent) && it.name.contains(word) == has_word)
    };
    let first = |parent| find(parent, "", true);
    let (mapper, partitioner) = (first("Mapper"), first("Partitioner"));
    let reducer = find("Reducer", "Combin", false);
    let roles = [
        ("InputFormat", first("InputFormat")),
        ("Mapper", mapper),
        ("Combiner", find("Reducer", "Combin", true)),
        ("Partitioner", partitioner),
        ("SortComparator", find("WritableComparator", "Group", false)),
        ("GroupingComparator", find("WritableComparator", "Group", true)),
        ("Reducer", reducer),
        ("OutputFormat", first("OutputFormat")),
    ];
    let roles: Vec<_> = roles.into_iter().filter_map(|(role, it)| Some((role, it?))).collect();
    let package = &mapper.unwrap_or(roles.first()?.1).package;
    let written = |class: &Class| match class.package == *package {
        true => class.name.clone(),
        false => format!("{}{}", class.package, class.name),
    };
    let setter = |role: &str, class: &str| format!("    job.set{role}Class({class}.class);\n");
    let mut settings: String = roles.iter().map(|(role, it)| setter(role, &written(it))).collect();
    let mut imports = Vec::new();
    for (output, class) in [("MapOutput", mapper), ("Output", reducer.or(mapper))] {
        let types = class.and_then(|class| class.arguments.get(2..4)).unwrap_or_default();
        for (part, name) in ["Key", "Value"].into_iter().zip(types) {
            let own = all.iter().find(|it| it.name.rsplit('.').next() == Some(name));
            imports.extend(own.is_none().then(|| format!("org.apache.hadoop.io.{name}")));
            settings += &setter(&format!("{output}{part}"), &own.map_or(name.clone(), written));
        }
    }
    if let Some(partitioner) = partitioner {
        settings += &format!("    job.setNumReduceTasks({});\n", partitioner.partitions);
    }
    let mut names = ["Driver".to_owned()].into_iter().chain((2..).map(|n| format!("Driver{n}")));
    let name = names.find(|name| all.iter().all(|class| class.name != *name))?;
    let text = TEMPLATE.replace("Driver", &name).replace(SETTINGS, &settings);
    let text = imports.iter().fold(text, |text, class| with_import(&text, class));
    Some(SourceFile { path: format!("{name}.java"), text: in_package(package, &text) })
}

/// `package` ends with a dot, or is empty.
pub(super) fn in_package(package: &str, text: &str) -> String {
    match package.strip_suffix('.') {
        Some(package) => format!("package {package};\n\n{text}"),
        None => text.to_owned(),
    }
}

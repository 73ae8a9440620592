//! Sorts the files of a dropped project folder into sources, input and the rest.

/// What build tools, IDEs and earlier runs leave in a project.
const GENERATED: [&str; 6] = ["target", "build", "out", "output", "bin", "node_modules"];
const INPUT: [&str; 4] = ["in", "input", "inputs", "data"];

#[derive(Debug, PartialEq)]
pub enum Part<'a> {
    Source,
    /// With its path below the input directory.
    Input(&'a str),
    Other,
}

pub fn part(path: &str) -> Part<'_> {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let mut folders = folders.split('/');
    let is_hidden = path.split('/').any(|part| part.starts_with('.'));
    let is_test = format!("/{path}").contains("/src/test/");
    if is_hidden || is_test || folders.clone().next().is_some_and(|top| GENERATED.contains(&top)) {
        return Part::Other;
    }
    if name.ends_with(".java") {
        let declares_class = !matches!(name, "module-info.java" | "package-info.java");
        return if declares_class { Part::Source } else { Part::Other };
    }
    let depth = folders.position(|folder| INPUT.contains(&folder));
    match depth.and_then(|depth| path.splitn(depth + 2, '/').last()) {
        Some(below) if !name.ends_with(".class") => Part::Input(below),
        _ => Part::Other,
    }
}

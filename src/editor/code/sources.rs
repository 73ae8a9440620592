//! A program's files. Each is named after its class, so nobody has to name or rename one.

use crate::java::outline::{self, Declaration};
use crate::scenario::{SourceFile, limits};

const UNTITLED: &str = "Untitled";

/// The path without its folders.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The name of the public class, or else of the class that has the file's name, or of the first.
fn wanted_name(text: &str, current: &str) -> Option<String> {
    let tokens = outline::code_tokens(text);
    let classes = outline::declarations(&tokens).filter_map(|it| Some((it.class_name()?, it)));
    let names = classes.map(|(name, class)| (!class.has("public"), format!("{name}.java")));
    Some(names.min_by_key(|(is_private, name)| (*is_private, name != current))?.1)
}

pub fn untitled(sources: &[SourceFile]) -> SourceFile {
    let names = (2..).map(|number| format!("{UNTITLED}{number}.java"));
    let mut names = [format!("{UNTITLED}.java")].into_iter().chain(names);
    let path = names.find(|name| sources.iter().all(|source| source.path != *name));
    SourceFile { path: path.unwrap_or_default(), text: String::new() }
}

/// Gives a file the text that has been typed, and the name of its class unless that is taken.
pub fn retype(sources: &mut [SourceFile], index: usize, text: String) {
    let path = &sources[index].path;
    let folder = &path[..path.len() - file_name(path).len()];
    let wanted = wanted_name(&text, file_name(path)).map(|name| format!("{folder}{name}"));
    let free = wanted.filter(|wanted| sources.iter().all(|source| source.path != *wanted));
    sources[index] = SourceFile { path: free.unwrap_or_else(|| path.clone()), text };
}

/// Cuts text that holds several files, or several public classes, into files that Java accepts.
pub fn split(text: &str) -> Vec<SourceFile> {
    let tokens = outline::code_tokens(text);
    let mut texts = vec![String::new()];
    // What a further public class of the same pasted file needs before it.
    let (mut package, mut imports) = (String::new(), String::new());
    let (mut has_class, mut has_public, mut done) = (false, false, 0);
    for declaration in outline::declarations(&tokens) {
        // So many files are refused anyway.
        if texts.len() > limits::SOURCE_FILES {
            break;
        }
        let is_class = declaration.class_name().is_some();
        let is_public = is_class && declaration.has("public");
        let line = |word| Some(format!("{word} {};\n", outline::joined(declaration.after(word)?)));
        let heading = match (line("package"), line("import")) {
            (Some(line), _) => {
                (package, imports) = (line + "\n", String::new());
                has_class.then(String::new)
            }
            (_, Some(line)) => {
                imports = if has_class { line } else { imports + &line };
                has_class.then(|| package.clone())
            }
            _ if is_public && has_public && imports.is_empty() => Some(package.clone()),
            _ => (is_public && has_public).then(|| format!("{package}{imports}\n")),
        };
        let end = end_with_comment(text, &declaration);
        let piece = &text[done..end];
        match (heading, texts.last_mut()) {
            (None, Some(current)) => *current += piece,
            (heading, _) => {
                texts.push(heading.unwrap_or_default() + piece.trim_start());
                (has_class, has_public) = (false, false);
            }
        }
        (has_class, has_public, done) = (has_class || is_class, has_public || is_public, end);
    }
    let mut files: Vec<SourceFile> = Vec::new();
    let count = texts.len();
    for (index, mut own) in texts.into_iter().enumerate() {
        own += if index + 1 == count { &text[done..] } else { "\n" };
        let mut path = wanted_name(&own, "").unwrap_or_else(|| untitled(&files).path);
        if files.iter().any(|file| file.path == path) {
            path = format!("{}/{path}", index + 1);
        }
        files.push(SourceFile { path, text: own });
    }
    files
}

/// A comment on a declaration's last line belongs to it.
fn end_with_comment(text: &str, declaration: &Declaration) -> usize {
    let (end, rest) = (declaration.end(), &text[declaration.end()..]);
    let has_comment = rest.trim_start_matches([' ', '\t']).starts_with("//");
    end + if has_comment { rest.find('\n').unwrap_or(rest.len()) } else { 0 }
}

/// Where new files have gone.
#[derive(Debug, PartialEq)]
pub struct Added {
    /// The index of the first.
    pub first: usize,
    pub count: usize,
    /// How many took the place of a file of their name.
    pub replaced: usize,
}

/// Adds files, each in the place of an earlier one of its name. An empty file makes way.
pub fn add(sources: &mut Vec<SourceFile>, new: Vec<SourceFile>) -> Added {
    sources.retain(|source| !source.text.trim().is_empty());
    let mut is_old = vec![true; sources.len()];
    let (mut first, mut replaced, count) = (None, 0, new.len());
    for file in new {
        let is_twin =
            |&at: &usize| is_old[at] && file_name(&sources[at].path) == file_name(&file.path);
        match (0..is_old.len()).find(is_twin) {
            Some(at) => {
                replaced += usize::from(sources[at].text != file.text);
                (sources[at], is_old[at]) = (file, false);
                first.get_or_insert(at);
            }
            None => {
                first.get_or_insert(sources.len());
                sources.push(file);
            }
        }
    }
    Added { first: first.unwrap_or_default(), count, replaced }
}

/// Gives a file the text that a paste has left in it. Returns None if it all stays in that file.
pub fn paste(sources: &mut Vec<SourceFile>, index: usize, text: String) -> Option<Added> {
    let files = split(&text);
    let is_elsewhere = |(at, source): (usize, &SourceFile)| {
        at != index && file_name(&source.path) == files[0].path && !text.trim().is_empty()
    };
    if files.len() == 1 && !sources.iter().enumerate().any(is_elsewhere) {
        retype(sources, index, text);
        return None;
    }
    let old = sources.remove(index);
    let own = files.iter().find(|file| file.path == file_name(&old.path));
    // The file keeps its place among the tabs if its class is still there.
    if let Some(own) = own {
        sources.insert(index, own.clone());
    }
    Some(add(sources, files))
}

/// The full names of the classes that have a `main()`, as the field `main` takes them.
pub fn main_classes(sources: &[SourceFile]) -> Vec<String> {
    let of_file = |source: &SourceFile| {
        let tokens = outline::code_tokens(&source.text);
        let package = outline::package_prefix(&tokens);
        let classes = outline::classes(&tokens).into_iter().filter(|(_, class)| class.has_main());
        classes.map(|(name, _)| format!("{package}{}", name.replace('.', "$"))).collect::<Vec<_>>()
    };
    sources.iter().flat_map(of_file).collect()
}

/// Whether some class has a `main()`, or a role in a job.
pub fn has_job(sources: &[SourceFile]) -> bool {
    !main_classes(sources).is_empty() || super::driver::driver(sources).is_some()
}

/// Whether new files are a whole job with a `main()` of its own, and so no addition to a program.
pub fn is_other_program(sources: &[SourceFile], new: &[SourceFile]) -> bool {
    let (known, brought) = (main_classes(sources), main_classes(new));
    let has_other_main = !brought.is_empty() && brought.iter().all(|class| !known.contains(class));
    !known.is_empty() && has_other_main && super::driver::driver(new).is_some()
}

/// Arguments as one types them: with spaces between them, and in quotes if one has a space.
pub fn parse_args(text: &str) -> Vec<String> {
    let (mut args, mut current, mut is_quoted) = (Vec::new(), None::<String>, false);
    let mut characters = text.chars().peekable();
    while let Some(c) = characters.next() {
        match c {
            '"' if is_quoted && characters.next_if_eq(&'"').is_some() => {
                current.get_or_insert_default().push(c);
            }
            '"' => {
                is_quoted = !is_quoted;
                current.get_or_insert_default();
            }
            _ if c.is_whitespace() && !is_quoted => args.extend(current.take()),
            _ => current.get_or_insert_default().push(c),
        }
    }
    args.extend(current);
    args
}

pub fn show_args(args: &[String]) -> String {
    let is_plain =
        |arg: &str| !arg.is_empty() && !arg.contains(|c: char| c == '"' || c.is_whitespace());
    let show = |arg: &String| match is_plain(arg) {
        true => arg.clone(),
        false => format!("\"{}\"", arg.replace('"', "\"\"")),
    };
    args.iter().map(show).collect::<Vec<_>>().join(" ")
}

//! Finds the top-level classes of the library and of the program.
//!
//! Library text is not parsed until a class is used, so it is indexed by its lines. `package`,
//! `import` and the declaration of each top-level class begin in column 0, and nothing else that
//! begins with a letter or `@` does. One text may hold many classes and packages.

use super::classes::{Class, Shape};
use super::{ClassId, File, Known, Program};
use crate::java::Prim;
use crate::java::diagnostic::error;
use crate::java::syntax::ast::{Import, Unit, flag};
use std::rc::Rc;

impl Program {
    pub(super) fn index_libraries(&mut self) {
        for library in self.libraries.clone() {
            for text in library.sources {
                self.index_text(text);
            }
        }
    }

    fn index_text(&mut self, text: &'static str) {
        let starts =
            [0].into_iter().chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1));
        let is_heading = |&(at, _): &(usize, u32)| {
            text.as_bytes().get(at).is_some_and(|&byte| byte.is_ascii_alphabetic() || byte == b'@')
        };
        let mut headings = starts.zip(1..).filter(is_heading).peekable();
        let mut file = Rc::new(File::default());
        let mut annotations = None;
        while let Some((start, line)) = headings.next() {
            let end = headings.peek().map_or(text.len(), |next| next.0);
            let heading = &text[start..end];
            let argument = |keyword| heading.strip_prefix(keyword)?.split(';').next();
            if let Some(package) = argument("package ") {
                file = Rc::new(File { package: package.into(), ..File::default() });
            } else if let Some(name) = argument("import ") {
                let (is_static, is_wildcard) = (name.starts_with("static "), name.ends_with(".*"));
                let name = name.trim_start_matches("static ").trim_end_matches(".*").into();
                let imports =
                    [&file.imports[..], &[Import { name, is_static, is_wildcard, line }]].concat();
                file = Rc::new(File { package: file.package.clone(), imports, source: None });
            } else if let Some(simple) = declared_name(heading) {
                let (start, line) = annotations.take().unwrap_or((start, line));
                let mut class = Class::top_level(file.clone(), simple.into());
                class.text = (&text[start..end], line);
                let (name, simple) = (class.name.clone(), class.simple.clone());
                let class = self.add_class(class);
                self.top_level.entry(name).or_insert(class);
                self.by_simple_name.entry(simple).or_default().push(class);
            } else {
                annotations.get_or_insert((start, line));
            }
        }
    }

    /// Enters a file of the program, and returns it with its top-level classes.
    pub(super) fn enter(&mut self, source: usize, unit: Unit) -> (Rc<File>, Vec<ClassId>) {
        let file =
            Rc::new(File { package: unit.package, imports: unit.imports, source: Some(source) });
        let mut classes = Vec::new();
        for decl in unit.classes {
            let mut class = Class::top_level(file.clone(), decl.name.clone());
            class.decl = decl.clone().into();
            let name = class.name.clone();
            let class = self.add_class(class);
            // The library stays as it is, whatever a program declares in its packages.
            let first = *self.top_level.entry(name.clone()).or_insert(class);
            if let Some(line) = unit.nested_only.filter(|&line| line == decl.line) {
                self.report(class, *error(line, message!("java.top-level-modifier")));
            }
            let expected = format!("{}.java", decl.name);
            if first != class && self.is_own(first) {
                self.report(class, *error(decl.line, message!("java.duplicate", name = &*name)));
            } else if first != class {
                self.report(class, *crate::java::diagnostic::unsupported(decl.line, &name));
            } else if decl.modifiers.has(flag::PUBLIC) && self.file_names[source] != expected {
                self.report(class, *error(decl.line, message!("java.file-name", file = expected)));
            }
            classes.push(class);
        }
        (file, classes)
    }

    pub(super) fn find_known(&self) -> Known {
        // A class that the library lacks shows in `check_library`, as errors in what uses it.
        let find = |name: &str| match self.top_level.get(name) {
            Some(&class) => class,
            None => self.add_class(Class::synthetic(name, Shape::Declared)),
        };
        Known {
            object: find("java.lang.Object"),
            string: find("java.lang.String"),
            class: find("java.lang.Class"),
            throwable: find("java.lang.Throwable"),
            enumeration: find("java.lang.Enum"),
            vm: find("java.lang.Vm"),
            prims: Prim::ALL
                .map(|prim| self.add_class(Class::synthetic(prim.name(), Shape::Prim(prim)))),
            boxes: Prim::ALL.map(|prim| find(prim.names().1)),
        }
    }
}

fn declared_name(heading: &str) -> Option<&str> {
    let mut words = heading.lines().next()?.split([' ', '<', '{', '(']);
    words.find(|word| matches!(*word, "class" | "interface" | "enum" | "record" | "@interface"))?;
    words.next()
}

//! Finds the class that a name stands for. A name that is not found is javac's error only if we
//! know that no such class exists, and otherwise a refusal.

use super::{ClassId, File, Program, Scope, Type};
use crate::java::diagnostic::{Checked, Problem, error, refusal, unsupported};
use crate::java::library;
use crate::java::syntax::ast::{Import, Segment, TypeRef, flag};

impl Program {
    pub(in crate::java) fn resolve_or_report(&self, scope: &Scope, written: &TypeRef) -> Type {
        self.resolve_type(scope, written).unwrap_or_else(|problem| {
            self.report(scope.class, *problem);
            Type::Unknown
        })
    }

    pub(in crate::java) fn resolve_type(&self, scope: &Scope, written: &TypeRef) -> Checked<Type> {
        let inside = |inner: &TypeRef| self.resolve_type(scope, inner).map(Into::into);
        Ok(match written {
            TypeRef::Prim(prim) => Type::Prim(*prim),
            TypeRef::Array(element) => Type::Array(inside(element)?),
            TypeRef::Wildcard => Type::Wildcard,
            TypeRef::Extends(bound) => Type::Extends(inside(bound)?),
            TypeRef::Super(bound) => Type::Super(inside(bound)?),
            TypeRef::Named(segments, line) => self.resolve_named(scope, segments, *line)?,
        })
    }

    fn resolve_named(&self, scope: &Scope, segments: &[Segment], line: u32) -> Checked<Type> {
        let (mut ty, mut outer) = (None, None);
        let mut package = String::new();
        for (index, Segment { name, args }) in segments.iter().enumerate() {
            let found = match &ty {
                None if index == 0 => self.find_type(scope, name, line)?,
                None => {
                    self.visible_class(scope.class, &format!("{package}.{name}")).map(Type::raw)
                }
                Some(parent) => {
                    let class = self.erase(parent);
                    let member = self.member_class(class, name);
                    outer = Some(parent.clone());
                    Some(Type::raw(
                        member.ok_or_else(|| self.unknown_member(&[class], name, line))?,
                    ))
                }
            };
            package += if index > 0 { "." } else { "" };
            package += name;
            ty = match found {
                Some(Type::Class(class, _)) => {
                    Some(self.parameterize(scope, class, args.as_deref(), outer.as_ref(), line)?)
                }
                other => other,
            };
        }
        ty.ok_or_else(|| self.unknown_class(scope.class, &package, line))
    }

    pub(in crate::java) fn parameterize(
        &self,
        scope: &Scope,
        class: ClassId,
        written: Option<&[TypeRef]>,
        qualifier: Option<&Type>,
        line: u32,
    ) -> Checked<Type> {
        let (written, wanted) = (written.unwrap_or_default(), self.type_params(class).len());
        if self.is_own(scope.class) {
            self.check_class_use(scope.class, class, line)?;
        }
        if written.is_empty() && wanted > 0 {
            return Ok(Type::raw(class));
        }
        if written.len() != wanted {
            let name = self.simple_name(class);
            return Err(error(
                line,
                message!(
                    "java.type-arguments",
                    name = name,
                    wanted = wanted,
                    given = written.len()
                ),
            ));
        }
        let mut args = Vec::new();
        for arg in written {
            args.push(self.resolve_type(scope, arg)?);
            if let TypeRef::Prim(prim) = arg {
                let boxed = self.show(&self.box_type(&Type::Prim(*prim)));
                return Err(error(
                    line,
                    message!("java.primitive-argument", found = prim.name(), boxed = boxed),
                ));
            }
        }
        if let Some(outer) = self.generic_outer(class) {
            let around = |around| self.as_super(&self.this_type(around), outer);
            let outer_type = match qualifier {
                Some(qualifier) => self.as_super(qualifier, outer),
                None => self.class_and_outers(scope.class).find_map(around),
            };
            match outer_type.filter(|ty| !self.is_raw(ty)) {
                Some(ty) => args.extend_from_slice(ty.args()),
                None if !args.is_empty() => {
                    args.extend(self.all_type_params(outer).map(|_| Type::Unknown))
                }
                None => {}
            }
        }
        Ok(Type::Class(class, args.into()))
    }

    pub(in crate::java) fn check_class_use(
        &self,
        user: ClassId,
        class: ClassId,
        line: u32,
    ) -> Checked<()> {
        let modifiers = &self.decl(class).modifiers;
        if !self.is_own(class) && modifiers.annotation("Refused").is_some() {
            // The check goes on, since a compile error tells the student more.
            let problem = *unsupported(line, self.class_name(class));
            self.refused_use.get_or_init(|| self.diagnostic_in(user, problem));
        }
        if modifiers.has(flag::PRIVATE) && self.outermost(class) != self.outermost(user) {
            let owner = self.simple_name(self.outermost(class));
            return Err(error(
                line,
                message!("java.private", name = self.simple_name(class), class = owner),
            ));
        }
        Ok(())
    }

    /// The type variable or the raw class with a simple name.
    pub(in crate::java) fn find_type(
        &self,
        scope: &Scope,
        name: &str,
        line: u32,
    ) -> Checked<Option<Type>> {
        let scopes = std::iter::successors(Some(scope), |scope| {
            self.class_info(scope.class).enclosing.as_ref()
        });
        let mut has_object = true;
        for (depth, Scope { class, type_vars, local_classes, is_static, .. }) in scopes.enumerate()
        {
            has_object &= !is_static;
            if let Some(&local) =
                local_classes.iter().rfind(|&&local| self.simple_name(local) == name)
            {
                return Ok(Some(Type::raw(local)));
            }
            let mut vars = type_vars.iter().chain(self.type_params(*class));
            if let Some(&var) = vars.find(|&&var| self.var_name(var) == name) {
                if !has_object && !type_vars.contains(&var) && self.is_own(*class) {
                    return Err(error(line, message!("java.static-type-variable", name = name)));
                }
                return Ok(Some(Type::Var(var)));
            }
            let own = || Some(*class).filter(|&class| self.simple_name(class) == name);
            // A class's members are not in scope in its `extends` and `implements` clauses.
            let in_header =
                depth == 0 && self.is_own(*class) && self.class_info(*class).is_in_header();
            let member = if in_header { None } else { self.member_class(*class, name) };
            if let Some(found) = member.or_else(own) {
                return Ok(Some(Type::raw(found)));
            }
            has_object &= !self.decl(*class).modifiers.has(flag::STATIC);
        }
        Ok(self.find_in_file(scope.class, name, line)?.map(Type::raw))
    }

    fn find_in_file(&self, user: ClassId, name: &str, line: u32) -> Checked<Option<ClassId>> {
        let file = &self.class_info(user).file;
        let is_named =
            |import: &&Import| !import.is_wildcard && import.name.rsplit('.').next() == Some(name);
        for import in file.imports.iter().filter(is_named) {
            match self.canonical_class(&import.name) {
                Some(class) => return Ok(Some(class)),
                None if import.is_static => {}
                None => return Err(unsupported(line, &import.name)),
            }
        }
        let in_package =
            if file.package.is_empty() { name.into() } else { format!("{}.{name}", file.package) };
        if let Some(class) = self.visible_class(user, &in_package) {
            return Ok(Some(class));
        }
        let mut found = wildcards(file).filter_map(|prefix| {
            let class = self.canonical_class(&format!("{prefix}.{name}"))?;
            (file.source.is_none() || !self.is_hidden(class)).then_some(class)
        });
        let first = found.next();
        if file.source.is_none() {
            let candidates = self.by_simple_name.get(name).into_iter().flatten().copied();
            return Ok(first
                .or(candidates.min_by_key(|&class| self.class_name(class).contains(".mapred."))));
        }
        match (first, found.find(|&other| Some(other) != first)) {
            (Some(a), Some(b)) => {
                let (a, b) = (self.class_name(a), self.class_name(b));
                Err(error(
                    line,
                    message!("java.ambiguous-class", name = name, first = a, second = b),
                ))
            }
            _ => Ok(first),
        }
    }

    pub(in crate::java) fn visible_class(&self, user: ClassId, name: &str) -> Option<ClassId> {
        self.top_level
            .get(name)
            .copied()
            .filter(|&class| !self.is_own(user) || !self.is_hidden(class))
    }

    /// The class with a name such as `java.util.Map.Entry`.
    pub(in crate::java) fn canonical_class(&self, name: &str) -> Option<ClassId> {
        let ends = name.match_indices('.').map(|(at, _)| at).chain([name.len()]);
        let (top, end) =
            ends.into_iter().find_map(|end| Some((*self.top_level.get(&name[..end])?, end)))?;
        name[end..]
            .split('.')
            .skip(1)
            .try_fold(top, |class, member| self.member_class(class, member))
    }

    /// Whether we can tell all the classes of a package, or of a class, from those that do not exist.
    fn knows_all_of(&self, prefix: &str) -> bool {
        let is_own_package =
            |&class: &ClassId| self.is_own(class) && self.class_info(class).file.package == prefix;
        prefix.starts_with("java.")
            || self.canonical_class(prefix).is_some_and(|class| self.is_own(class))
            || self.top_level.values().any(is_own_package)
    }

    pub(in crate::java) fn check_import(&self, import: &Import) -> Checked<()> {
        let Import { name, is_static, is_wildcard, line } = import;
        let is_real = *is_static
            || !name.starts_with("java.")
            || self.canonical_class(name).is_some()
            || library::is_real_class(name)
            || *is_wildcard && library::is_real_package(name);
        if is_real {
            Ok(())
        } else {
            Err(error(*line, message!("java.no-such-class", name = name)))
        }
    }

    pub(in crate::java) fn unknown_class(
        &self,
        user: ClassId,
        name: &str,
        line: u32,
    ) -> Box<Problem> {
        let file = &self.class_info(user).file;
        let first = name.split('.').next().unwrap_or(name);
        let candidates =
            wildcards(file).map(|prefix| format!("{prefix}.{first}")).chain([name.to_owned()]);
        if let Some(real) = candidates.into_iter().find(|name| library::is_real_class(name)) {
            return unsupported(line, &real);
        }
        if first != name && first.starts_with(char::is_lowercase) && !name.starts_with("java.") {
            return unsupported(line, name);
        }
        let own = self
            .top_level
            .values()
            .filter(|&&class| self.is_own(class) && self.simple_name(class) == first);
        let elsewhere = own.chain(self.by_simple_name.get(first).into_iter().flatten());
        let elsewhere =
            elsewhere.filter(|&&class| !self.is_hidden(class)).map(|&class| self.class_name(class));
        let import = elsewhere.min_by_key(|name| (name.contains(".mapred."), *name));
        // The old API has classes with the names of the new one's.
        let may_have_it = |prefix: &&str| match import {
            Some(_) => {
                prefix.contains(".mapred.")
                    || prefix.ends_with(".mapred")
                    || !prefix.starts_with("org.apache.hadoop.")
            }
            None => true,
        };
        if let Some(prefix) =
            wildcards(file).filter(may_have_it).find(|prefix| !self.knows_all_of(prefix))
        {
            return refusal(line, message!("java.unknown-class", name = first, package = prefix));
        }
        error(
            line,
            match import {
                Some(import) => message!("java.missing-import", name = first, import = import),
                None => message!("java.no-such-class", name = name),
            },
        )
    }

    /// The library class, among these and their ancestors, whose original is known to have a
    /// member or an overload of this name that ours lacks.
    pub(in crate::java) fn lacking(&self, classes: &[ClassId], name: &str) -> Option<ClassId> {
        let ancestors = classes.iter().flat_map(|&class| self.ancestors(class)).copied();
        ancestors.filter(|&class| !self.is_own(class)).find(|&class| {
            let listed = self.decl(class).modifiers.annotation("Lacks");
            listed.is_some_and(|listed| listed.arguments.split(' ').any(|lacked| lacked == name))
                || library::lacks_member(self.class_name(class), name)
        })
    }

    pub(in crate::java) fn unknown_member(
        &self,
        classes: &[ClassId],
        name: &str,
        line: u32,
    ) -> Box<Problem> {
        if let Some(class) = self.lacking(classes, name) {
            return unsupported(line, &format!("{}.{name}", self.class_name(class)));
        }
        let ancestors = || classes.iter().flat_map(|&class| self.ancestors(class)).copied();
        let is_partial = |&class: &ClassId| {
            !self.is_own(class)
                && self.class_info(class).shape == super::Shape::Declared
                && !self.class_name(class).starts_with("java.")
                && self.decl(class).modifiers.annotation("Lacks").is_none()
        };
        let decls = ancestors().map(|class| self.decl(class));
        let names = decls.flat_map(|decl| {
            decl.fields().map(|f| &*f.name).chain(decl.methods().map(|m| &*m.name))
        });
        let near = nearest(name, names);
        let message = match ancestors().find(is_partial) {
            Some(class) => message!("java.unknown-member", class = self.class_name(class)),
            None => message!("java.no-such-member", class = self.show(&Type::raw(classes[0]))),
        };
        let message = message
            .with("name", name)
            .with("near", near.is_some())
            .with("nearest", near.unwrap_or(""));
        if ancestors().any(|class| is_partial(&class)) {
            refusal(line, message)
        } else {
            error(line, message)
        }
    }
}

fn wildcards(file: &File) -> impl Iterator<Item = &str> {
    let imported =
        file.imports.iter().filter(|import| import.is_wildcard).map(|import| &*import.name);
    imported.chain(["java.lang"])
}

/// The name that a misspelt one most likely stands for.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let distance = |known: &str| strsim::osa_distance(&name.to_lowercase(), &known.to_lowercase());
    let similar = known.filter(|known| {
        *known != name && known.len().abs_diff(name.len()) <= 2 && name.len() < 100
    });
    similar
        .map(|known| (distance(known), known))
        .filter(|near| near.0 <= name.len() / 4)
        .min()
        .map(|near| near.1)
}

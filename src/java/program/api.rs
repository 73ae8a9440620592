//! What a host can ask about a program.

use super::{Class, ClassId, MethodId, Program, Shape, Type};
use crate::i18n::Lang;
use crate::java::syntax::ast::{CONSTRUCTOR, flag};
use crate::java::{Location, Prim, Slot, check};

/// A field, or a local variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub slot: Slot,
    pub prim: Option<Prim>,
    pub type_name: String,
}

impl Program {
    /// The class with a binary name such as `a.Outer$Inner`.
    pub fn class(&self, name: &str) -> Option<ClassId> {
        let mut parts = name.split('$');
        let nested = || {
            let top = *self.top_level.get(parts.next()?)?;
            parts.try_fold(top, |class, part| self.member_class(class, part))
        };
        let local = || {
            self.all_classes().find(|&class| self.class_name(class) == name && self.is_own(class))
        };
        self.top_level.get(name).copied().or_else(nested).or_else(local)
    }

    fn all_classes(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.class_count()).map(ClassId)
    }

    pub fn class_name(&self, class: ClassId) -> &str {
        &self.class_info(class).name
    }

    pub fn simple_name(&self, class: ClassId) -> &str {
        &self.class_info(class).simple
    }

    pub fn superclass(&self, class: ClassId) -> Option<ClassId> {
        self.supertypes(class).first().map(|parent| self.erase(parent))
    }

    pub fn is_subclass(&self, class: ClassId, of: ClassId) -> bool {
        class == of
            || match (self.class_info(class).shape, self.class_info(of).shape) {
                (Shape::Array(element), Shape::Array(other)) => self.is_subclass(element, other),
                _ => self.ancestors(class).contains(&of),
            }
    }

    /// Whether the program declares the class, and not the library.
    pub fn is_own(&self, class: ClassId) -> bool {
        self.class_info(class).file.source.is_some()
    }

    pub fn is_abstract(&self, class: ClassId) -> bool {
        self.decl(class).modifiers.has(flag::ABSTRACT)
    }

    pub fn is_public(&self, class: ClassId) -> bool {
        self.decl(class).modifiers.has(flag::PUBLIC)
    }

    /// Whether the class's objects need an outer instance.
    pub fn is_inner(&self, class: ClassId) -> bool {
        let enclosing = self.class_info(class).enclosing.as_ref();
        enclosing.is_some_and(|scope| !scope.is_static)
            && !self.decl(class).modifiers.has(flag::STATIC)
    }

    pub fn own_classes(&self) -> Vec<ClassId> {
        self.all_classes().filter(|&class| self.is_own(class)).collect()
    }

    /// The library's top-level classes that programs can use.
    pub fn library_classes(&self) -> Vec<ClassId> {
        let is_offered = |&class: &ClassId| {
            self.top_level.get(self.class_name(class)) == Some(&class)
                && !self.is_own(class)
                && self.is_public(class)
        };
        self.all_classes().filter(is_offered).collect()
    }

    pub fn main_classes(&self) -> Vec<ClassId> {
        let has_main = |&class: &ClassId| {
            self.method(class, "main(String[])").map(|main| self.method_info(main)).is_some_and(
                |main| {
                    main.class == class
                        && main.has(flag::STATIC)
                        && main.has(flag::PUBLIC)
                        && main.decl.result.is_none()
                },
            )
        };
        self.own_classes().into_iter().filter(has_main).collect()
    }

    pub fn array_of(&self, element: ClassId) -> ClassId {
        let info = self.class_info(element);
        *info.array.get_or_init(|| {
            let name = match info.shape {
                Shape::Prim(prim) => format!("[{}", prim.names().2),
                Shape::Array(_) => format!("[{}", info.name),
                _ => format!("[L{};", info.name),
            };
            let mut class = Class::synthetic(&name, Shape::Array(element));
            class.simple = format!("{}[]", info.simple).into();
            self.add_class(class)
        })
    }

    /// The class of an array's elements.
    pub fn element_class(&self, class: ClassId) -> Option<ClassId> {
        if let Shape::Array(element) = self.class_info(class).shape { Some(element) } else { None }
    }

    /// The primitive type that a class such as `int.class` stands for.
    pub fn class_prim(&self, class: ClassId) -> Option<Prim> {
        if let Shape::Prim(prim) = self.class_info(class).shape { Some(prim) } else { None }
    }

    pub fn class_location(&self, class: ClassId) -> Option<Location> {
        self.location(self.class_info(class).file.source, self.decl(class).line)
    }

    /// The declared or inherited method with a name such as `map` or `indexOf(String,int)`.
    pub fn method(&self, class: ClassId, descriptor: &str) -> Option<MethodId> {
        if let Some(&found) =
            self.named_methods.borrow().get(&class).and_then(|known| known.get(descriptor))
        {
            return found;
        }
        let name = descriptor.split('(').next()?;
        let found = self.methods_named(class, name).find(|&method| {
            (name != CONSTRUCTOR || self.method_class(method) == class)
                && (name == descriptor || self.descriptor(method) == descriptor)
        });
        self.named_methods.borrow_mut().entry(class).or_default().insert(descriptor.into(), found);
        found
    }

    /// The methods and constructors that a class itself declares.
    pub fn methods(&self, class: ClassId) -> &[MethodId] {
        &self.members(class).methods
    }

    pub fn method_class(&self, method: MethodId) -> ClassId {
        self.method_info(method).class
    }

    pub fn method_name(&self, method: MethodId) -> &str {
        &self.method_info(method).decl.name
    }

    pub fn method_location(&self, method: MethodId) -> Option<Location> {
        let info = self.method_info(method);
        self.location(self.class_info(info.class).file.source, info.decl.line)
    }

    /// The erased types of the parameters.
    pub fn method_params(&self, method: MethodId) -> Vec<ClassId> {
        self.erased_params(method)
    }

    /// The erased type of the result. None for `void`.
    pub fn method_result(&self, method: MethodId) -> Option<ClassId> {
        Some(&self.signature(method).result)
            .filter(|ty| **ty != Type::Void)
            .map(|ty| self.erase(ty))
    }

    pub fn is_public_instance_method(&self, method: MethodId) -> bool {
        let info = self.method_info(method);
        info.has(flag::PUBLIC) && !info.has(flag::STATIC) && !info.is_constructor()
    }

    pub fn field(&self, class: ClassId, name: &str) -> Option<Slot> {
        self.fields_named(class, name)
            .find(|field| !field.is_static())
            .map(|field| Slot(field.index as u16))
    }

    /// The instance fields, the superclass's first.
    pub fn fields(&self, class: ClassId) -> Vec<Variable> {
        let fields =
            self.ancestors(class).iter().rev().flat_map(|&class| &self.members(class).fields);
        let fields = fields.filter(|field| !field.is_static());
        fields
            .map(|field| {
                self.variable(&field.decl.name, field.index as u16, self.field_type(field))
            })
            .collect()
    }

    pub(in crate::java) fn variable(&self, name: &str, slot: u16, ty: &Type) -> Variable {
        Variable { name: name.into(), slot: Slot(slot), prim: ty.prim(), type_name: self.show(ty) }
    }

    /// Compiles the whole library, and returns what is wrong with it, in English.
    pub fn check_library(&self) -> Vec<String> {
        let mut problems = Vec::new();
        let mut class = ClassId(0);
        while class.0 < self.class_count() {
            if !self.is_own(class) && self.class_info(class).shape == Shape::Declared {
                self.nested(class);
                problems.extend(check::check_library_class(self, class));
            }
            class.0 += 1;
        }
        problems.extend(self.take_problems());
        problems.iter().map(|problem| Lang::En.text(&problem.message)).collect()
    }

    /// The library's `native` methods that nothing implements, and that are therefore refused.
    pub fn missing_natives(&self) -> Vec<String> {
        let methods = self.all_classes().flat_map(|class| self.methods(class)).copied();
        let missing = methods
            .filter(|&m| self.method_info(m).has(flag::NATIVE) && self.native_of(m).is_none());
        missing
            .map(|m| format!("{}.{}", self.class_name(self.method_class(m)), self.descriptor(m)))
            .collect()
    }
}

//! Finds the code that a call runs, and compiles it if that is the first call.

use super::{Code, Op};
use crate::java::diagnostic::unsupported;
use crate::java::program::{CodeId, Shape};
use crate::java::syntax::ast::flag;
use crate::java::{ClassId, Diagnostic, MethodId, Program, check};

impl Program {
    pub(in crate::java) fn add_code(&self, code: Code) -> CodeId {
        self.codes.push(Box::new(code));
        CodeId(self.codes.len() as u32 - 1)
    }

    pub(in crate::java) fn code_of(&self, method: MethodId) -> Result<CodeId, Diagnostic> {
        let info = self.method_info(method);
        if let Some(&code) = info.code.get() {
            return Ok(code);
        }
        let code = if info.has(flag::NATIVE | flag::ABSTRACT) {
            let mut code = Code::new(method, None);
            code.native = Some(self.native_of(method).ok_or_else(|| self.not_implemented(method))?);
            code.arguments = info.decl.params.len() + usize::from(!info.has(flag::STATIC));
            code.registers = code.arguments.max(1);
            code.push(Op::Native, 0);
            code.push(Op::Return(0), 0);
            self.add_code(code)
        } else {
            check::compile_library_method(self, method)?
        };
        Ok(*info.code.get_or_init(|| code))
    }

    fn not_implemented(&self, method: MethodId) -> Diagnostic {
        let name =
            format!("{}.{}", self.class_name(self.method_class(method)), self.descriptor(method));
        self.diagnostic(None, *unsupported(0, &name))
    }

    pub(in crate::java) fn virtual_code(
        &self,
        class: ClassId,
        method: MethodId,
    ) -> Result<CodeId, Diagnostic> {
        if let Some(&code) = self.dispatch.borrow().get(&(class, method)) {
            return Ok(code);
        }
        let code = match (self.implementation(class, method), self.class_info(class).shape) {
            (Some(target), _) => self.bridged(self.code_of(target)?, method),
            (None, Shape::Lambda(code)) => code,
            (None, _) => return Err(self.not_implemented(method)),
        };
        self.dispatch.borrow_mut().insert((class, method), code);
        Ok(code)
    }

    /// An override may take narrower types than the generic method that is called. javac then adds
    /// a bridge method that casts them, on the line of the class.
    fn bridged(&self, target: CodeId, called: MethodId) -> CodeId {
        let code = self.code(target);
        let params = self.erased_params(code.method);
        if params == self.erased_params(called) {
            return target;
        }
        let (mut bridge, line) = (code.clone(), self.decl(self.method_class(code.method)).line);
        bridge.accessor = None;
        bridge.entry = bridge.ops.len() as u32;
        if bridge.native.take().is_some() {
            bridge.ops[0] = Op::Call(0, 0, 0);
            let owner = self.method_class(code.method);
            bridge.calls.push(super::CallSite { method: code.method, owner, last: None.into() });
        }
        for (register, (class, given)) in
            (1..).zip(params.into_iter().zip(self.erased_params(called)))
        {
            if class != given {
                let test = bridge.add_test(class);
                bridge.push(Op::Cast(register, test), line);
            }
        }
        bridge.push(Op::Jump(0), line);
        self.add_code(bridge)
    }
}

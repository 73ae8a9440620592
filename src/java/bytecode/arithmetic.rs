//! Java's binary operators on primitives, for the VM and for constant expressions alike.

use crate::java::syntax::ast::BinaryOp;
use crate::java::{Prim, Value};

macro_rules! operators {
    ($($prim:pat, $read:ident { $($name:ident: $op:ident |$a:ident, $b:ident| $result:expr;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Arithmetic { $($($name),*),* }

        impl Arithmetic {
            /// The operator for operands that have both been promoted to `prim`.
            pub fn of(op: BinaryOp, prim: Prim) -> Option<Self> {
                match (op, prim) {
                    $($((BinaryOp::$op, $prim) => Some(Self::$name),)*)*
                    _ => None,
                }
            }

            /// None for a division by zero.
            #[inline(always)]
            pub fn apply(self, a: Value, b: Value) -> Option<Value> {
                Some(match self {
                    $($(Self::$name => {
                        let ($a, $b) = (a.$read(), b.$read());
                        Value::from($result)
                    })*)*
                })
            }
        }
    };
}

operators! {
    Prim::Int, int {
        AddInt: Add |a, b| a.wrapping_add(b);
        SubInt: Sub |a, b| a.wrapping_sub(b);
        MulInt: Mul |a, b| a.wrapping_mul(b);
        DivInt: Div |a, b| (b != 0).then(|| a.wrapping_div(b))?;
        RemInt: Rem |a, b| (b != 0).then(|| a.wrapping_rem(b))?;
        ShlInt: Shl |a, b| a.wrapping_shl(b as u32);
        ShrInt: Shr |a, b| a.wrapping_shr(b as u32);
        UshrInt: Ushr |a, b| (a as u32).wrapping_shr(b as u32) as i32;
    }
    Prim::Long, long {
        AddLong: Add |a, b| a.wrapping_add(b);
        SubLong: Sub |a, b| a.wrapping_sub(b);
        MulLong: Mul |a, b| a.wrapping_mul(b);
        DivLong: Div |a, b| (b != 0).then(|| a.wrapping_div(b))?;
        RemLong: Rem |a, b| (b != 0).then(|| a.wrapping_rem(b))?;
        ShlLong: Shl |a, b| a.wrapping_shl(b as u32);
        ShrLong: Shr |a, b| a.wrapping_shr(b as u32);
        UshrLong: Ushr |a, b| (a as u64).wrapping_shr(b as u32) as i64;
    }
    Prim::Boolean | Prim::Int | Prim::Long, long {
        And: BitAnd |a, b| a & b;
        Or: BitOr |a, b| a | b;
        Xor: Xor |a, b| a ^ b;
        Eq: Eq |a, b| a == b;
        Ne: Ne |a, b| a != b;
    }
    Prim::Int | Prim::Long, long {
        Lt: Lt |a, b| a < b;
        Le: Le |a, b| a <= b;
        Gt: Gt |a, b| a > b;
        Ge: Ge |a, b| a >= b;
    }
    Prim::Float, float {
        AddFloat: Add |a, b| a + b;
        SubFloat: Sub |a, b| a - b;
        MulFloat: Mul |a, b| a * b;
        DivFloat: Div |a, b| a / b;
        RemFloat: Rem |a, b| a % b;
        EqFloat: Eq |a, b| a == b;
        NeFloat: Ne |a, b| a != b;
        LtFloat: Lt |a, b| a < b;
        LeFloat: Le |a, b| a <= b;
        GtFloat: Gt |a, b| a > b;
        GeFloat: Ge |a, b| a >= b;
    }
    Prim::Double, double {
        AddDouble: Add |a, b| a + b;
        SubDouble: Sub |a, b| a - b;
        MulDouble: Mul |a, b| a * b;
        DivDouble: Div |a, b| a / b;
        RemDouble: Rem |a, b| a % b;
        EqDouble: Eq |a, b| a == b;
        NeDouble: Ne |a, b| a != b;
        LtDouble: Lt |a, b| a < b;
        LeDouble: Le |a, b| a <= b;
        GtDouble: Gt |a, b| a > b;
        GeDouble: Ge |a, b| a >= b;
    }
}

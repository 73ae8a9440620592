//! What a register, a field or an array element holds.

/// A Java value without its type, which the compiler knows. Whole numbers are sign-extended, so
/// that all of them, and references too, compare as `i64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Value(u64);

/// A handle of an object in one VM and in its clones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ref(u32);

/// The position of an instance field in its object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(pub u16);

/// Set in every handle but null. No `int` looks like a handle then, which keeps the conservative
/// collector close to exact.
const HANDLE_BIT: u32 = 1 << 31;

impl Ref {
    pub const NULL: Self = Self(0);

    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    /// Tells the object from all others that are alive.
    pub fn number(self) -> u32 {
        self.index() as u32
    }

    pub(super) fn at(index: usize) -> Self {
        Self(index as u32 | HANDLE_BIT)
    }

    /// The index of null lies beyond every heap, so one bounds check also finds null.
    pub(super) fn index(self) -> usize {
        (self.0 ^ HANDLE_BIT) as usize
    }
}

impl Value {
    pub const VOID: Self = Self(0);
    pub const NULL: Self = Self(0);

    pub fn int(self) -> i32 {
        self.0 as i32
    }

    pub fn long(self) -> i64 {
        self.0 as i64
    }

    pub fn float(self) -> f32 {
        f32::from_bits(self.0 as u32)
    }

    pub fn double(self) -> f64 {
        f64::from_bits(self.0)
    }

    pub fn bool(self) -> bool {
        self.0 != 0
    }

    pub fn char(self) -> u16 {
        self.0 as u16
    }

    pub fn object(self) -> Ref {
        Ref(self.0 as u32)
    }

    pub(super) fn may_be_object(self) -> bool {
        self.0 >> 31 == 1
    }
}

macro_rules! value_from {
    ($($type:ty => |$value:ident| $bits:expr),* $(,)?) => {
        $(impl From<$type> for Value {
            fn from($value: $type) -> Self {
                Self($bits)
            }
        })*
    };
}

value_from! {
    i8 => |n| n as u64,
    i16 => |n| n as u64,
    i32 => |n| n as u64,
    i64 => |n| n as u64,
    u16 => |n| u64::from(n),
    bool => |b| u64::from(b),
    f32 => |x| u64::from(x.to_bits()),
    f64 => |x| x.to_bits(),
    Ref => |object| u64::from(object.0),
}

/// The numeric types are in the order of widening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Prim {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

impl Prim {
    pub const ALL: [Self; 8] = [
        Self::Boolean,
        Self::Byte,
        Self::Short,
        Self::Char,
        Self::Int,
        Self::Long,
        Self::Float,
        Self::Double,
    ];

    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// The keyword, the box class, and the letter in the name of an array class.
    pub(super) fn names(self) -> (&'static str, &'static str, char) {
        match self {
            Self::Boolean => ("boolean", "java.lang.Boolean", 'Z'),
            Self::Byte => ("byte", "java.lang.Byte", 'B'),
            Self::Short => ("short", "java.lang.Short", 'S'),
            Self::Char => ("char", "java.lang.Character", 'C'),
            Self::Int => ("int", "java.lang.Integer", 'I'),
            Self::Long => ("long", "java.lang.Long", 'J'),
            Self::Float => ("float", "java.lang.Float", 'F'),
            Self::Double => ("double", "java.lang.Double", 'D'),
        }
    }

    pub(super) fn is_integral(self) -> bool {
        self != Self::Boolean && self <= Self::Long
    }

    pub(super) fn widens_to(self, other: Self) -> bool {
        self == other || self != Self::Boolean && other != Self::Char && self < other
    }

    /// Java's cast. Rust's `as` saturates and rounds in the same way.
    pub(super) fn convert(self, to: Self, value: Value) -> Value {
        let real = match self {
            Self::Float => Some(f64::from(value.float())),
            Self::Double => Some(value.double()),
            _ => None,
        };
        let int = real.map_or(value.int(), |x| x as i32);
        match to {
            Self::Boolean => value,
            Self::Byte => (int as i8).into(),
            Self::Short => (int as i16).into(),
            Self::Char => (int as u16).into(),
            Self::Int => int.into(),
            Self::Long => real.map_or(value.long(), |x| x as i64).into(),
            Self::Float => real.map_or(value.long() as f32, |x| x as f32).into(),
            Self::Double => real.unwrap_or(value.long() as f64).into(),
        }
    }
}

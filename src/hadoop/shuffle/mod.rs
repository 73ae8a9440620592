//! What happens to pairs between `context.write` and `reduce()`.

pub mod pairs;

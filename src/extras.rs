//! Code that the page downloads only when it is first needed: all but what it takes to watch
//! and step through one run of the common formats.
//!
//! tools/pack/split.mjs moves whatever is reached only through [`extra`] into a second module.
//! So on the page and in its worker, call it only for actions that src/web/parts.rs holds back.

#[cfg_attr(target_arch = "wasm32", inline(never))]
pub fn extra<R>(work: impl FnOnce() -> R) -> R {
    work()
}

//! The wasm module of the page and its worker. www/splitscope.js calls what the library exports.

use splitscope_web as _;

fn main() {}

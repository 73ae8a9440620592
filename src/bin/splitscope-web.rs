//! The wasm module of the page and its worker. www/splitscope.js calls what `web` exports.

use splitscope as _;

fn main() {}

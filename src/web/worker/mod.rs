//! The worker that runs the engine, and the page's client for it.

pub(super) mod client;
mod dropped;
mod report;
mod server;

pub use server::serve_page;

use js_sys::{Array, Uint8Array};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use splitscope::session::Reply;
use wasm_bindgen::prelude::*;

#[derive(Serialize, Deserialize)]
struct Envelope {
    id: u32,
    reply: Reply,
    /// The bytes of memory that the worker has taken.
    memory: u64,
}

/// Both ways, a message is a pair: its content as bytes, and what cannot be turned into bytes.
fn pack(content: &impl Serialize, beside: &JsValue) -> JsValue {
    Array::of2(&Uint8Array::from(&postcard::to_allocvec(content).unwrap_throw()[..]), beside).into()
}

fn unpack<T: DeserializeOwned>(message: JsValue) -> (T, JsValue) {
    let pair: Array = message.unchecked_into();
    let bytes = pair.get(0).unchecked_into::<Uint8Array>().to_vec();
    (postcard::from_bytes(&bytes).unwrap_throw(), pair.get(1))
}

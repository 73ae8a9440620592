//! The page's end of the worker.

use super::worker::{pack, unpack};
use crate::teach::session::{Reply, Request, UNASKED};
use js_sys::{Array, Date, Function};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};
use yew::Callback;

/// A busy worker speaks several times a second, unless it is inside one very long round.
const STUCK_MS: f64 = 500.0;

pub enum Heard {
    /// With what travels beside it.
    Reply(u32, Reply, JsValue),
    Died,
}

pub struct Engine {
    spawn: Function,
    worker: Option<Worker>,
    listener: Closure<dyn FnMut(JsValue)>,
    /// Dropped files, by the number in `Content::Attached`.
    pub attachments: Array,
    last_id: u32,
    /// Requests without a reply yet.
    pub pending: Vec<u32>,
    pub is_surveying: bool,
    silent_since: f64,
}

impl Engine {
    pub fn new(spawn: Function, hear: Callback<Heard>) -> Self {
        let listener = Closure::new(move |event: JsValue| {
            hear.emit(event.dyn_into::<MessageEvent>().map_or(Heard::Died, |event| {
                let ((id, reply), beside) = unpack(event.data());
                Heard::Reply(id, reply, beside)
            }));
        });
        Self {
            spawn,
            worker: None,
            listener,
            attachments: Array::new(),
            last_id: UNASKED,
            pending: Vec::new(),
            is_surveying: false,
            silent_since: 0.0,
        }
    }

    pub fn is_running(&self) -> bool {
        self.worker.is_some()
    }

    fn is_busy(&self) -> bool {
        self.is_surveying || !self.pending.is_empty()
    }

    pub fn is_stuck(&self) -> bool {
        self.is_busy() && Date::now() - self.silent_since > STUCK_MS
    }

    /// Gives the request's id; None if the browser will not start a worker.
    pub fn ask(&mut self, request: Request) -> Option<u32> {
        if !self.is_busy() {
            self.silent_since = Date::now();
        }
        if self.worker.is_none() {
            let worker: Worker = self.spawn.call0(&JsValue::NULL).ok()?.unchecked_into();
            worker.set_onmessage(Some(self.listener.as_ref().unchecked_ref()));
            worker.set_onerror(Some(self.listener.as_ref().unchecked_ref()));
            self.worker = Some(worker);
        }
        self.last_id += 1;
        let files = if matches!(request, Request::Load { .. }) {
            &self.attachments
        } else {
            &JsValue::NULL
        };
        self.worker.as_ref()?.post_message(&pack(&(self.last_id, request), files)).ok()?;
        self.pending.push(self.last_id);
        Some(self.last_id)
    }

    pub fn heard(&mut self, id: u32) {
        self.pending.retain(|&pending| pending != id);
        self.silent_since = Date::now();
    }

    /// The next request starts a new worker, which knows nothing.
    pub fn stop(&mut self) {
        if let Some(worker) = self.worker.take() {
            worker.set_onmessage(None);
            worker.set_onerror(None);
            worker.terminate();
        }
        self.pending.clear();
        self.is_surveying = false;
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.stop();
    }
}

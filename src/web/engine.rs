//! The page's end of the worker.

use super::worker::{pack, unpack};
use crate::session::{Reply, Request, UNASKED};
use gloo_timers::callback::Timeout;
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
    /// The time that [`Engine::watch`] has set is up.
    Watch,
}

pub struct Engine {
    spawn: Function,
    worker: Option<Worker>,
    listener: Closure<dyn FnMut(JsValue)>,
    hear: Callback<Heard>,
    watch: Option<Timeout>,
    /// Dropped files, by the number in `Content::Attached`.
    pub attachments: Array,
    last_id: u32,
    /// Requests without a reply yet, by their ids.
    pub pending: Vec<(u32, JsValue)>,
    pub is_surveying: bool,
    silent_since: f64,
}

impl Engine {
    pub fn new(spawn: Function, hear: Callback<Heard>) -> Self {
        let send = hear.clone();
        let listener = Closure::new(move |event: JsValue| {
            send.emit(event.dyn_into::<MessageEvent>().map_or(Heard::Died, |event| {
                let ((id, reply), beside) = unpack(event.data());
                Heard::Reply(id, reply, beside)
            }));
        });
        Self {
            spawn,
            worker: None,
            listener,
            hear,
            watch: None,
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

    pub fn is_busy(&self) -> bool {
        self.is_surveying || !self.pending.is_empty()
    }

    pub fn is_stuck(&self) -> bool {
        self.is_busy() && Date::now() - self.silent_since >= STUCK_MS
    }

    /// Calls back when the worker would be stuck, if it stays silent.
    pub fn watch(&mut self) {
        let (hear, wait) = (self.hear.clone(), self.silent_since + STUCK_MS - Date::now());
        self.watch = Some(Timeout::new(wait as u32, move || hear.emit(Heard::Watch)));
    }

    /// Gives the request's id; None if the browser will not start a worker.
    pub fn ask(&mut self, request: Request) -> Option<u32> {
        self.last_id += 1;
        let files = if matches!(request, Request::Load { .. }) {
            &self.attachments
        } else {
            &JsValue::NULL
        };
        self.post(self.last_id, pack(&(self.last_id, request), files))
    }

    fn post(&mut self, id: u32, message: JsValue) -> Option<u32> {
        if !self.is_busy() {
            self.silent_since = Date::now();
        }
        if self.worker.is_none() {
            let worker: Worker = self.spawn.call0(&JsValue::NULL).ok()?.unchecked_into();
            worker.set_onmessage(Some(self.listener.as_ref().unchecked_ref()));
            worker.set_onerror(Some(self.listener.as_ref().unchecked_ref()));
            self.worker = Some(worker);
        }
        self.worker.as_ref()?.post_message(&message).ok()?;
        self.pending.push((id, message));
        Some(id)
    }

    /// Gives the unanswered requests from `first` on to a new worker.
    pub fn restart(&mut self, first: u32) {
        let pending = std::mem::take(&mut self.pending);
        self.stop();
        for (id, message) in pending.into_iter().filter(|pending| pending.0 >= first) {
            self.post(id, message);
        }
    }

    pub fn heard(&mut self, id: u32) {
        self.pending.retain(|pending| pending.0 != id);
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
        (self.is_surveying, self.watch) = (false, None);
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.stop();
    }
}

//! The worker: feeds requests to a [`Session`], and lets it work in slices between them.

use super::dropped::{Dropped, LONGEST_READ, ReadAhead};
use crate::scenario::InputFile;
use crate::scenario::source::SliceCache;
use crate::session::{Reply, Request, Session};
use js_sys::{Array, Date, Uint8Array};
use serde::Serialize;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{MessageChannel, MessageEvent, MessagePort};

/// How long a request may have to wait for the survey, in milliseconds.
const SLICE_MS: f64 = 3.0;
const PROGRESS_MS: f64 = 250.0;

struct Worker {
    session: Session,
    page: MessagePort,
    /// A message to itself comes after those that are waiting, and sooner than any timer.
    alarm: MessageChannel,
    ahead: Rc<ReadAhead>,
    is_awake: bool,
    told_at: f64,
}

#[wasm_bindgen]
pub fn serve() -> Result<(), JsValue> {
    serve_page(js_sys::global().unchecked_into())
}

/// A worker's global scope is as good as a port: it has `postMessage` and `onmessage`.
pub fn serve_page(page: MessagePort) -> Result<(), JsValue> {
    let alarm = MessageChannel::new()?;
    let ring = alarm.port2();
    let worker = Rc::new(RefCell::new(Worker {
        session: Session::default(),
        page: page.clone(),
        ahead: ReadAhead::new(alarm.port1()),
        alarm,
        is_awake: false,
        told_at: 0.0,
    }));
    let listen = |handle: fn(&mut Worker, JsValue)| {
        let worker = worker.clone();
        Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
            handle(&mut worker.borrow_mut(), event.data())
        })
        .into_js_value()
    };
    page.set_onmessage(Some(listen(Worker::receive).unchecked_ref()));
    ring.set_onmessage(Some(listen(Worker::work).unchecked_ref()));
    Ok(())
}

/// Both ways, a message is a pair: an id and a request or reply as bytes, and what cannot be bytes.
pub fn pack(content: &impl Serialize, beside: &JsValue) -> JsValue {
    Array::of2(&Uint8Array::from(&postcard::to_allocvec(content).unwrap_throw()[..]), beside).into()
}

pub fn unpack<T: serde::de::DeserializeOwned>(message: JsValue) -> (T, JsValue) {
    let pair: Array = message.unchecked_into();
    let bytes = pair.get(0).unchecked_into::<Uint8Array>().to_vec();
    (postcard::from_bytes(&bytes).ok().unwrap_throw(), pair.get(1))
}

pub fn to_js(json: &crate::scenario::json::Json) -> JsValue {
    json.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or_default()
}

impl Worker {
    fn receive(&mut self, message: JsValue) {
        let ((id, request), files) = unpack::<(u32, Request)>(message);
        let cache = Rc::<SliceCache>::default();
        let attached = |number: u32, file: &InputFile| {
            let blob = files.dyn_ref::<Array>()?.get(number).dyn_into().ok()?;
            let dropped = Dropped { blob, path: file.path.clone(), ahead: self.ahead.clone() };
            Some(cache.wrap(number as usize, file.length, LONGEST_READ, dropped))
        };
        self.session.receive(id, request, &attached);
        self.wake();
    }

    fn wake(&mut self) {
        if !std::mem::replace(&mut self.is_awake, true) {
            self.alarm.port1().post_message(&JsValue::NULL).unwrap_throw();
        }
    }

    fn work(&mut self, _: JsValue) {
        self.is_awake = false;
        let began = Date::now();
        while self.session.has_work()
            && self.session.replies.is_empty()
            && Date::now() - began < SLICE_MS
        {
            if self.ahead.is_filling() {
                self.session.answer();
                break;
            }
            self.session.work();
        }
        // The end of the filling rings the alarm by itself.
        let goes_on = !self.ahead.is_filling() || !self.session.replies.is_empty();
        if self.session.replies.is_empty()
            && self.session.has_work()
            && began - self.told_at > PROGRESS_MS
        {
            self.session.tell_progress();
        }
        for (id, reply) in self.session.replies.drain(..) {
            let report = if let Reply::Report(Some(report)) = &reply {
                to_js(report)
            } else {
                JsValue::NULL
            };
            self.page.post_message(&pack(&(id, reply), &report)).unwrap_throw();
            self.told_at = Date::now();
        }
        if goes_on && self.session.has_work() {
            self.wake();
        }
    }
}

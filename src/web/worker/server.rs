//! The worker: feeds requests to a [`Session`], and lets it work in slices between them.

use super::dropped::{Dropped, LONGEST_READ, ReadAhead};
use super::{Envelope, pack, report, unpack};
use js_sys::{Array, ArrayBuffer, Date};
use splitscope::scenario::InputFile;
use splitscope::scenario::source::SliceCache;
use splitscope::session::{Reply, Request, Session};
use splitscope::view::report::Report;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{MessageChannel, MessageEvent, MessagePort};

/// How long a request may have to wait for the survey, in milliseconds.
const SLICE_MS: f64 = 3.0;
const PROGRESS_MS: f64 = 250.0;
const WASM_PAGE_BYTES: u64 = 1 << 16;

struct Worker {
    session: Session,
    page: MessagePort,
    /// The worker wakes itself through this channel. Such a message lets waiting requests in
    /// first, and comes sooner than any timer.
    wakeup: MessageChannel,
    ahead: Rc<ReadAhead>,
    /// The reports that are not yet sent whole, with their ids. The first is under way.
    reports: VecDeque<(u32, report::Sender)>,
    is_awake: bool,
    told_at: f64,
}

#[wasm_bindgen]
pub fn serve() -> Result<(), JsValue> {
    serve_page(js_sys::global().unchecked_into())
}

/// A worker's global scope is as good as a port: it has `postMessage` and `onmessage`.
pub fn serve_page(page: MessagePort) -> Result<(), JsValue> {
    let wakeup = MessageChannel::new()?;
    let ring = wakeup.port2();
    let worker = Rc::new(RefCell::new(Worker {
        session: Session::default(),
        page: page.clone(),
        ahead: ReadAhead::new(wakeup.port1()),
        wakeup,
        reports: VecDeque::new(),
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

impl Worker {
    fn receive(&mut self, message: JsValue) {
        if let Some(buffer) = message.dyn_ref::<ArrayBuffer>() {
            return self.send_reports(Some(buffer.clone()));
        }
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

    /// Sends batches until one of them has to be answered with its buffer.
    fn send_reports(&mut self, mut returned: Option<ArrayBuffer>) {
        while let Some((id, mut sender)) = self.reports.pop_front() {
            let (batch, buffer) = sender.next_batch(returned.take());
            self.post(id, Reply::Report(Report::default()), &batch, &Array::of1(&buffer));
            if !sender.is_done() {
                return self.reports.push_front((id, sender));
            }
        }
    }

    fn post(&mut self, id: u32, reply: Reply, beside: &JsValue, transferred: &Array) {
        let memory = std::arch::wasm32::memory_size::<0>() as u64 * WASM_PAGE_BYTES;
        let message = pack(&Envelope { id, reply, memory }, beside);
        self.page.post_message_with_transferable(&message, transferred).unwrap_throw();
        self.told_at = Date::now();
    }

    fn wake(&mut self) {
        if !std::mem::replace(&mut self.is_awake, true) {
            self.wakeup.port1().post_message(&JsValue::NULL).unwrap_throw();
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
        // The read-ahead wakes the worker when it has finished filling.
        let goes_on = !self.ahead.is_filling() || !self.session.replies.is_empty();
        if self.session.replies.is_empty()
            && self.session.has_work()
            && began - self.told_at > PROGRESS_MS
        {
            self.session.tell_progress();
        }
        for (id, reply) in std::mem::take(&mut self.session.replies) {
            let Reply::Report(report) = reply else {
                self.post(id, reply, &JsValue::NULL, &Array::new());
                continue;
            };
            self.reports.push_back((id, report::Sender::new(&report)));
            if self.reports.len() == 1 {
                self.send_reports(None);
            }
        }
        if goes_on && self.session.has_work() {
            self.wake();
        }
    }
}

//! Reads the files that the user has dropped. They stay on their disk.
//!
//! The engine cannot wait, so any read can be made on the spot. That is slow, and so a file that is
//! read from end to end is also streamed ahead, while the worker pauses its survey.

use js_sys::{ArrayBuffer, Reflect, Uint8Array};
use splitscope::i18n::Message;
use splitscope::scenario::source::ByteSource;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::Read;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, DomException, FileReaderSync, MessagePort, ReadableStreamByobReader};

/// Each read has a fixed cost, so they grow up to this while they follow one another.
pub const LONGEST_READ: usize = 2 << 20;
const AHEAD: usize = 10 << 20;
/// After this many long reads in a row that the read-ahead did not hold, it moves to where they
/// are. With fewer, two runs that are compared would keep taking it from each other.
const MISSES: u8 = 4;
const CHUNK: usize = 512 << 10;
/// One stream covers no more than this, because a browser may buffer all of it at once.
const STREAMED: u64 = 64 << 20;

pub struct Dropped {
    pub blob: Blob,
    pub path: String,
    pub ahead: Rc<ReadAhead>,
}

impl ByteSource for Dropped {
    fn read_at(&self, offset: u64, into: &mut [u8]) -> Result<(), Message> {
        if self.ahead.take(&self.blob, offset, into) {
            return Ok(());
        }
        self.read_now(offset, into)?;
        if into.len() == LONGEST_READ {
            self.ahead.missed(&self.blob, offset + into.len() as u64);
        }
        Ok(())
    }
}

impl Dropped {
    fn read_now(&self, offset: u64, into: &mut [u8]) -> Result<(), Message> {
        let read = slice(&self.blob, offset, into.len() as u64)
            .and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice))
            .map(|buffer| Uint8Array::new(&buffer));
        match read {
            Ok(bytes) if bytes.length() as usize == into.len() => {
                bytes.copy_to(into);
                Ok(())
            }
            other => {
                let error = other.err().and_then(|error| error.dyn_into::<DomException>().ok());
                let reason = error.map(|error| error.name()).unwrap_or_default();
                Err(message!("session.file-changed", path = &self.path, reason = reason))
            }
        }
    }
}

fn slice(blob: &Blob, offset: u64, length: u64) -> Result<Blob, JsValue> {
    blob.slice_with_f64_and_f64(offset as f64, (offset + length) as f64)
}

/// All files share one read-ahead, so that its memory is fixed.
pub struct ReadAhead {
    ahead: RefCell<Option<Rc<Buffer>>>,
    misses: Cell<u8>,
    /// Gets a message when the filling stops.
    wakeup: MessagePort,
}

struct Buffer {
    blob: Blob,
    /// The offset of the first of `bytes`.
    from: Cell<u64>,
    bytes: RefCell<VecDeque<u8>>,
    stream: Cell<Option<Stream>>,
    is_filling: Cell<bool>,
}

struct Stream {
    reader: ReadableStreamByobReader,
    /// It is used again for each chunk; new buffers would cost as much as the reading.
    buffer: JsValue,
    left: u64,
}

impl ReadAhead {
    pub fn new(wakeup: MessagePort) -> Rc<Self> {
        Rc::new(Self { ahead: RefCell::default(), misses: Cell::default(), wakeup })
    }

    pub fn is_filling(&self) -> bool {
        self.ahead.borrow().as_ref().is_some_and(|ahead| ahead.is_filling.get())
    }

    /// A long read has ended at `from`.
    fn missed(&self, blob: &Blob, from: u64) {
        self.misses.set((self.misses.get() + 1) % MISSES);
        if self.misses.get() > 0 {
            return;
        }
        let ahead = Rc::new(Buffer {
            blob: blob.clone(),
            from: from.into(),
            bytes: VecDeque::with_capacity(AHEAD + CHUNK).into(),
            stream: Cell::default(),
            is_filling: false.into(),
        });
        self.ahead.replace(Some(ahead.clone()));
        self.top_up(ahead);
    }

    /// Fills `into`, if these bytes are the next that have come.
    fn take(&self, blob: &Blob, offset: u64, into: &mut [u8]) -> bool {
        let holds = |ahead: &Rc<Buffer>| {
            ahead.blob == *blob && ahead.from.get() == offset && ahead.ready() >= into.len()
        };
        let Some(ahead) = self.ahead.borrow().clone().filter(holds) else { return false };
        ahead.bytes.borrow_mut().read_exact(into).unwrap_throw();
        ahead.from.set(offset + into.len() as u64);
        self.misses.set(0);
        self.top_up(ahead);
        true
    }

    fn top_up(&self, ahead: Rc<Buffer>) {
        if ahead.is_filling.replace(true) {
            return;
        }
        let wakeup = self.wakeup.clone();
        spawn_local(async move {
            // The read on the spot that follows an error meets it too, and reports it.
            let _ = ahead.fill().await;
            ahead.is_filling.set(false);
            wakeup.post_message(&JsValue::NULL).unwrap_throw();
        });
    }
}

impl Buffer {
    fn ready(&self) -> usize {
        self.bytes.borrow().len()
    }

    fn end(&self) -> u64 {
        self.from.get() + self.ready() as u64
    }

    /// Stops early once another buffer has taken its place.
    async fn fill(self: &Rc<Self>) -> Result<(), JsValue> {
        let length = self.blob.size() as u64;
        while self.ready() < AHEAD && self.end() < length && Rc::strong_count(self) > 1 {
            let Stream { reader, buffer, left } =
                self.stream.take().map_or_else(|| self.open(), Ok)?;
            let result =
                JsFuture::from(reader.read_with_array_buffer_view(&Uint8Array::new(&buffer)));
            let chunk: Uint8Array = Reflect::get(&result.await?, &"value".into())?.dyn_into()?;
            if chunk.length() == 0 {
                break;
            }
            self.bytes.borrow_mut().extend(&chunk.to_vec());
            let (buffer, left) = (chunk.buffer().into(), left - u64::from(chunk.length()));
            self.stream.set((left > 0).then_some(Stream { reader, buffer, left }));
        }
        Ok(())
    }

    fn open(&self) -> Result<Stream, JsValue> {
        let reader =
            ReadableStreamByobReader::new(&slice(&self.blob, self.end(), STREAMED)?.stream())?;
        Ok(Stream { reader, buffer: ArrayBuffer::new(CHUNK as u32).into(), left: STREAMED })
    }
}

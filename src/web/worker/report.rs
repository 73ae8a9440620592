//! Takes a report from the worker to the page, while the tab holds its output only once more.
//!
//! The first message has the report with an empty string for each file. The files' text follows in
//! batches, through one buffer that travels to and fro: a browser frees what a message has brought
//! only at a later garbage collection, so that one large message would hold the output twice.

use crate::dom::to_js;
use js_sys::{Array, ArrayBuffer, JSON, JsString, Object, Reflect, Uint8Array};
use serde_json::json;
use splitscope::i18n::Message;
use splitscope::view::report::{FileText, Report};
use std::iter::Peekable;
use wasm_bindgen::prelude::*;

/// A batch ends with the piece that takes it to this size.
const BATCH_BYTES: usize = 1 << 19;

#[wasm_bindgen]
extern "C" {
    /// A string whose `concat` may throw, as it does past the browser's longest string.
    type LongString;

    #[wasm_bindgen(method, catch)]
    fn concat(this: &LongString, more: &JsValue) -> Result<JsString, JsValue>;

    /// The binding in web-sys would copy the decoded text into wasm's memory.
    type TextDecoder;

    #[wasm_bindgen(constructor)]
    fn new(encoding: &str, options: &JsValue) -> TextDecoder;

    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &Uint8Array) -> JsString;
}

/// The worker's end.
pub struct Sender {
    /// The report, and `[object, key]` for each file in it, until the first batch takes them.
    outline: Option<Array>,
    /// Each piece of text, with the number of its file.
    pieces: Peekable<Box<dyn Iterator<Item = (usize, String)>>>,
}

impl Sender {
    pub fn new(report: &Report) -> Self {
        let (places, mut files) = (Array::new(), Vec::new());
        let outline = Array::of2(&outline(report, &places, &mut files), &places);
        let numbered = |(file, text): (usize, FileText)| text.pieces().map(move |it| (file, it));
        let pieces: Box<dyn Iterator<Item = _>> =
            Box::new(files.into_iter().enumerate().flat_map(numbered));
        Self { outline: Some(outline), pieces: pieces.peekable() }
    }

    pub fn is_done(&mut self) -> bool {
        self.pieces.peek().is_none()
    }

    /// Gives the message `[outline, pieces, buffer, is last]`, where a piece is `[file, start, end]`,
    /// and its buffer. `returned` is the buffer of the batch before.
    pub fn next_batch(&mut self, returned: Option<ArrayBuffer>) -> (JsValue, ArrayBuffer) {
        let (pieces, mut bytes) = (Array::new(), Vec::new());
        while let Some((file, text)) = self.pieces.next_if(|_| bytes.len() < BATCH_BYTES) {
            let (start, end) = (bytes.len(), bytes.len() + text.len());
            pieces.push(&Array::of3(&file.into(), &start.into(), &end.into()));
            bytes.extend_from_slice(text.as_bytes());
        }
        let length = bytes.len() as u32;
        let buffer = returned.filter(|buffer| buffer.byte_length() >= length);
        let buffer = buffer.unwrap_or_else(|| ArrayBuffer::new(2 * length));
        Uint8Array::new(&buffer).subarray(0, length).copy_from(&bytes);
        let batch =
            Array::of4(&self.outline.take().into(), &pieces, &buffer, &self.is_done().into());
        (batch.into(), buffer)
    }
}

fn outline(report: &Report, places: &Array, files: &mut Vec<FileText>) -> JsValue {
    match report {
        Report::Json(json) => JSON::parse(json.get()).unwrap_throw(),
        Report::Array(items) => {
            Array::from_iter(items.iter().map(|item| outline(item, places, files))).into()
        }
        Report::File(_) => "".into(),
        Report::Object(fields) => {
            let entry = |(key, value): &(String, _)| {
                Array::of2(&key.into(), &outline(value, places, files))
            };
            let entries = Array::from_iter(fields.iter().map(entry));
            let object = Object::from_entries(&entries).unwrap_throw();
            for (key, value) in fields {
                if let Report::File(text) = value {
                    places.push(&Array::of2(&object, &key.into()));
                    files.push(text.clone());
                }
            }
            object.into()
        }
    }
}

/// The page's end.
#[derive(Default)]
pub struct Receiver {
    outline: Array,
    is_too_long: bool,
}

pub enum Received {
    /// The worker sends the next batch when it gets this buffer back.
    Partly(JsValue),
    Whole(Result<JsValue, Message>),
}

impl Receiver {
    pub fn receive(&mut self, batch: JsValue) -> Received {
        let [outline, pieces, buffer, is_last] = items(batch);
        if !outline.is_undefined() {
            *self = Self { outline: outline.unchecked_into(), is_too_long: false };
        }
        self.is_too_long =
            self.is_too_long || self.append(pieces.unchecked_ref(), &buffer).is_err();
        match (is_last.is_truthy(), self.is_too_long) {
            (false, _) => Received::Partly(buffer),
            (true, false) => Received::Whole(Ok(self.outline.get(0))),
            (true, true) => Received::Whole(Err(message!("report.too-long"))),
        }
    }

    fn append(&self, pieces: &Array, buffer: &JsValue) -> Result<(), JsValue> {
        let (places, bytes) =
            (self.outline.get(1).unchecked_into::<Array>(), Uint8Array::new(buffer));
        let decoder = TextDecoder::new("utf-8", &to_js(&json!({"ignoreBOM": true})));
        for piece in pieces.iter() {
            let [file, start, end] = items(piece).map(|number| number.unchecked_into_f64() as u32);
            let [object, key] = items(places.get(file));
            let text: LongString = Reflect::get(&object, &key)?.unchecked_into();
            let longer = text.concat(&decoder.decode(&bytes.subarray(start, end)))?;
            Reflect::set(&object, &key, &longer)?;
        }
        Ok(())
    }
}

fn items<const N: usize>(array: JsValue) -> [JsValue; N] {
    std::array::from_fn(|index| array.unchecked_ref::<Array>().get(index as u32))
}

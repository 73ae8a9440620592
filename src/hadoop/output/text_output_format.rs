//! `TextOutputFormat`: a part file of lines, each a key, a separator and a value.

use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::shuffle::chunks::Chunks;
use crate::hadoop::tracer::Tracer;
use crate::i18n::Excerpt;
use std::cell::{Ref, RefCell};
use std::ops::Range;
use std::rc::Rc;

/// Written by the first run of its task. A replay writes the same lines again and only counts them.
pub struct PartFile {
    pub name: String,
    separator: Rc<str>,
    bytes: RefCell<Chunks>,
}

impl PartFile {
    /// `side` is `m` or `r`.
    pub fn new(side: char, task: usize, separator: Rc<str>) -> Self {
        Self { name: Self::usual_name(side, task), separator, bytes: RefCell::default() }
    }

    pub fn usual_name(side: char, task: usize) -> String {
        format!("part-{side}-{task:05}")
    }

    /// A file that a program has written.
    pub fn written(name: String, bytes: Vec<u8>) -> Self {
        Self { name, separator: "".into(), bytes: RefCell::new(bytes.into()) }
    }

    pub fn len(&self) -> usize {
        self.bytes.borrow().len()
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.borrow().is_empty()
    }

    /// The content in pieces. No line is divided between two of them.
    pub fn chunks(&self) -> Ref<'_, [Rc<Vec<u8>>]> {
        Ref::map(self.bytes.borrow(), Chunks::chunks)
    }

    /// A copy of as much of the range as the file has.
    pub fn read(&self, range: Range<usize>) -> Vec<u8> {
        self.bytes.borrow().read(range)
    }

    /// A copy of the whole file, which may be a gigabyte.
    pub fn to_vec(&self) -> Vec<u8> {
        self.read(0..self.len())
    }

    pub fn separator(&self) -> &[u8] {
        self.separator.as_bytes()
    }

    /// The start of a pair's line, without its line end.
    pub fn line(&self, key: Writable, value: Writable) -> Excerpt {
        let mut line = Vec::new();
        print_pair(key, self.separator(), value, &mut line);
        Excerpt::of(&line)
    }

    /// Gives the line's length. A `NullWritable` is left out, and with it the separator. `admit` may
    /// refuse a line of that length that the file does not have yet.
    #[inline]
    pub fn write(
        &self,
        key: Writable,
        value: Writable,
        reporter: &TaskReporter,
        admit: impl FnOnce(usize) -> Result<(), Halt>,
        t: &mut impl Tracer,
    ) -> Result<usize, Halt> {
        let has_both = key != Writable::Null && value != Writable::Null;
        let separator = if has_both { self.separator() } else { &[] };
        let length = key.printed_length() + separator.len() + value.printed_length() + 1;
        let mut bytes = self.bytes.borrow_mut();
        if reporter.get(Counter::BytesWritten) == bytes.len() as u64 {
            admit(length)?;
            let chunk = bytes.room(length);
            key.print(chunk);
            chunk.extend_from_slice(separator);
            value.print(chunk);
            chunk.push(b'\n');
        }
        reporter.increment(Counter::BytesWritten, length as u64, t);
        Ok(length)
    }
}

/// A `NullWritable` is left out, and with it the separator.
#[inline]
pub fn print_pair(key: Writable, separator: &[u8], value: Writable, into: &mut Vec<u8>) {
    key.print(into);
    if key != Writable::Null && value != Writable::Null {
        into.extend_from_slice(separator);
    }
    value.print(into);
}

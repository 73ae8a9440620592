//! `TextOutputFormat`: a part file of lines, each a key, a tab and a value.

use crate::hadoop::counters::{Counter, TaskReporter};
use crate::hadoop::io::writable::Writable;
use crate::hadoop::tracer::Tracer;
use std::cell::{Ref, RefCell};

/// Written by the first run of its task. A replay writes the same lines again and only counts them.
pub struct PartFile {
    pub name: String,
    bytes: RefCell<Vec<u8>>,
}

impl PartFile {
    /// `side` is `m` or `r`.
    pub fn new(side: char, task: usize) -> Self {
        Self { name: format!("part-{side}-{task:05}"), bytes: RefCell::default() }
    }

    pub fn bytes(&self) -> Ref<'_, Vec<u8>> {
        self.bytes.borrow()
    }

    /// Whether the task's next line is one that the file does not have yet.
    pub fn ends_at(&self, reporter: &TaskReporter) -> bool {
        reporter.get(Counter::BytesWritten) == self.bytes().len() as u64
    }

    /// Gives the line's length. A `NullWritable` is left out, and with it the tab.
    pub fn write(
        &self,
        key: Writable,
        value: Writable,
        reporter: &TaskReporter,
        t: &mut impl Tracer,
    ) -> usize {
        let mut again = Vec::new();
        let (is_new, mut stored) = (self.ends_at(reporter), self.bytes.borrow_mut());
        let out = if is_new { &mut *stored } else { &mut again };
        let before = out.len();
        key.print(out);
        if key != Writable::Null && value != Writable::Null {
            out.push(b'\t');
        }
        value.print(out);
        out.push(b'\n');
        let length = out.len() - before;
        reporter.increment(Counter::BytesWritten, length as u64, t);
        length
    }

    /// Removes a last line that passed a limit.
    pub fn take_back(&self, length: usize) {
        let mut bytes = self.bytes.borrow_mut();
        let kept = bytes.len() - length;
        bytes.truncate(kept);
    }
}

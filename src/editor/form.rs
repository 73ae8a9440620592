//! One input file as the editor shows it: text, and how that text is stored.

use crate::hadoop::fs::fs_data_input_stream::FsDataInputStream;
use crate::hadoop::io::compress::{Codec, CompressedFile};
use crate::i18n::Message;
use crate::scenario::source::Repeated;
use crate::scenario::{Content, InputFile, limits};
use std::rc::Rc;

pub const LINE_ENDS: [&str; 3] = ["\n", "\r\n", "\r"];
const BOM: &str = "\u{feff}";
/// A text area gets slow beyond this.
const TYPED_BYTES: usize = limits::MIB as usize;
/// All the pieces are compressed again at each keystroke.
const PIECES: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileForm {
    /// With LF for every line end, as a text area has it.
    pub text: String,
    /// Index into [`LINE_ENDS`].
    pub line_end: usize,
    pub bom: bool,
    pub codec: Option<Codec>,
    /// Bytes of text in each bzip2 block or gzip member.
    pub piece: Option<usize>,
    pub repeat: Option<u64>,
    /// What storing this form would alter in the file that it was read from.
    pub loss: Option<Message>,
}

impl FileForm {
    /// Refuses, with the reason, a file that cannot be typed in at all.
    pub fn read(file: &InputFile) -> Result<Self, Message> {
        let Content::Inline(stored) = &file.content else {
            return Err(message!("editor.attached"));
        };
        let decoded = decode(&file.path, stored);
        let (codec, bytes, piece) = match &decoded {
            Some((codec, bytes, piece)) => (Some(*codec), &bytes[..], *piece),
            None => (None, &stored[..], None),
        };
        if bytes.len() > TYPED_BYTES {
            return Err(message!("editor.too-long"));
        }
        let whole = String::from_utf8_lossy(bytes);
        let text = whole.strip_prefix(BOM).unwrap_or(&whole);
        let first_end = text.find(['\r', '\n']).map_or("", |at| &text[at..]);
        let mut form = Self {
            text: text.replace("\r\n", "\n").replace("\r", LINE_ENDS[0]),
            line_end: LINE_ENDS.iter().position(|end| first_end.starts_with(end)).unwrap_or(0),
            bom: whole.starts_with(BOM),
            codec,
            piece,
            repeat: (file.length != stored.len() as u64).then_some(file.length),
            loss: None,
        };
        form.loss = if whole.as_bytes() != bytes {
            Some(message!("editor.loss-encoding"))
        } else if form.plain() != bytes {
            Some(message!("editor.loss-line-ends"))
        } else if !form.write(&file.path).is_ok_and(|again| again == *file) {
            Some(message!("editor.loss-compression"))
        } else {
            None
        };
        Ok(form)
    }

    fn plain(&self) -> Vec<u8> {
        let text = self.text.replace(LINE_ENDS[0], LINE_ENDS[self.line_end]);
        [if self.bom { BOM } else { "" }, &text].concat().into()
    }

    pub fn write(&self, path: &str) -> Result<InputFile, Message> {
        let mut bytes = self.plain();
        if let Some(codec) = self.codec {
            if self.piece.is_some_and(|piece| bytes.len() > piece.saturating_mul(PIECES)) {
                return Err(message!("editor.too-many-pieces", limit = PIECES));
            }
            bytes = codec.compress(&bytes, self.piece);
        }
        let mut file = InputFile::new(path, &bytes);
        if let (Some(length), 1..) = (self.repeat, file.length) {
            // A compressed copy that is cut short would be a broken file.
            let unit = if self.codec.is_some() { file.length } else { 1 };
            file.length = (length / unit).max(self.codec.is_some().into()) * unit;
        }
        Ok(file)
    }

    /// Gives the file's new path, since Hadoop goes by the suffix.
    pub fn compress(&mut self, codec: Option<Codec>, path: &str) -> String {
        let old = Codec::for_path(path).ok().flatten().map_or("", Codec::suffix);
        self.codec = codec;
        [&path[..path.len() - old.len()], codec.map_or("", Codec::suffix)].concat()
    }
}

/// The codec, the text and the length of its first piece. None if the name or the bytes say that
/// the file is not compressed.
fn decode(path: &str, stored: &Rc<[u8]>) -> Option<(Codec, Vec<u8>, Option<usize>)> {
    let codec = Codec::for_path(path).ok()??;
    let length = stored.len() as u64;
    let source = Rc::new(Repeated::new(stored.clone(), length));
    let file = CompressedFile::new(codec, path, FsDataInputStream::new(source, length, length + 1));
    let bytes = file.decoded_bytes(0, TYPED_BYTES + 1);
    let mut offsets = file.marks().into_iter().map(|mark| mark.decoded_offset as usize);
    let piece = offsets.find(|offset| (1..bytes.len()).contains(offset));
    (!bytes.is_empty() || codec.compress(&[], None) == **stored).then_some((codec, bytes, piece))
}

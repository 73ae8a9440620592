//! One input file as the editor shows it: text, and how that text is stored.

use crate::hadoop::fs::fs_data_input_stream::FsDataInputStream;
use crate::hadoop::io::compress::{Codec, CompressedFile};
use crate::i18n::Message;
use crate::scenario::source::Repeated;
use crate::scenario::{Content, InputFile, limits};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const BOM: &str = "\u{feff}";
/// A text area gets slow beyond this.
const TYPED_BYTES: usize = limits::MIB as usize;
/// All the pieces are compressed again at each keystroke.
const PIECES: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum LineEnd {
    #[default]
    Lf,
    CrLf,
    Cr,
}

impl LineEnd {
    pub const ALL: [Self; 3] = [Self::Lf, Self::CrLf, Self::Cr];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lf => "LF",
            Self::CrLf => "CRLF",
            Self::Cr => "CR",
        }
    }

    fn text(self) -> &'static str {
        match self {
            Self::Lf => "\n",
            Self::CrLf => "\r\n",
            Self::Cr => "\r",
        }
    }
}

/// The choices in a form that may leave no trace in the bytes, such as CRLF for a single line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FileChoices {
    line_end: LineEnd,
    piece: Option<usize>,
    repeat: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileForm {
    /// With LF for every line end, as a text area has it.
    pub text: String,
    pub line_end: LineEnd,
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
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            line_end: LineEnd::ALL
                .into_iter()
                .find(|end| first_end.starts_with(end.text()))
                .unwrap_or_default(),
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

    pub fn choices(&self) -> FileChoices {
        FileChoices { line_end: self.line_end, piece: self.piece, repeat: self.repeat }
    }

    pub fn with_choices(self, FileChoices { line_end, piece, repeat }: FileChoices) -> Self {
        Self { line_end, piece, repeat, ..self }
    }

    fn plain(&self) -> Vec<u8> {
        let text = self.text.replace('\n', self.line_end.text());
        if self.bom { format!("{BOM}{text}").into() } else { text.into() }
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
        format!("{}{}", &path[..path.len() - old.len()], codec.map_or("", Codec::suffix))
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

//! `java.util.zip.Inflater` for raw deflate data, with zlib's words for what is wrong.

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::{
    TINFL_FLAG_HAS_MORE_INPUT, TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF,
};
use miniz_oxide::inflate::core::{DecompressorOxide, decompress_with_limit};

const WINDOW: usize = 32 * 1024;
const END_OF_BLOCK: usize = 256;

pub const TOO_FAR_BACK: &str = "invalid distance too far back";

#[derive(Clone)]
pub struct Inflater {
    state: Box<DecompressorOxide>,
    window: Vec<u8>,
    pub written: u64,
}

pub struct Step {
    pub status: TINFLStatus,
    pub consumed: usize,
    pub produced: usize,
}

impl Inflater {
    pub const WEIGHT: usize = WINDOW + size_of::<DecompressorOxide>();

    pub fn new() -> Self {
        Self { state: Box::default(), window: vec![0; WINDOW], written: 0 }
    }

    pub fn reset(&mut self) {
        self.state.init();
        self.written = 0;
    }

    /// May stop early, at the window's end. Call it until it makes no progress.
    pub fn inflate(&mut self, input: &[u8], into: &mut [u8]) -> Step {
        let at = (self.written % WINDOW as u64) as usize;
        let mut flags = TINFL_FLAG_HAS_MORE_INPUT;
        if self.written < WINDOW as u64 {
            // Only this mode notices a match that starts before the data.
            flags |= TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
        }
        let (status, consumed, produced) =
            decompress_with_limit(&mut self.state, input, &mut self.window, at, into.len(), flags);
        into[..produced].copy_from_slice(&self.window[at..at + produced]);
        self.written += produced as u64;
        Step { status, consumed, produced }
    }

    /// zlib's message for the failure. The library shows its reason only in its serialised state.
    pub fn failure(&self) -> Option<&'static str> {
        let state = serde_json::to_string(&self.state).ok()?;
        let field = |name: &str| Some(&state[state.find(name)? + name.len() + 2..]);
        let lengths = |name: &str| -> Option<Vec<u8>> {
            let list = field(name)?.strip_prefix('[')?.split(']').next()?;
            list.split(',').map(|length| length.parse().ok()).collect()
        };
        Some(match field("state")?.split('"').nth(1)? {
            "BlockTypeUnexpected" => "invalid block type",
            "BadRawLength" => "invalid stored block lengths",
            "BadDistOrLiteralTableLength" => "too many length or distance symbols",
            "BadCodeSizeSum" | "BadCodeSizeDistPrevLookup" => "invalid bit length repeat",
            "InvalidLitlen" => "invalid literal/length code",
            "InvalidDist" => "invalid distance code",
            "DistanceOutOfBounds" => TOO_FAR_BACK,
            "BadTotalSymbols" if field("block_type")?.starts_with('2') => {
                // zlib accepts a table with no codes, and fails at some later point.
                lengths("code_size_huffman")?.iter().find(|&&length| length > 0)?;
                "invalid code lengths set"
            }
            // The library checks the distances first, and zlib the literals.
            "BadTotalSymbols" => {
                let count = field("table_sizes")?[1..].split(',').next()?.parse().ok()?;
                match lengths("code_size_literal")?.get(..count)? {
                    literals if literals[END_OF_BLOCK] == 0 => {
                        "invalid code -- missing end-of-block"
                    }
                    literals if is_prefix_code(literals) => "invalid distances set",
                    _ => "invalid literal/lengths set",
                }
            }
            _ => return None,
        })
    }
}

/// Whether codes of these lengths use up every bit pattern. A lone code of one bit passes too.
fn is_prefix_code(lengths: &[u8]) -> bool {
    let used = lengths.iter().filter(|&&length| length > 0);
    let share: u32 = used.clone().map(|length| (1 << 15) >> length).sum();
    share == 1 << 15 || used.eq(&[1])
}

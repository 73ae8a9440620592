//! The codecs on their own. tests/cases/compression.jsonl holds whole jobs against Hadoop.

use base64::prelude::{BASE64_STANDARD, Engine};
use fastrand::Rng;
use splitscope::hadoop::exception::Halt;
use splitscope::hadoop::fs::fs_data_input_stream::FsDataInputStream;
use splitscope::hadoop::io::compress::{Codec, CompressedFile, CompressionInputStream};
use splitscope::i18n::Message;
use splitscope::scenario::source::{ByteSource, Repeated};
use std::cell::Cell;
use std::io::Read;
use std::rc::Rc;

/// Counts every byte fetched, whether or not Hadoop would have read it.
struct Metered(Repeated, Rc<Cell<u64>>);

impl ByteSource for Metered {
    fn read_at(&self, offset: u64, into: &mut [u8]) -> Result<(), Message> {
        self.1.set(self.1.get() + into.len() as u64);
        self.0.read_at(offset, into)
    }
}

struct File {
    compressed: CompressedFile,
    stored: FsDataInputStream,
    fetched: Rc<Cell<u64>>,
}

impl File {
    fn new(codec: Codec, bytes: &[u8]) -> Self {
        let (length, fetched) = (bytes.len() as u64, Rc::new(Cell::new(0)));
        let source = Metered(Repeated::new(bytes.into(), length), fetched.clone());
        let stored = FsDataInputStream::new(Rc::new(source), length, 1000);
        Self { compressed: CompressedFile::new(codec, "a", stored.clone()), stored, fetched }
    }

    fn open(&self, start: u64) -> Result<CompressionInputStream, Halt> {
        self.compressed.create_input_stream(self.stored.clone(), start, self.stored.length())
    }

    fn read_from(&self, start: u64, buffer: usize) -> Reading {
        match self.open(start) {
            Ok(stream) => read_all(stream, buffer),
            Err(halt) => Reading { halt: Some(halt), ..Reading::default() },
        }
    }
}

#[derive(Debug, Default, PartialEq)]
struct Reading {
    bytes: Vec<u8>,
    /// Each read's count, and the position and BYTES_READ after it.
    reads: Vec<(usize, u64, u64)>,
    halt: Option<Halt>,
}

fn read_all(mut stream: CompressionInputStream, buffer: usize) -> Reading {
    let (mut reading, mut buffer) = (Reading::default(), vec![0; buffer]);
    loop {
        match stream.read(&mut buffer) {
            Ok(count @ 1..) => {
                reading.bytes.extend(&buffer[..count]);
                reading.reads.push((count, stream.get_pos(), stream.bytes_read()));
            }
            last => return Reading { halt: last.err(), ..reading },
        }
    }
}

fn text(rng: &mut Rng, length: usize) -> Vec<u8> {
    let alphabet = *rng.choice(&[&b"ab\n"[..], b"aaaaaaaaab", b"the quick brown fox\r\n"]).unwrap();
    (0..length).map(|_| alphabet[rng.usize(..alphabet.len())]).collect()
}

/// Some text, and the same compressed in pieces.
fn sample(rng: &mut Rng, codec: Codec) -> (Vec<u8>, Vec<u8>) {
    let length = rng.usize(..3000);
    let text = text(rng, length);
    let stored = codec.compress(&text, Some(rng.usize(length / 8..length + 10)));
    (text, stored)
}

fn damage(rng: &mut Rng, stored: &mut Vec<u8>) {
    let at = rng.usize(..stored.len());
    match rng.u8(..4) {
        0 => stored.truncate(at),
        1 => stored.insert(at, rng.u8(..)),
        2 => stored.extend_from_within(at..),
        _ => stored[at] ^= 1 << rng.u8(..8),
    }
}

fn for_seeds(count: u64, check: impl Fn(&mut Rng, Codec)) {
    for seed in 0..count {
        println!("seed {seed}");
        check(&mut Rng::with_seed(seed), Codec::ALL[seed as usize % 3]);
    }
}

#[test]
fn the_suffix_selects_the_codec() {
    for (path, codec) in [
        ("a.txt.GZ", Some(Codec::Gzip)),
        ("dir/切片.bz2", Some(Codec::BZip2)),
        ("a.deflate", Some(Codec::Default)),
        ("dir/.gz", None),
        ("a.gz/b", None),
        ("a.tgz", None),
        ("a.passthrough", None),
    ] {
        assert_eq!(Codec::for_path(path), Ok(codec), "{path}");
    }
    for path in ["a.snappy", "a.LZ4", "a.zst"] {
        assert_eq!(Codec::for_path(path).unwrap_err().id, "compress.unknown-codec");
    }
}

#[test]
fn spliced_bzip2_blocks_are_one_valid_stream() {
    // Runs of four grow the most in bzip2's first stage.
    let runs = b"aaaabbbb".repeat(100_000);
    let typed = text(&mut Rng::with_seed(0), 100);
    for (text, piece, blocks) in [(&typed[..], Some(9), 12), (&[], None, 0), (&runs, None, 2)] {
        let stored = Codec::BZip2.compress(text, piece);
        let mut decoded = Vec::new();
        bzip2::read::BzDecoder::new(&stored[..]).read_to_end(&mut decoded).unwrap();
        assert!(decoded == text);
        let file = File::new(Codec::BZip2, &stored).compressed;
        assert_eq!(file.decoded_length(u64::MAX), text.len() as u64);
        assert_eq!(file.marks().len(), blocks);
    }
}

#[test]
fn a_stream_gives_back_what_was_compressed() {
    for_seeds(90, |rng, codec| {
        let (text, stored) = sample(rng, codec);
        let reading = File::new(codec, &stored).read_from(0, rng.usize(1..300));
        assert_eq!((reading.bytes, reading.halt), (text, None));
    });
}

#[test]
fn a_bzip2_stream_starts_at_the_next_mark() {
    for_seeds(12, |rng, _| {
        let (text, piece) = (text(rng, 60), rng.usize(5..20));
        let mut stored = Codec::BZip2.compress(&text, Some(piece));
        // Garbage is skipped, and this much puts a mark across two of the search's chunks.
        stored.splice(4..4, (0..rng.usize(900..1030)).map(|_| rng.u8(..)));
        let bits: String = stored.iter().map(|byte| format!("{byte:08b}")).collect();
        let pi = format!("{:048b}", 0x3141_5926_5359_u64);
        let marks: Vec<_> = bits.match_indices(&pi).map(|(bit, _)| bit as u64).collect();
        let file = File::new(Codec::BZip2, &stored);
        // Backwards, so that no search or block is known from the one before.
        for start in (5..=stored.len() as u64).rev() {
            let first = marks.partition_point(|&bit| bit < 8 * start);
            let offset = text.len().min(first * piece);
            let stream = file.open(start).unwrap();
            assert_eq!(stream.get_pos(), marks.get(first).map_or(stored.len() as u64, |m| m / 8));
            assert_eq!(stream.decoded_start(), offset as u64);
            assert_eq!(read_all(stream, 64).bytes, text[offset..]);
        }
        assert!(file.compressed.marks().iter().map(|mark| mark.stored_bit).eq(marks));
    });
}

#[test]
fn a_bzip2_block_needs_its_last_bit_and_nothing_after_it() {
    for_seeds(8, |rng, _| {
        let text = text(rng, 40);
        let stored = Codec::BZip2.compress(&text, Some(20));
        let whole = File::new(Codec::BZip2, &stored).compressed;
        whole.decoded_length(u64::MAX);
        let end = whole.marks()[1].stored_bit.div_ceil(8) as usize;
        let reading = File::new(Codec::BZip2, &stored[..end]).read_from(0, 64);
        assert_eq!((&reading.bytes[..], reading.halt), (&text[..20], None));
        let halt = File::new(Codec::BZip2, &stored[..end - 1]).read_from(0, 64).halt;
        assert!(matches!(halt, Some(Halt::Thrown(e)) if e.message == "unexpected end of stream"));
    });
}

#[test]
fn a_clone_goes_on_as_the_original_does() {
    for_seeds(150, |rng, codec| {
        let (_, mut stored) = sample(rng, codec);
        if rng.bool() {
            damage(rng, &mut stored);
        }
        let size = rng.usize(1..200);
        let expected = File::new(codec, &stored).read_from(0, size);
        let file = File::new(codec, &stored);
        let Ok(mut stream) = file.open(0) else { return };
        let done = rng.usize(..=expected.reads.len());
        for _ in 0..done {
            stream.read(&mut vec![0; size]).unwrap();
        }
        let clone = stream.clone();
        let original = read_all(stream, size);
        assert_eq!(original.reads, expected.reads[done..]);
        assert_eq!(original.halt, expected.halt);
        file.compressed.decoded_bytes(rng.u64(..3000), 100);
        assert_eq!(read_all(clone, size), original);
    });
}

#[test]
fn the_byte_view_shows_any_range() {
    for_seeds(60, |rng, codec| {
        let (text, stored) = sample(rng, codec);
        let file = File::new(codec, &stored).compressed;
        for _ in 0..8 {
            let (offset, length) = (rng.usize(..text.len() + 20), rng.usize(..900));
            let expected = &text[offset.min(text.len())..(offset + length).min(text.len())];
            assert_eq!(file.decoded_bytes(offset as u64, length), expected);
            let limit = rng.u64(..4000);
            assert_eq!(file.decoded_length(limit), limit.min(text.len() as u64));
        }
    });
}

#[test]
fn the_byte_view_has_all_that_a_damaged_file_gave() {
    for_seeds(300, |rng, codec| {
        let (_, mut stored) = sample(rng, codec);
        damage(rng, &mut stored);
        let start = if codec.is_splittable() { rng.u64(..=stored.len() as u64 / 2) } else { 0 };
        let given = File::new(codec, &stored).read_from(start, rng.usize(1..200)).bytes;
        let file = File::new(codec, &stored);
        let offset = file.open(start).map_or(0, |stream| stream.decoded_start());
        assert_eq!(file.compressed.decoded_bytes(offset, given.len()), given);
        let length = file.compressed.decoded_length(u64::MAX);
        assert_eq!(file.compressed.decoded_bytes(0, usize::MAX).len() as u64, length);
    });
}

#[test]
fn the_byte_view_restarts_near_its_place_in_a_large_file() {
    let text = b"0123456789\n".repeat(30_000);
    for codec in Codec::ALL {
        // 33 MB: more than the cache of blocks, and several restart points.
        let stored = codec.compress(&text, None).repeat(100);
        let file = File::new(codec, &stored);
        assert_eq!(file.fetched.get(), 0);
        let length = file.read_from(0, 4096).bytes.len() as u64;
        let whole_pass = file.fetched.replace(0);
        assert_eq!(file.compressed.decoded_length(u64::MAX), length);
        assert_eq!(file.compressed.marks()[99].decoded_offset, 99 * text.len() as u64);
        for offset in [length - 11, 11 * 1_500_000, 11 * 700_000] {
            file.fetched.set(0);
            assert_eq!(file.compressed.decoded_bytes(offset, 11), text[..11]);
            assert!(file.fetched.get() < whole_pass / 5, "{codec:?} at {offset}");
        }
    }
}

/// The messages are Hadoop 3.5.0's, on JDK 17.
#[test]
fn damage_is_named_in_hadoops_words() {
    let gzip = [
        ("Unexpected end of input stream", ""),
        ("not a gzip file", "YWFhYWFhYWFhIAog"),
        ("gzip data not compressed with deflate method", "H4uIAAAAAAAAAw=="),
        ("unknown gzip format (reserved flagbits set)", "H4sIVAAAAAAAAw=="),
        ("gzip header CRC failure", "H4sIAgAAAAAAAwEF"),
        ("gzip stream CRC failure", "H4sIAAAAAAAAAwMAAACrAAAAAAA="),
        ("stored gzip size doesn't match decompressed size", "H4sIAAAAAAAAAwMAAAAAAAC9AAA="),
    ];
    let zlib = [
        ("incorrect header check", "TDM="),
        ("unknown compression method", "fHwg"),
        ("invalid window size", "iBw="),
        ("incorrect data check", "eJz7BgAAdAB0"),
        ("invalid block type", "eJy3"),
        ("invalid stored block lengths", "eJwBAAD/KwAAAAE="),
        ("too many length or distance symbols", "eJz1LsjJLDEDAAjxAmM="),
        ("invalid code lengths set", "eJxKTAQBALMAAP//S0wEAA2sAwk="),
        ("invalid bit length repeat", "eJwFwTEBAAAAQLBfS/qDsBmGYRiGYRiGYRiGYThMyQ0y"),
        ("invalid code -- missing end-of-block", "eJwEwdEJgzAUhtH3gTv8IzSWqA=="),
        ("invalid literal/lengths set", "eJxFwTEBAAAAQLBfS/qHsBmGYRiGYRiG"),
        ("invalid distances set", "eJwEwU0KhSAYBdD5B+3hLuGVf7mcSwoGhWIOnVsLjbbxzLnK"),
        ("invalid literal/length code", "eJwryUhV4FLISEzJmy8wBgAc8AQ6"),
        ("invalid distance code", "eJwAAAD//+PlAr4AJgAY"),
        ("invalid distance too far back", "eJxDAAAAAAE="),
    ];
    let bzip2 = [
        ("unexpected end of stream", "QlpoOTFBWSZTWTu5"),
        ("crc error", "QlpoOTFBWSZTWdpuOlcAAT/BAAAQMAAgADDMBSmmkXATATxdyRThQkNpuOlc"),
    ];
    for (codec, cases) in Codec::ALL.into_iter().zip([&gzip[..], &zlib, &bzip2]) {
        for (message, stored) in cases {
            let file = File::new(codec, &BASE64_STANDARD.decode(stored).unwrap());
            match file.read_from(0, 4096).halt {
                Some(Halt::Thrown(exception)) => assert_eq!(exception.message, *message),
                other => panic!("{message}: {other:?}"),
            }
        }
    }
}

#[test]
fn a_bzip2_block_with_impossible_tables_is_refused() {
    let mut stored = Codec::BZip2.compress(b"one\ntwo\n", None);
    // The pointer into the block's sorted rotations.
    stored[15] = 0xff;
    let halt = File::new(Codec::BZip2, &stored).read_from(0, 4096).halt;
    assert!(matches!(halt, Some(Halt::Refused(why)) if why.id == "compress.malformed-block"));
}

/// Blocks this large are decoded ahead, on several threads.
#[test]
fn damage_to_a_large_bzip2_block_shows_only_when_it_is_reached() {
    let mut rng = Rng::with_seed(0);
    let noise: Vec<u8> = (0..100_000).map(|_| rng.u8(..)).collect();
    let mut stored = Codec::BZip2.compress(&noise, Some(20_000));
    let sound = File::new(Codec::BZip2, &stored);
    assert!(sound.read_from(0, 4096).bytes == noise);
    let mark = sound.compressed.marks()[3].stored_bit / 8;
    // Inside the CRC that follows the mark.
    stored[mark as usize + 8] ^= 1;
    let file = File::new(Codec::BZip2, &stored);
    let reading = file.read_from(0, 4096);
    // One byte, four full reads, and the fifth is lost.
    assert!(reading.bytes == noise[..60_000 + 1 + 4 * 4096]);
    assert!(matches!(reading.halt, Some(Halt::Thrown(e)) if e.message == "crc error"));
    assert!(file.read_from(mark + 1, 4096).bytes == noise[80_000..]);
}

//! The streams of the codecs, for a program that opens or writes a compressed file itself.

use crate::hadoop::fs::fs_data_input_stream::FsDataInputStream;
use crate::hadoop::io::compress::{Codec, CompressedFile, CompressionInputStream};
use crate::hadoop::program::bindings::Bindings;
use crate::hadoop::program::objects::byte_range;
use crate::java::{Result, Value, Vm};
use crate::scenario::source::Repeated;
use std::collections::VecDeque;
use std::rc::Rc;

/// The default of `io.file.buffer.size`.
const BUFFER_BYTES: usize = 4096;

#[derive(Clone)]
struct Decoder {
    stream: CompressionInputStream,
    decoded: VecDeque<u8>,
    /// What the stream has added to the file system's statistics, if it reads a file.
    counted: Option<u64>,
}

fn codec(vm: &Vm, suffix: Value) -> Result<Codec> {
    let suffix = vm.rust_string(suffix.object())?;
    let known = Codec::ALL.into_iter().find(|codec| codec.suffix() == suffix);
    known.ok_or_else(|| vm.unsupported(&format!("CompressionCodec({suffix})")))
}

pub fn codec_name(_: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let codec = Codec::for_path(&vm.rust_string(args[0].object())?).map_err(|it| vm.refuse(it))?;
    Ok(codec.map_or(Value::NULL, |codec| vm.new_str(codec.simple_name()).into()))
}

pub fn compress(_: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let packed = codec(vm, args[0])?.compress_as_hadoop(vm.bytes(args[1].object())?);
    Ok(vm.new_bytes(packed).into())
}

fn decoder(
    host: &mut Bindings,
    vm: &mut Vm,
    suffix: Value,
    stored: FsDataInputStream,
    counted: Option<u64>,
) -> Result<Value> {
    let (codec, length) = (codec(vm, suffix)?, stored.length());
    let file = CompressedFile::new(codec, &format!("*{}", codec.suffix()), stored.clone());
    let stream = file.create_input_stream(stored, 0, length);
    let stream = stream.map_err(|halt| host.state.stop(vm, halt))?;
    Ok(vm.new_payload(Decoder { stream, decoded: VecDeque::new(), counted }).into())
}

pub fn decode_file(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let stored = vm.payload::<FsDataInputStream>(args[1].object())?.clone();
    let counted = Some(stored.bytes_read());
    decoder(host, vm, args[0], stored, counted)
}

pub fn decode_bytes(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let bytes: Rc<[u8]> = vm.bytes(args[1].object())?.into();
    let length = bytes.len() as u64;
    let stored = FsDataInputStream::new(Rc::new(Repeated::new(bytes, length)), length, u64::MAX);
    decoder(host, vm, args[0], stored, None)
}

pub fn decode(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (array, range) = byte_range(vm, &args[1..])?;
    let decoder = vm.payload_mut::<Decoder>(args[0].object())?;
    if decoder.decoded.is_empty() && !range.is_empty() {
        let mut buffer = [0; BUFFER_BYTES];
        match decoder.stream.read(&mut buffer) {
            Ok(count) => decoder.decoded.extend(&buffer[..count]),
            Err(halt) => return Err(host.state.stop(vm, halt)),
        }
    }
    let read = decoder.stream.bytes_read();
    let newly_read = decoder.counted.as_mut().map_or(0, |it| read - std::mem::replace(it, read));
    let count = decoder.decoded.len().min(range.len());
    let bytes: Vec<u8> = decoder.decoded.drain(..count).collect();
    host.state.count_read(vm, newly_read);
    vm.bytes_mut(array)?[range.start..][..count].copy_from_slice(&bytes);
    Ok(if count == 0 && !range.is_empty() { -1 } else { count as i32 }.into())
}

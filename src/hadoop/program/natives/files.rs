//! The one file system. Names are absolute and normalised.

use crate::hadoop::fs::fs_data_input_stream::FsDataInputStream;
use crate::hadoop::io::compress::Codec;
use crate::hadoop::program::bindings::Bindings;
use crate::hadoop::program::namespace::{Entry, OpenFile, is_within, parent};
use crate::hadoop::program::objects::{byte_range, new_strings};
use crate::hadoop::tracer::{Fact, Span, SpanKind};
use crate::java::{Result, Value, Vm};
use crate::scenario::limits;

/// What a call on the file system costs, in instructions.
const CALL_FUEL: usize = 200;

/// Drops empty names and `.`, and lets `..` take back the name before it.
pub fn normalize(_: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let path = vm.rust_string(args[0].object())?;
    vm.burn(path.len())?;
    let mut names = Vec::new();
    for name in path.split('/').filter(|name| !matches!(*name, "" | ".")) {
        if name == ".." && names.last().is_some_and(|&last| last != "..") {
            names.pop();
        } else {
            names.push(name);
        }
    }
    let root = if path.starts_with('/') { "/" } else { "" };
    Ok(vm.new_str(&format!("{root}{}", names.join("/"))).into())
}

/// A path that is read, does not exist, and lies outside `/in` and the run's own outputs stands for
/// the entry of `/in` with the same last name, or else for `/in`.
pub fn stand_in(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (name, files) = (vm.rust_string(args[0].object())?, &host.state.files);
    // A directory that was made only to hold an output is no output itself.
    let is_output =
        |directory: &str| files.was_made(&format!("{directory}/_temporary")) && directory != "/";
    let mut above = std::iter::successors(Some(name.as_str()), |name| parent(name));
    if files.get(&name).is_some() || is_within(&name, "/in") || above.any(is_output) {
        return Ok(args[0]);
    }
    let namesake = format!("/in/{}", name.rsplit('/').next().unwrap_or_default());
    let found = if files.get(&namesake).is_some() { &namesake } else { "/in" };
    let path = vm.rust_string(args[1].object())?;
    host.state.launch.note(message!("program.stand-in", path = path, found = found));
    Ok(vm.new_str(found).into())
}

pub fn length(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let entry = host.state.files.get(&vm.rust_string(args[0].object())?);
    let length = entry.map_or(-2, |entry| entry.source.map_or(-1, |_| entry.length as i64));
    Ok(length.into())
}

pub fn children(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let directory = vm.rust_string(args[0].object())?;
    let below = host.state.files.below(&directory);
    vm.burn(CALL_FUEL + 20 * below.len())?;
    let names = below.iter().map(|(name, _)| name);
    Ok(new_strings(vm, names.filter(|name| parent(name) == Some(&directory))))
}

fn put(host: &mut Bindings, vm: &mut Vm, name: Value, entry: Entry) -> Result<Value> {
    let name = vm.rust_string(name.object())?;
    vm.burn(CALL_FUEL + name.len())?;
    if host.state.files.changes() > 10 * limits::FILES || name.len() > limits::PATH_CHARACTERS {
        return Err(vm.refuse(message!("program.too-many-files", limit = 10 * limits::FILES)));
    }
    host.state.change_files().put(&name, entry);
    Ok(Value::VOID)
}

pub fn mkdirs(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    put(host, vm, args[0], Entry::default())
}

pub fn rename(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (from, to) = (vm.rust_string(args[0].object())?, vm.rust_string(args[1].object())?);
    vm.burn(CALL_FUEL * (1 + host.state.files.below(&from).len()))?;
    Ok(host.state.change_files().rename(&from, &to).into())
}

pub fn delete(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    vm.burn(CALL_FUEL)?;
    Ok(host.state.change_files().delete(&vm.rust_string(args[0].object())?).into())
}

pub fn block_size(host: &mut Bindings, _: &mut Vm, _: &[Value]) -> Result<Value> {
    Ok((host.state.launch.input.block_size as i64).into())
}

pub fn replication(host: &mut Bindings, _: &mut Vm, _: &[Value]) -> Result<Value> {
    Ok(i32::from(host.state.launch.input.replication).into())
}

pub fn open(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let name = vm.rust_string(args[0].object())?;
    let Some(Entry { length, source: Some(source) }) = host.state.files.get(&name) else {
        return Err(vm.throw("java.io.FileNotFoundException", &name));
    };
    let block_size = host.state.launch.input.block_size;
    // The byte view shows a compressed file decoded, so offsets in its stored bytes are not drawn.
    let snapshot = host.state.task.job.as_ref().map(|(_, files)| &files.snapshot);
    let file = snapshot.and_then(|it| it.file_of(&name, &source));
    let file = file.filter(|_| Codec::for_path(&name) == Ok(None));
    let stream = vm.new_payload(FsDataInputStream::new(source, length, block_size));
    match file {
        Some(file) => host.state.task.streams.insert(stream, file),
        None => host.state.task.streams.remove(&stream),
    };
    Ok(stream.into())
}

/// Returns 0 at the end of the file.
fn read_into(host: &mut Bindings, vm: &mut Vm, stream: Value, into: &mut [u8]) -> Result<usize> {
    let input = vm.payload_mut::<FsDataInputStream>(stream.object())?;
    let (from, read) = (input.get_pos(), input.read(into));
    let count = read.map_err(|halt| host.state.stop(vm, halt))?;
    let (task, to) = (&mut host.state.task, from + count as u64);
    let file = task.streams.get(&stream.object()).copied();
    if task.is_buffering {
        task.buffered_to = file.map(|file| (file, to));
    } else if let Some(file) = file.filter(|_| task.draws_reader) {
        host.t.note(Fact::Passed(Span { file, from, to, kind: SpanKind::Record }));
    }
    host.state.count_read(vm, count as u64);
    Ok(count)
}

pub fn read_byte(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let mut byte = [0];
    let count = read_into(host, vm, args[0], &mut byte)?;
    Ok(if count == 0 { -1 } else { i32::from(byte[0]) }.into())
}

pub fn read(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (array, range) = byte_range(vm, &args[1..])?;
    let most = remaining(host, vm, args)?.long().min(host.state.launch.input.block_size as i64);
    let mut bytes = vec![0; (range.len() as i64).min(most) as usize];
    let count = read_into(host, vm, args[0], &mut bytes)?;
    vm.burn(count / 16)?;
    vm.bytes_mut(array)?[range.start..][..count].copy_from_slice(&bytes[..count]);
    Ok(if count == 0 && !range.is_empty() { -1 } else { count as i32 }.into())
}

pub fn seek(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let Ok(target) = u64::try_from(args[1].long()) else {
        return Err(vm.throw("java.io.EOFException", "Cannot seek to negative offset"));
    };
    let sought = vm.payload_mut::<FsDataInputStream>(args[0].object())?.seek(target);
    sought.map(|()| Value::VOID).map_err(|halt| host.state.stop(vm, halt))
}

pub fn position(_: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    Ok((vm.payload::<FsDataInputStream>(args[0].object())?.get_pos() as i64).into())
}

pub fn remaining(_: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let stream = vm.payload::<FsDataInputStream>(args[0].object())?;
    Ok(((stream.length() - stream.get_pos()) as i64).into())
}

pub fn create(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let file = OpenFile::default();
    put(host, vm, args[0], file.entry())?;
    Ok(vm.new_payload(file).into())
}

pub fn write_byte(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    vm.payload_mut::<OpenFile>(args[0].object())?.write(&[args[1].int() as u8]);
    host.state.count_written(vm, 1).map(|()| Value::VOID)
}

pub fn write(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (array, range) = byte_range(vm, &args[1..])?;
    host.state.count_written(vm, range.len())?;
    let mut file = vm.payload::<OpenFile>(args[0].object())?.clone();
    file.write(&vm.bytes(array)?[range]);
    vm.payload_mut::<OpenFile>(args[0].object())?.length = file.length;
    Ok(Value::VOID)
}

pub fn written(_: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    Ok((vm.payload::<OpenFile>(args[0].object())?.length as i64).into())
}

pub fn close(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let entry = vm.payload::<OpenFile>(args[0].object())?.entry();
    put(host, vm, args[1], entry)
}

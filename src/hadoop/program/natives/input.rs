//! Hadoop's formats and line readers, which a program may use, wrap or extend.

use super::conf::read_settings;
use crate::hadoop::exception::{FILE_NOT_FOUND, Halt};
use crate::hadoop::fs::file_system::Hosts;
use crate::hadoop::input::file_input_format::Listed;
use crate::hadoop::input::key_value_line_record_reader::KeyValueLineRecordReader;
use crate::hadoop::input::line_record_reader::LineRecordReader;
use crate::hadoop::input::record_reader::RecordReader;
use crate::hadoop::input::split::{FileSplit, Splits};
use crate::hadoop::input::split_line_reader::SplitLineReader;
use crate::hadoop::io::text::Text;
use crate::hadoop::job_submitter;
use crate::hadoop::program::bindings::Bindings;
use crate::hadoop::program::objects::{self, CONTENT};
use crate::hadoop::tracer::{Fact, Silent, Span, SpanKind};
use crate::java::{Prim, Ref, Result, Value, Vm};
use crate::scenario::keys::{Format, Key};
use crate::scenario::limits;
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub fn get_splits(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (name, snapshot) = (vm.rust_string(args[0].object())?, host.state.snapshot());
    let caller = vm.program().class_name(vm.class_from(args[1].object())?);
    // The steps speak of what Hadoop's own format answers, and of the splits of the job.
    let shown = Format::named(caller).filter(|&format| format != Format::WholeFile);
    let cutting = host.state.driver.cutting.as_ref();
    let shown = shown.filter(|_| cutting.is_some() && host.state.driver.has_plain_format);
    let named = Format::ALL.into_iter().find(|format| format.simple_name() == name);
    let format = shown.or(named).unwrap_or(Format::Text);
    let (mut listed, mut places) = (Listed::default(), FxHashMap::default());
    let splittable = vm.bytes(args[4].object())?;
    for (place, name) in objects::strings(vm, args[3])?.iter().enumerate() {
        let Some(&file) = snapshot.index.get(name) else { return Err(vm.unsupported(name)) };
        listed.files.push(file);
        listed.unsplittable.extend((splittable[place] == 0).then_some(file));
        places.insert(file, place as i64);
    }
    let job = host.state.launch.job_with(&read_settings(vm, args[2])?, &snapshot);
    let mut job = job.map_err(|refusal| vm.refuse(refusal))?;
    job.listed = Some(listed);
    let mut splits = Splits::default();
    host.engine(vm, |_, t| {
        t.shows_steps &= shown.is_some();
        job_submitter::get_splits(&job, format, &mut splits, t)
    })?;
    let mut cuts = Vec::new();
    for split in &splits.0 {
        cuts.extend([split.hosts.0.into(), split.chunks.len() as i64]);
        for chunk in &*split.chunks {
            cuts.extend([places[&chunk.file], chunk.start as i64, chunk.length as i64]);
        }
    }
    vm.burn(cuts.len())?;
    Ok(vm.new_prim_array(Prim::Long, cuts.into_iter().map(Value::from).collect()).into())
}

pub fn host_names(_: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    Ok(objects::new_strings(vm, Hosts(args[0].int() as u16).names()))
}

fn delimiter(vm: &Vm, array: Value) -> Result<Option<Rc<[u8]>>> {
    if array.object().is_null() {
        return Ok(None);
    }
    match vm.bytes(array.object())? {
        [] => Err(vm.unsupported("LineReader(\"\")")),
        bytes if bytes.len() > limits::DELIMITER_BYTES => {
            Err(vm.refuse(message!("refusal.delimiter-too-long", limit = limits::DELIMITER_BYTES)))
        }
        bytes => Ok(Some(bytes.into())),
    }
}

pub fn open_reader(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let name = vm.rust_string(args[0].object())?;
    let (Ok(start), Ok(length)) = (args[1].long().try_into(), args[2].long().try_into()) else {
        return Err(vm.unsupported(&format!("FileSplit({}, {})", args[1].long(), args[2].long())));
    };
    // The job's own snapshot serves as long as this file is the same.
    let now = host.state.files.get(&name).and_then(|entry| entry.source);
    let of_job = host.state.task.job.as_ref().map(|(_, files)| files.snapshot.clone());
    let of_job =
        of_job.filter(|it| now.as_ref().is_some_and(|now| it.file_of(&name, now).is_some()));
    let is_drawn = host.state.task.draws_reader && of_job.is_some();
    let snapshot = of_job.unwrap_or_else(|| host.state.snapshot());
    let Some(&file) = snapshot.index.get(&name) else {
        return Err(vm.throw(FILE_NOT_FOUND, &format!("File does not exist: {name}")));
    };
    let mut settings = Vec::new();
    for (key, value) in [(Key::MaxLineLength, args[5]), (Key::BufferSize, args[6])] {
        if !value.object().is_null() {
            settings.push((key.name().to_owned(), vm.rust_string(value.object())?));
        }
    }
    let job = host.state.launch.job_with(&settings, &snapshot).map_err(|it| vm.refuse(it))?;
    let (split, delimiter) = (FileSplit { file, start, length }, delimiter(vm, args[3])?);
    let separator = vm.chars(args[4].object()).ok().map(|chars| chars[0] as u8);
    let reader = host.engine(vm, |_, t| {
        t.draws_reads = is_drawn;
        Ok::<_, Halt>(if let Some(separator) = separator {
            let mut reader = KeyValueLineRecordReader::with_separator(separator, &mut Silent);
            reader.initialize(&job, split, t)?;
            RecordReader::KeyValue(reader)
        } else {
            let mut reader = LineRecordReader::new(delimiter, &mut Silent);
            reader.initialize(&job, split, t)?;
            RecordReader::Line(reader)
        })
    })?;
    host.state.count_read(vm, reader.bytes_read());
    let reader = vm.new_payload(reader);
    if is_drawn {
        vm.pin(reader);
        if let Some(earlier) = host.state.task.drawn_reader.replace(reader) {
            vm.unpin(earlier);
        }
    }
    Ok(reader.into())
}

pub fn next_record(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (payload, key, value) = (args[0].object(), args[1].object(), args[2].object());
    if payload.is_null() {
        return Err(vm.throw_bare("java.lang.NullPointerException"));
    }
    host.count_call(vm)?;
    let is_drawn = host.state.task.draws_reader && host.state.task.drawn_reader == Some(payload);
    let mut reader = std::mem::take(vm.payload_mut::<RecordReader>(payload)?);
    let before = reader.bytes_read();
    let found = host.engine(vm, |_, t| {
        t.draws_reads = is_drawn;
        match &mut reader {
            RecordReader::KeyValue(reader) => reader.next_key_value(t),
            RecordReader::Line(reader) => reader.next_key_value(t),
            _ => Ok(false),
        }
    });
    host.state.count_read(vm, reader.bytes_read() - before);
    if let Ok(has_record) = found {
        objects::fill_record(vm, [key, value], &reader, has_record)?;
    }
    *vm.payload_mut(payload)? = reader;
    Ok(found?.into())
}

pub fn progress(_: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    Ok(vm.payload::<RecordReader>(args[0].object())?.get_progress().into())
}

/// The payload of a `LineReader`.
#[derive(Clone)]
struct Lines {
    /// None while it is reading.
    reader: Option<SplitLineReader>,
    /// The file and the offset at which its buffer ends, if it reads a file of the job directly.
    buffered_to: Option<(usize, u64)>,
}

pub fn new_line_reader(_: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let reader = SplitLineReader::of_program(args[0].int() as usize, delimiter(vm, args[1])?);
    Ok(vm.new_payload(Lines { reader: Some(reader), buffered_to: None }).into())
}

pub fn read_line(host: &mut Bindings, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let (payload, text) = (args[1].object(), args[2].object());
    let mut line = Text::with_capacity(vm.array_length(vm.get(text, CONTENT).object())?);
    let lines = vm.payload_mut::<Lines>(payload)?;
    host.state.task.buffered_to = lines.buffered_to;
    let Some(mut reader) = lines.reader.take() else {
        return Err(vm.unsupported("LineReader.readLine"));
    };
    host.state.subject = [args[0].object(), Ref::NULL];
    let draws_reader = std::mem::take(&mut host.state.task.draws_reader);
    host.state.task.is_buffering = true;
    let read = host.engine(vm, |_, t| {
        (t.shows_steps, t.draws_reads) = (false, false);
        reader.read_line(&mut line, args[3].int(), args[4].int(), None, t)
    });
    (host.state.task.draws_reader, host.state.task.is_buffering) = (draws_reader, false);
    let (buffered_to, unread) = (host.state.task.buffered_to, reader.lines.unread() as u64);
    *vm.payload_mut(payload)? = Lines { reader: Some(reader), buffered_to };
    let consumed = read?;
    if let Some((file, end)) = buffered_to.filter(|_| draws_reader) {
        let to = end.saturating_sub(unread);
        let from = to.saturating_sub(consumed as u64);
        host.t.note(Fact::Passed(Span { file, from, to, kind: SpanKind::Record }));
    }
    objects::copy_text(vm, text, &line)?;
    Ok(consumed.into())
}

//! `FileInputFormat`: lists the input and cuts files into splits without reading them.

use super::split::{FileSplit, Splits};
use crate::hadoop::configuration::Side;
use crate::hadoop::exception::Halt;
use crate::hadoop::fs::file_system::Hosts;
use crate::hadoop::io::compress::Codec;
use crate::hadoop::job::Job;
use crate::hadoop::tracer::{Fact, Tracer};
use crate::scenario::keys::{Format, Key};
use rustc_hash::FxHashSet;

/// The last split may be this many times the split size.
const SPLIT_SLOP: f64 = 1.1;

/// What a program's format has answered to `listStatus` and `isSplitable`, which it may override.
#[derive(Default)]
pub struct Listed {
    pub files: Vec<usize>,
    pub unsplittable: FxHashSet<usize>,
}

pub fn get_splits(
    job: &Job,
    format: Format,
    splits: &mut Splits,
    t: &mut impl Tracer,
) -> Result<(), Halt> {
    step!(t, "FileInputFormat.getSplits:call", format = format.simple_name());
    let min_size = job.conf.get_long(Key::MinSize, Side::Client, 1)?.max(1);
    let max_size = job.conf.get_long(Key::MaxSize, Side::Client, i64::MAX)?;
    let block_size = job.fs.block_size as i64;
    let split_size = min_size.max(max_size.min(block_size)) as u64;
    t.at("FileInputFormat.getSplits:list");
    let files = list_status(job, t);
    let ignore_dirs =
        !job.conf.get_boolean(Key::Recursive) && job.conf.get_boolean(Key::IgnoreSubdirs);
    t.begin_loop();
    for file in files {
        t.next_turn();
        t.note(Fact::Examining { file, offset: 0 });
        let status = &job.fs.entries[file];
        let (path, length) = (&status.path, status.length);
        let whole = FileSplit { file, start: 0, length };
        if ignore_dirs && status.is_directory() {
            step!(t, "FileInputFormat.getSplits:ignoreDirectory", path = path);
        } else if length == 0 {
            let split = splits.add_file_split(whole, Hosts::default(), t)?;
            step!(
                t,
                "FileInputFormat.getSplits:empty",
                path = path,
                split = split,
                directory = status.is_directory()
            );
        } else if is_splitable(job, format, file, t)? {
            step!(
                t,
                "FileInputFormat.getSplits:splitSize",
                minSize = min_size,
                maxSize = max_size,
                blockSize = block_size,
                splitSize = split_size
            );
            cut(job, whole, split_size, splits, t)?;
        } else {
            let hosts = job.fs.hosts(file, 0);
            let split = splits.add_file_split(whole, hosts, t)?;
            step!(
                t,
                "FileInputFormat.getSplits:whole",
                path = path,
                split = split,
                length = length,
                blocks = length.div_ceil(job.fs.block_size)
            );
        }
    }
    t.end_loop();
    step!(t, "FileInputFormat.getSplits:return", splits = splits.0.len());
    Ok(())
}

fn cut(
    job: &Job,
    mut rest: FileSplit,
    split_size: u64,
    splits: &mut Splits,
    t: &mut impl Tracer,
) -> Result<(), Halt> {
    let file = rest.file;
    t.begin_loop();
    while rest.length as f64 / split_size as f64 > SPLIT_SLOP {
        t.next_turn();
        let hosts = job.fs.hosts(file, rest.start);
        let split = splits.add_file_split(FileSplit { length: split_size, ..rest }, hosts, t)?;
        t.note(Fact::Examining { file, offset: rest.start + split_size });
        step!(
            t,
            "FileInputFormat.getSplits:cut",
            split = split,
            bytesRemaining = rest.length,
            splitSize = split_size,
            ratio = ratio(rest.length, split_size),
            start = rest.start,
            last = rest.start + split_size - 1,
            hosts = hosts,
        );
        rest = FileSplit { file, start: rest.start + split_size, length: rest.length - split_size };
    }
    t.end_loop();
    let hosts = job.fs.hosts(file, rest.start);
    let split = splits.add_file_split(rest, hosts, t)?;
    t.note(Fact::Examining { file, offset: rest.end() });
    step!(
        t,
        "FileInputFormat.getSplits:rest",
        split = split,
        bytesRemaining = rest.length,
        splitSize = split_size,
        ratio = ratio(rest.length, split_size),
        start = rest.start,
        last = rest.end() - 1
    );
    Ok(())
}

/// To two decimals, rounded up, so that it is above 1.10 just when the true ratio is.
fn ratio(length: u64, split_size: u64) -> String {
    let hundredths = (length * 100).div_ceil(split_size);
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}

fn is_splitable(job: &Job, format: Format, file: usize, t: &mut impl Tracer) -> Result<bool, Halt> {
    let status = &job.fs.entries[file];
    let codec = if format == Format::WholeFile { None } else { Codec::for_path(&status.path)? };
    let result = if let Some(listed) = &job.listed {
        !listed.unsplittable.contains(&file)
    } else if format == Format::WholeFile {
        job.reader.splittable
    } else {
        codec.is_none_or(Codec::is_splittable)
    };
    step!(
        t,
        "FileInputFormat.getSplits:splitable",
        path = &status.path,
        format = format.simple_name(),
        codec = codec.map_or("null", Codec::simple_name),
        result = result
    );
    Ok(result)
}

pub fn list_status(job: &Job, t: &mut impl Tracer) -> Vec<usize> {
    if let Some(listed) = &job.listed {
        return listed.files.clone();
    }
    let recursive = job.conf.get_boolean(Key::Recursive);
    step!(t, "FileInputFormat.listStatus:call", recursive = recursive);
    let mut files = Vec::new();
    // Next entry last. A stack, since directories may nest deeper than calls can.
    let mut waiting: Vec<usize> = job.fs.list_status(None).into_iter().rev().collect();
    t.begin_loop();
    while let Some(file) = waiting.pop() {
        t.next_turn();
        t.note(Fact::Examining { file, offset: 0 });
        let status = &job.fs.entries[file];
        if status.name().starts_with(['_', '.']) {
            step!(
                t,
                "FileInputFormat.listStatus:hidden",
                path = &status.path,
                first = &status.name()[..1]
            );
        } else if recursive && status.is_directory() {
            step!(t, "FileInputFormat.listStatus:descend", path = &status.path);
            waiting.extend(job.fs.list_status(Some(file)).into_iter().rev());
        } else {
            files.push(file);
            step!(
                t,
                "FileInputFormat.listStatus:add",
                path = &status.path,
                directory = status.is_directory(),
                length = status.length,
                blocks = status.length.div_ceil(job.fs.block_size),
            );
        }
    }
    t.end_loop();
    step!(t, "FileInputFormat.listStatus:return", count = files.len());
    files
}

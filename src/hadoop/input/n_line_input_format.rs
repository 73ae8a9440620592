//! `NLineInputFormat`: the one format whose `getSplits` reads the files.

use super::file_input_format::list_status;
use super::split::{FileSplit, Splits};
use super::split_line_reader::SplitLineReader;
use crate::hadoop::configuration::Side;
use crate::hadoop::exception::{Halt, IO};
use crate::hadoop::fs::file_system::Hosts;
use crate::hadoop::fs::file_system::INPUT_DIRECTORY;
use crate::hadoop::io::text::Text;
use crate::hadoop::job::Job;
use crate::hadoop::tracer::{Fact, Tracer};
use crate::scenario::keys::Key;

pub fn get_splits(job: &Job, splits: &mut Splits, t: &mut impl Tracer) -> Result<(), Halt> {
    step!(t, "NLineInputFormat.getSplits:call");
    let lines_per_split = job.conf.get_int(Key::LinesPerMap, Side::Client, 1)?;
    t.at("NLineInputFormat.getSplits:list");
    let files = list_status(job, t);
    t.begin_loop();
    for file in files {
        t.next_turn();
        t.at("NLineInputFormat.getSplits:file");
        get_splits_for_file(job, file, lines_per_split, splits, t)?;
    }
    t.end_loop();
    step!(t, "NLineInputFormat.getSplits:return", splits = splits.0.len());
    Ok(())
}

fn get_splits_for_file(
    job: &Job,
    file: usize,
    per_split: i32,
    splits: &mut Splits,
    t: &mut impl Tracer,
) -> Result<(), Halt> {
    let status = &job.fs.entries[file];
    t.note(Fact::Examining { file, offset: 0 });
    step!(
        t,
        "NLineInputFormat.getSplitsForFile:call",
        path = &status.path,
        numLinesPerSplit = per_split
    );
    if status.is_directory() {
        t.at("NLineInputFormat.getSplitsForFile:directory");
        let cause = message!("exception.n-line-directory", path = &status.path);
        return Err(Halt::thrown(
            IO,
            format!("Not a file: {INPUT_DIRECTORY}{}", status.path),
            cause,
        ));
    }
    // No codec is asked here, so a compressed file is cut where its stored bytes look like line ends.
    let mut reader =
        SplitLineReader::uncompressed(job.fs.open(file)?, status.length, job.buffer_size()?, None);
    let before = splits.0.len();
    let (mut line, mut lines, mut begin) = (Text::default(), 0i32, 0);
    t.begin_loop();
    loop {
        t.next_turn();
        t.at("NLineInputFormat.getSplitsForFile:read");
        let ended = reader.read_line(&mut line, i32::MAX, i32::MAX, None, t)? == 0;
        lines = lines.wrapping_add(i32::from(!ended));
        let offset = reader.offset();
        t.note(Fact::Examining { file, offset });
        if lines != 0 && (ended || lines == per_split) {
            // Every boundary is one byte early, so that the line a reader drops is only a line end.
            let start = u64::saturating_sub(begin, 1);
            let chunk = FileSplit { file, start, length: offset - 1 - start };
            let split = splits.add_file_split(chunk, Hosts::default(), t)?;
            step!(
                t,
                "NLineInputFormat.getSplitsForFile:cut",
                split = split,
                numLines = lines,
                begin = begin,
                start = start,
                length = chunk.length,
            );
            (lines, begin) = (0, offset);
        }
        if ended {
            break;
        }
    }
    t.end_loop();
    step!(
        t,
        "NLineInputFormat.getSplitsForFile:return",
        path = &status.path,
        splits = splits.0.len() - before
    );
    Ok(())
}

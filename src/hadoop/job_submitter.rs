//! `JobSubmitter`: the client's part, which ends with one split for each map task.

use super::exception::Halt;
use super::input::split::{InputSplit, Splits};
use super::input::{combine_file_input_format, file_input_format, n_line_input_format};
use super::job::Job;
use super::tracer::{Fact, Tracer};
use crate::scenario::keys::Format;

/// Leaves the splits in task order, or as far as they were cut if it fails.
pub fn submit(job: &Job, splits: &mut Splits, t: &mut impl Tracer) -> Result<(), Halt> {
    let files = job.fs.entries.iter().filter(|entry| !entry.is_directory());
    step!(
        t,
        "JobSubmitter.submitJobInternal:call",
        files = files.clone().count(),
        bytes = files.fold(0, |sum: u64, file| sum.saturating_add(file.length)),
        blockSize = job.fs.block_size,
    );
    t.at("JobSubmitter.submitJobInternal:splits");
    write_new_splits(job, splits, t)?;
    t.at("JobSubmitter.submitJobInternal:conf");
    job.buffer_size()?;
    let reduces = job.reduces()?;
    job.conf.write_xml()?;
    t.at("JobSubmitter.submitJobInternal:submit");
    if reduces < 0 {
        let cause = message!("exception.negative-reduces", reduces = reduces);
        return Err(Halt::thrown(
            "java.lang.NegativeArraySizeException",
            reduces.to_string(),
            cause,
        ));
    }
    step!(t, "JobSubmitter.submitJobInternal:return", maps = splits.0.len(), reduces = reduces);
    Ok(())
}

/// `InputFormat.getSplits`.
pub fn get_splits(
    job: &Job,
    format: Format,
    splits: &mut Splits,
    t: &mut impl Tracer,
) -> Result<(), Halt> {
    match format {
        Format::CombineText => combine_file_input_format::get_splits(job, splits, t),
        Format::NLine => n_line_input_format::get_splits(job, splits, t),
        _ => file_input_format::get_splits(job, format, splits, t),
    }
}

fn write_new_splits(job: &Job, splits: &mut Splits, t: &mut impl Tracer) -> Result<(), Halt> {
    step!(t, "JobSubmitter.writeNewSplits:call");
    t.at("JobSubmitter.writeNewSplits:format");
    let format = job.get_input_format_class(t)?;
    t.at("JobSubmitter.writeNewSplits:getSplits");
    match format {
        Some(format) => get_splits(job, format, splits, t)?,
        None => *splits = t.program().get_splits()?,
    }
    splits.0.sort_by_key(|split| std::cmp::Reverse(split.get_length()));
    t.note(Fact::SplitsSorted);
    step!(
        t,
        "JobSubmitter.writeNewSplits:sort",
        splits = splits.0.len(),
        moved = splits.0.iter().enumerate().any(|(task, split)| task != split.number),
        first = splits.0.first().map_or(0, |split| split.number),
        longest = splits.0.first().map_or(0, InputSplit::get_length),
    );
    step!(t, "JobSubmitter.writeNewSplits:return", maps = splits.0.len());
    Ok(())
}

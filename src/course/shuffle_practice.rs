//! Exercises on partitions, spills and counters. Each text states all that its answer depends on.

use super::practice::pick;
use crate::scenario::keys::Key;
use crate::scenario::{InputFile, JobKind, Scenario};
use fastrand::Rng;

/// Short words have hash codes that can be divided on paper. The words of a list are equally long.
const WORDS: [&[&str]; 3] = [
    &["a", "b", "c", "d", "e", "x", "y", "z"],
    &["to", "be", "or", "is", "it", "we", "go", "up"],
    &["fox", "elk", "owl", "cat", "bee", "ant", "hen", "yak"],
];

/// The scenario of this exercise, and the lines of its page.
pub(super) fn make(rng: &mut Rng, number: u32) -> (Scenario, String) {
    let words = pick(rng, &WORDS);
    let mut scenario =
        Scenario { job: JobKind::WordCount, sort_buffer: Some(512), ..Scenario::default() };
    let mut add_file = |rng: &mut Rng, count: u32, keys: &[&str]| {
        let text: Vec<&str> = (0..count).map(|_| pick(rng, keys)).collect();
        let lines: String = text.chunks(4).map(|line| line.join(" ") + "\n").collect();
        let path = ["a.txt", "b.txt"][scenario.files.len()];
        scenario.files.push(InputFile::new(path, lines.as_bytes()));
    };
    let page = match number % 4 {
        1 => {
            add_file(rng, 4, words);
            scenario.set(Key::Reduces, Some(rng.u32(2..=7).to_string()));
            "page partition\nat map-0/HashPartitioner.getPartition:call\nshow shuffle\n\
             then into\nask number partition"
        }
        2 => {
            add_file(rng, 24, words);
            scenario.sort_buffer = Some(pick(rng, &[320, 400, 480]));
            scenario.set(Key::SpillPercent, Some(pick(rng, &["0.5", "0.6", "0.75", "0.8"]).into()));
            "page spill\nat map-0/MapOutputBuffer.collect:return\nshow shuffle\n\
             let bytes = step map-0/MapOutputBuffer.collect:call bytes\n\
             let each = step map-0/MapOutputBuffer.collect:return used\n\
             then map-0/MapOutputBuffer.sortAndSpill:call\nask number records"
        }
        3 => {
            for _ in 0..2 {
                let (count, keys) = (rng.u32(4..=8), rng.u32(3..=5));
                add_file(rng, count, &words[..keys as usize]);
            }
            scenario.combiner = true;
            "page combine\nat submit/JobSubmitter.submitJobInternal:return\nshow bytes\n\
             then end\nshow counters\nask number job.COMBINE_OUTPUT_RECORDS"
        }
        _ => {
            let count = rng.u32(5..=16);
            add_file(rng, count, words);
            scenario.sort_buffer = Some(256);
            "page spilled\nat map-0/MapOutputBuffer.mergeParts:call\nshow shuffle\n\
             then end\nshow counters\nask number job.SPILLED_RECORDS"
        }
    };
    (scenario, page.to_owned())
}

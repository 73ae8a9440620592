//! `CombineFileInputFormat`: cuts blocks into chunks, and gathers chunks by node, then by rack.

use super::file_input_format::list_status;
use super::split::{FileSplit, Splits};
use crate::hadoop::configuration::Side;
use crate::hadoop::exception::{Halt, IO};
use crate::hadoop::fs::file_system::Hosts;
use crate::hadoop::io::compress::Codec;
use crate::hadoop::job::Job;
use crate::hadoop::tracer::{Fact, Tracer};
use crate::scenario::keys::Key;
use crate::scenario::limits;

/// Each is 0 where it is not set.
#[derive(Clone, Copy)]
struct Sizes {
    max: i64,
    min_node: i64,
    min_rack: i64,
}

/// `OneBlockInfo`.
struct Block {
    chunk: FileSplit,
    hosts: Hosts,
    taken: bool,
}

pub fn get_splits(job: &Job, splits: &mut Splits, t: &mut impl Tracer) -> Result<(), Halt> {
    step!(t, "CombineFileInputFormat.getSplits:call");
    let sizes = Sizes {
        min_node: job.conf.get_long(Key::MinSizePerNode, Side::Client, 0)?,
        min_rack: job.conf.get_long(Key::MinSizePerRack, Side::Client, 0)?,
        max: job.conf.get_long(Key::MaxSize, Side::Client, 0)?,
    };
    step!(t, "CombineFileInputFormat.getSplits:sizes", maxSize = sizes.max);
    t.at("CombineFileInputFormat.getSplits:check");
    sizes.check()?;
    t.at("CombineFileInputFormat.getSplits:list");
    let files = list_status(job, t);
    t.at("CombineFileInputFormat.getSplits:more");
    get_more_splits(job, &files, sizes, splits, t)?;
    step!(
        t,
        "CombineFileInputFormat.getSplits:return",
        splits = splits.0.len(),
        files = files.len()
    );
    Ok(())
}

impl Sizes {
    fn check(self) -> Result<(), Halt> {
        let Self { max, min_node, min_rack } = self;
        let (small, large, words) = if min_node != 0 && max != 0 && min_node > max {
            (
                Key::MinSizePerNode,
                Key::MaxSize,
                format!("pernode {min_node} cannot be larger than maximum split size {max}"),
            )
        } else if min_rack != 0 && max != 0 && min_rack > max {
            (
                Key::MinSizePerRack,
                Key::MaxSize,
                format!("per rack {min_rack} cannot be larger than maximum split size {max}"),
            )
        } else if min_rack != 0 && min_node > min_rack {
            let words = format!(
                "per node {min_node} cannot be larger than minimum split size per rack {min_rack}"
            );
            (Key::MinSizePerNode, Key::MinSizePerRack, words)
        } else if max < 0 {
            // Hadoop would cut chunks of negative length until its memory ran out.
            return Err(
                message!("refusal.not-positive", key = Key::MaxSize.name(), value = max).into()
            );
        } else {
            return Ok(());
        };
        let cause = message!("exception.combine-sizes", small = small.name(), large = large.name());
        Err(Halt::thrown(IO, format!("Minimum split size {words}"), cause))
    }
}

fn get_more_splits(
    job: &Job,
    files: &[usize],
    sizes: Sizes,
    splits: &mut Splits,
    t: &mut impl Tracer,
) -> Result<(), Halt> {
    step!(t, "CombineFileInputFormat.getMoreSplits:call", files = files.len());
    let mut blocks = Vec::new();
    t.begin_loop();
    for &file in files {
        t.next_turn();
        t.note(Fact::Examining { file, offset: 0 });
        let status = &job.fs.entries[file];
        let before = blocks.len();
        let splitable = match &job.listed {
            Some(listed) => !listed.unsplittable.contains(&file),
            None => Codec::for_path(&status.path)?.is_none_or(Codec::is_splittable),
        };
        cut_blocks(job, file, splitable, sizes.max as u64, &mut blocks)?;
        step!(
            t,
            "CombineFileInputFormat.getMoreSplits:file",
            path = &status.path,
            directory = status.is_directory(),
            splitable = splitable,
            length = status.length,
            blocks = status.length.div_ceil(job.fs.block_size),
            chunks = blocks.len() - before,
            maxSize = sizes.max,
        );
    }
    t.end_loop();
    t.at("CombineFileInputFormat.getMoreSplits:create");
    step!(t, "CombineFileInputFormat.createSplits:call", chunks = blocks.len());
    gather_by_node(&mut blocks, sizes, splits, t)?;
    gather_by_rack(&mut blocks, sizes, splits, t)?;
    step!(t, "CombineFileInputFormat.createSplits:return");
    step!(t, "CombineFileInputFormat.getMoreSplits:return", splits = splits.0.len());
    Ok(())
}

/// `OneFileInfo`. A directory has no block locations, and so drops out without a word.
fn cut_blocks(
    job: &Job,
    file: usize,
    splitable: bool,
    max: u64,
    blocks: &mut Vec<Block>,
) -> Result<(), Halt> {
    let status = &job.fs.entries[file];
    if status.is_directory() {
        return Ok(());
    }
    let mut start = 0;
    loop {
        let left = (status.length - start).min(job.fs.block_size - start % job.fs.block_size);
        let length = match left {
            _ if !splitable => status.length,
            _ if max == 0 => left,
            // Two halves, rather than a full chunk and a crumb.
            _ if left > max && left < 2 * max => left / 2,
            _ => left.min(max),
        };
        if blocks.len() == limits::CHUNKS {
            return Err(message!("refusal.too-many-chunks", limit = limits::CHUNKS).into());
        }
        let hosts = if length == 0 { Hosts::default() } else { job.fs.hosts(file, start) };
        blocks.push(Block { chunk: FileSplit { file, start, length }, hosts, taken: false });
        start += length;
        if start == status.length {
            return Ok(());
        }
    }
}

/// Chunks that may become a split.
struct Gathered {
    blocks: Vec<usize>,
    size: i64,
    full: bool,
}

impl Gathered {
    /// Goes on from `next` over the free blocks on `node` (or anywhere) until it has `max` bytes.
    fn from(blocks: &[Block], next: &mut usize, node: Option<u8>, max: i64) -> Self {
        let mut gathered = Self { blocks: Vec::new(), size: 0, full: false };
        while let Some(block) = blocks.get(*next).filter(|_| !gathered.full) {
            if !block.taken && node.is_none_or(|node| block.hosts.contains(node)) {
                gathered.blocks.push(*next);
                gathered.size = gathered.size.saturating_add(block.chunk.length as i64);
                gathered.full = max != 0 && gathered.size >= max;
            }
            *next += 1;
        }
        gathered
    }

    fn reaches(&self, minimum: i64) -> bool {
        minimum != 0 && self.size >= minimum
    }

    fn add(
        &self,
        blocks: &mut [Block],
        hosts: Hosts,
        splits: &mut Splits,
        t: &mut impl Tracer,
    ) -> Result<usize, Halt> {
        let chunks: Vec<FileSplit> = self.blocks.iter().map(|&index| blocks[index].chunk).collect();
        self.blocks.iter().for_each(|&index| blocks[index].taken = true);
        t.note(Fact::Examining { file: chunks[0].file, offset: chunks[0].start });
        splits.add(&chunks, true, hosts, t)
    }
}

/// The nodes take turns, each making one full split a turn.
fn gather_by_node(
    blocks: &mut [Block],
    sizes: Sizes,
    splits: &mut Splits,
    t: &mut impl Tracer,
) -> Result<(), Halt> {
    // A node, its next block, and whether it has made a split.
    let mut turns: std::collections::VecDeque<_> =
        hash_map_order().map(|node| (node, 0, false)).collect();
    t.begin_loop();
    while let Some((node, mut next, has_split)) = turns.pop_front() {
        let gathered = Gathered::from(blocks, &mut next, Some(node), sizes.max);
        if gathered.blocks.is_empty() {
            continue;
        }
        t.next_turn();
        let (chunks, size) = (gathered.blocks.len(), gathered.size);
        if gathered.full {
            let split = gathered.add(blocks, Hosts(1 << node), splits, t)?;
            turns.push_back((node, next, true));
            step!(
                t,
                "CombineFileInputFormat.createSplits:nodeFull",
                node = Hosts::name(node),
                split = split,
                chunks = chunks,
                size = size,
                maxSize = sizes.max,
            );
        } else if !has_split && gathered.reaches(sizes.min_node) {
            let split = gathered.add(blocks, Hosts(1 << node), splits, t)?;
            step!(
                t,
                "CombineFileInputFormat.createSplits:nodeMinimum",
                node = Hosts::name(node),
                split = split,
                size = size,
                minSizeNode = sizes.min_node
            );
        } else {
            step!(
                t,
                "CombineFileInputFormat.createSplits:nodeReturns",
                node = Hosts::name(node),
                chunks = chunks,
                size = size
            );
        }
    }
    t.end_loop();
    Ok(())
}

/// All nodes are in /default-rack, whose hosts Hadoop does not list: these splits get none.
fn gather_by_rack(
    blocks: &mut [Block],
    sizes: Sizes,
    splits: &mut Splits,
    t: &mut impl Tracer,
) -> Result<(), Halt> {
    let mut next = 0;
    t.begin_loop();
    loop {
        let gathered = Gathered::from(blocks, &mut next, None, sizes.max);
        let (chunks, size) = (gathered.blocks.len(), gathered.size);
        if chunks == 0 {
            break;
        }
        t.next_turn();
        let split = gathered.add(blocks, Hosts::default(), splits, t)?;
        if gathered.full {
            step!(
                t,
                "CombineFileInputFormat.createSplits:rackFull",
                split = split,
                chunks = chunks,
                size = size,
                maxSize = sizes.max
            );
        } else if gathered.reaches(sizes.min_rack) {
            step!(
                t,
                "CombineFileInputFormat.createSplits:rackMinimum",
                split = split,
                size = size,
                minSizeRack = sizes.min_rack
            );
        } else {
            step!(
                t,
                "CombineFileInputFormat.createSplits:leftovers",
                split = split,
                chunks = chunks,
                size = size,
                maxSize = sizes.max
            );
        }
    }
    t.end_loop();
    Ok(())
}

/// The order in which a `HashMap` of 16 buckets gives the node names. No two share a bucket.
fn hash_map_order() -> impl Iterator<Item = u8> {
    let bucket_of = |node| {
        let hash = Hosts::name(node)
            .bytes()
            .fold(0, |hash: u32, c| hash.wrapping_mul(31).wrapping_add(c.into()));
        (hash ^ hash >> 16) % 16
    };
    (0..16).filter_map(move |bucket| (0..limits::NODES).find(|&node| bucket_of(node) == bucket))
}

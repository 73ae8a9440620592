//! What many small files cost, by arithmetic, for more of them than could be run.

/// NameNode memory for each file and each block: a rule of thumb.
pub const OBJECT_BYTES: u64 = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    pub maps: u64,
    /// Files and blocks.
    pub objects: u64,
}

impl Cost {
    pub fn memory(self) -> u64 {
        self.objects * OBJECT_BYTES
    }
}

/// As they are; combined, on one node, with the block size as `split.maxsize`; and merged into one
/// file. There is at least one file, and each has from one byte to one block.
pub fn costs(files: u64, file_size: u64, block_size: u64) -> [Cost; 3] {
    let total = files * file_size;
    // The 1.1 rule: a tail of up to a tenth of a block joins the split before it.
    let merged_maps = total.saturating_sub(block_size / 10).div_ceil(block_size).max(1);
    [
        Cost { maps: files, objects: 2 * files },
        Cost { maps: files.div_ceil(block_size.div_ceil(file_size)), objects: 2 * files },
        Cost { maps: merged_maps, objects: 1 + total.div_ceil(block_size) },
    ]
}

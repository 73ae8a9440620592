//! A model of HDFS below the input directory: sorted listings, and blocks on nodes.

use super::fs_data_input_stream::FsDataInputStream;
use crate::hadoop::configuration::{Configuration, Side, parse_long_bytes};
use crate::hadoop::exception::{FILE_NOT_FOUND, Halt};
use crate::hadoop::io::compress::{Codec, CompressedFile};
use crate::i18n::{Message, Value};
use crate::scenario::keys::Key;
use crate::scenario::source::{ByteSource, Repeated};
use crate::scenario::{Content, InputFile, Scenario, limits};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::cmp::Ordering;
use std::rc::Rc;

/// Where the files are said to be, in an exception that names one.
pub const INPUT_DIRECTORY: &str = "/in/";
pub const DEFAULT_BLOCK_SIZE: u64 = 128 * limits::MIB;

/// Opens the file that [`Content::Attached`] stands for.
pub type Attachments<'a> = &'a dyn Fn(u32, &InputFile) -> Option<Rc<dyn ByteSource>>;

pub struct FileSystem {
    /// Files and directories in path order. Everything else names one by its index here.
    pub entries: Vec<FileStatus>,
    pub block_size: u64,
    pub nodes: u8,
    pub replication: u8,
    /// The entries directly in each directory. `None` is the input directory.
    children: FxHashMap<Option<usize>, Vec<usize>>,
}

pub struct FileStatus {
    pub path: String,
    pub length: u64,
    /// The scenario's `length` has cut or repeated the file's text.
    pub is_cut: bool,
    /// Blocks are numbered through all files.
    first_block: u64,
    /// A directory has none.
    pub source: Option<Rc<dyn ByteSource>>,
    compressed: OnceCell<Rc<CompressedFile>>,
}

impl FileStatus {
    pub fn new(path: &str, length: u64, source: Option<Rc<dyn ByteSource>>) -> Self {
        let (path, compressed) = (path.to_owned(), OnceCell::new());
        Self { path, length, is_cut: false, first_block: 0, source, compressed }
    }

    pub fn is_directory(&self) -> bool {
        self.source.is_none()
    }

    /// Up to `count` stored bytes, without counting them as read.
    pub fn read(&self, offset: u64, count: usize) -> Result<Vec<u8>, Message> {
        let mut bytes = vec![0; self.length.saturating_sub(offset).min(count as u64) as usize];
        self.source.as_ref().map_or(Ok(()), |source| source.read_at(offset, &mut bytes))?;
        Ok(bytes)
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

impl FileSystem {
    pub fn new(
        scenario: &Scenario,
        conf: &Configuration,
        attached: Attachments,
    ) -> Result<Self, Message> {
        let block_size = positive(conf, Key::BlockSize, DEFAULT_BLOCK_SIZE, parse_long_bytes)?;
        let replication =
            positive(conf, Key::Replication, 3, |text| text.parse::<i32>().ok().map(i64::from))?;
        let mut entries = Vec::new();
        for file in &scenario.files {
            let source = match &file.content {
                Content::Inline(bytes) => Rc::new(Repeated::new(bytes.clone(), file.length)),
                Content::Attached(number) => attached(*number, file)
                    .ok_or_else(|| message!("refusal.file-gone", path = &file.path))?,
            };
            let is_cut = matches!(&file.content, Content::Inline(bytes) if bytes.len() as u64 != file.length);
            entries.push(FileStatus {
                is_cut,
                ..FileStatus::new(&file.path, file.length, Some(source))
            });
        }
        sort(&mut entries);
        add_directories(&mut entries)?;
        sort(&mut entries);
        if let Some(clash) = entries.windows(2).find(|pair| pair[0].path == pair[1].path) {
            return Err(message!("refusal.same-path", path = &clash[0].path));
        }
        number_blocks(&mut entries, block_size, scenario.nodes);
        let replication = replication.min(scenario.nodes.into()) as u8;
        let children = children(&entries);
        Ok(Self { entries, block_size, nodes: scenario.nodes, replication, children })
    }

    /// Other files on the same cluster. They have no listings, which a program makes itself.
    pub fn with_entries(&self, mut entries: Vec<FileStatus>) -> Self {
        number_blocks(&mut entries, self.block_size, self.nodes);
        Self { entries, children: FxHashMap::default(), ..*self }
    }

    pub fn find(&self, path: &str) -> Option<&FileStatus> {
        let found = self.entries.binary_search_by(|entry| compare_as_java(&entry.path, path));
        found.ok().map(|index| &self.entries[index])
    }

    /// The entries directly in `directory`, or in the input directory itself.
    pub fn list_status(&self, directory: Option<usize>) -> Vec<usize> {
        self.children.get(&directory).cloned().unwrap_or_default()
    }

    /// The nodes that hold the block at `offset`: block i starts on node i mod nodes.
    pub fn hosts(&self, file: usize, offset: u64) -> Hosts {
        let block = self.entries[file].first_block + offset / self.block_size;
        let node = |replica| (block + u64::from(replica)) % u64::from(self.nodes);
        Hosts((0..self.replication).fold(0, |hosts, replica| hosts | 1 << node(replica)))
    }

    pub fn open(&self, file: usize) -> Result<FsDataInputStream, Halt> {
        let FileStatus { path, length, source, .. } = &self.entries[file];
        let Some(source) = source else {
            let cause = message!("exception.directory-opened", path = path);
            return Err(Halt::thrown(
                FILE_NOT_FOUND,
                format!("Path is not a file: {INPUT_DIRECTORY}{path}"),
                cause,
            ));
        };
        Ok(FsDataInputStream::new(source.clone(), *length, self.block_size))
    }

    /// The file as its codec sees it, if its name calls for one.
    pub fn compressed(&self, file: usize) -> Result<Option<&Rc<CompressedFile>>, Halt> {
        let entry = &self.entries[file];
        let Some(codec) = Codec::for_path(&entry.path)? else { return Ok(None) };
        let stored = self.open(file)?;
        Ok(Some(
            entry
                .compressed
                .get_or_init(|| Rc::new(CompressedFile::new(codec, &entry.path, stored))),
        ))
    }
}

/// With such a setting HDFS could not have stored the files, so there is no job to show.
fn positive(
    conf: &Configuration,
    key: Key,
    default: u64,
    parse: fn(&str) -> Option<i64>,
) -> Result<u64, Message> {
    let Some(text) = conf.get_trimmed(key, Side::Client) else { return Ok(default) };
    let number = parse(text).filter(|&number| number > 0).map(|number| number as u64);
    number
        .ok_or_else(|| message!("refusal.not-positive", key = key.name(), value = text.as_bytes()))
}

fn number_blocks(entries: &mut [FileStatus], block_size: u64, nodes: u8) {
    let mut blocks = 0u64;
    for entry in entries {
        entry.first_block = blocks;
        blocks = (blocks + entry.length.div_ceil(block_size)) % u64::from(nodes);
    }
}

fn sort(entries: &mut [FileStatus]) {
    entries.sort_by(|a, b| compare_as_java(&a.path, &b.path));
}

/// Java compares strings by their UTF-16 units.
fn compare_as_java(a: &str, b: &str) -> Ordering {
    match a.is_ascii() || b.is_ascii() {
        true => a.cmp(b),
        false => a.encode_utf16().cmp(b.encode_utf16()),
    }
}

fn children(entries: &[FileStatus]) -> FxHashMap<Option<usize>, Vec<usize>> {
    let mut directories = FxHashMap::default();
    let mut children = FxHashMap::<_, Vec<_>>::default();
    for (index, entry) in entries.iter().enumerate() {
        let parent = entry.path.rsplit_once('/').map(|(parent, _)| directories[parent]);
        children.entry(parent).or_default().push(index);
        directories.insert(entry.path.as_str(), index);
    }
    children
}

/// In path order a directory's files are neighbours, so its first file is the one to add it.
fn add_directories(files: &mut Vec<FileStatus>) -> Result<(), Message> {
    let mut directories = Vec::new();
    let mut previous = "";
    for FileStatus { path, .. } in files.iter() {
        let shared = path.bytes().zip(previous.bytes()).take_while(|(a, b)| a == b).count();
        for (slash, _) in path.match_indices('/').filter(|&(slash, _)| slash >= shared) {
            if directories.len() == limits::DIRECTORIES {
                return Err(message!("refusal.too-many-directories", limit = limits::DIRECTORIES));
            }
            directories.push(FileStatus::new(&path[..slash], 0, None));
        }
        previous = path;
    }
    files.append(&mut directories);
    Ok(())
}

/// A set of DataNodes; bit 0 is `node1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hosts(pub u16);

impl Hosts {
    pub fn name(node: u8) -> String {
        format!("node{}", node + 1)
    }

    pub fn contains(self, node: u8) -> bool {
        self.0 >> node & 1 == 1
    }

    pub fn names(self) -> Vec<String> {
        (0..limits::NODES).filter(|&node| self.contains(node)).map(Self::name).collect()
    }
}

impl From<Hosts> for Value {
    fn from(hosts: Hosts) -> Self {
        format!("[{}]", hosts.names().join(", ")).into()
    }
}

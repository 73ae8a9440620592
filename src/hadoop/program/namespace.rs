//! The files that a program sees, by their absolute names.
//!
//! Each JVM sees the files as they were when it started, and its own changes on top. Earlier versions
//! are kept, so that the replay of a task finds what its first run found.

use crate::hadoop::fs::file_system::{FileStatus, FileSystem, INPUT_DIRECTORY};
use crate::i18n::Message;
use crate::scenario::source::ByteSource;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// How many JVMs have handed in their changes.
pub type Version = u32;

#[derive(Clone, Default)]
pub struct Entry {
    pub length: u64,
    /// A directory has none.
    pub source: Option<Rc<dyn ByteSource>>,
}

/// What each name has been, oldest first. None is a deletion.
pub type History = RefCell<BTreeMap<String, Vec<(Version, Option<Entry>)>>>;

#[derive(Clone)]
pub struct Namespace {
    history: Rc<History>,
    pub version: Version,
    changes: BTreeMap<String, Option<Entry>>,
}

/// The files at one moment, as the engine's formats and readers take them.
pub struct Snapshot {
    pub fs: Rc<FileSystem>,
    pub index: FxHashMap<String, usize>,
}

/// Version 0: the scenario's files in `/in`.
pub fn history_of(input: &FileSystem) -> History {
    let files = input.entries.iter().map(|file| {
        let entry = Entry { length: file.length, source: file.source.clone() };
        (format!("{INPUT_DIRECTORY}{}", file.path), entry)
    });
    let directories = ["/", "/in"].map(|name| (name.to_owned(), Entry::default()));
    RefCell::new(files.chain(directories).map(|(name, it)| (name, vec![(0, Some(it))])).collect())
}

pub fn is_within(name: &str, directory: &str) -> bool {
    name.strip_prefix(directory).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

pub fn parent(name: &str) -> Option<&str> {
    name.rfind('/').filter(|_| name != "/").map(|slash| &name[..slash.max(1)])
}

impl Namespace {
    pub fn at(history: &Rc<History>, version: Version) -> Self {
        Self { history: history.clone(), version, changes: BTreeMap::new() }
    }

    fn visible(&self, versions: &[(Version, Option<Entry>)]) -> Option<Entry> {
        versions.iter().rfind(|(version, _)| *version <= self.version)?.1.clone()
    }

    pub fn get(&self, name: &str) -> Option<Entry> {
        match self.changes.get(name) {
            Some(changed) => changed.clone(),
            None => self.visible(self.history.borrow().get(name)?),
        }
    }

    /// Everything in a directory, at any depth, in name order.
    pub fn below(&self, directory: &str) -> Vec<(String, Entry)> {
        let stem = directory.trim_end_matches('/');
        // `0` is the character that follows `/`.
        let range = format!("{stem}/\0")..format!("{stem}0");
        let history = self.history.borrow();
        let stored = history.range(range.clone()).map(|(name, all)| (name, self.visible(all)));
        let changed = self.changes.range(range).map(|(name, entry)| (name, entry.clone()));
        let merged: BTreeMap<_, _> = stored.chain(changed).collect();
        merged.into_iter().filter_map(|(name, entry)| Some((name.clone(), entry?))).collect()
    }

    /// Also makes the directories above it.
    pub fn put(&mut self, name: &str, entry: Entry) {
        for directory in std::iter::successors(parent(name), |name| parent(name)) {
            if self.get(directory).is_some() {
                break;
            }
            self.changes.insert(directory.to_owned(), Some(Entry::default()));
        }
        self.changes.insert(name.to_owned(), Some(entry));
    }

    pub fn delete(&mut self, name: &str) -> bool {
        if name == "/" || self.get(name).is_none() {
            return false;
        }
        let names = self.below(name).into_iter().map(|(name, _)| name);
        self.changes.extend(names.chain([name.to_owned()]).map(|name| (name, None)));
        true
    }

    pub fn rename(&mut self, from: &str, to: &str) -> bool {
        let is_free = self.get(to).is_none() && from != "/" && !is_within(to, from);
        let Some(entry) = self.get(from).filter(|_| is_free) else { return false };
        self.put(to, entry);
        for (name, entry) in self.below(from) {
            self.put(&format!("{to}{}", &name[from.len()..]), entry);
        }
        self.delete(from)
    }

    pub fn changes(&self) -> usize {
        self.changes.len()
    }

    /// Whether a program has ever made something of this name.
    pub fn was_made(&self, name: &str) -> bool {
        let is_made = |all: &Vec<(Version, _)>| (1..=self.version).contains(&all[0].0);
        self.changes.contains_key(name) || self.history.borrow().get(name).is_some_and(is_made)
    }

    /// Makes the changes the next version. Only the first run of the newest JVM may do so.
    pub fn commit(&mut self) -> Version {
        self.version += 1;
        let mut history = self.history.borrow_mut();
        for (name, entry) in std::mem::take(&mut self.changes) {
            history.entry(name).or_default().push((self.version, entry));
        }
        self.version
    }

    /// The files that have been written after a version.
    pub fn written_since(&self, version: Version) -> Vec<(String, Entry)> {
        let history = self.history.borrow();
        let is_new = |all: &[(Version, _)]| all.last().is_some_and(|last| last.0 > version);
        let new = history.iter().filter(|(_, all)| is_new(all));
        let entries = new.filter_map(|(name, all)| Some((name.clone(), self.visible(all)?)));
        entries.filter(|(_, entry)| entry.source.is_some()).collect()
    }

    /// `cluster` gives the block size and the nodes.
    pub fn snapshot(&self, cluster: &FileSystem) -> Snapshot {
        let all = self.below("/").into_iter().filter(|(name, _)| name != "/in");
        let (mut entries, mut index) = (Vec::new(), FxHashMap::default());
        for (name, Entry { length, source }) in all {
            let shown = name.strip_prefix(INPUT_DIRECTORY).unwrap_or(&name);
            entries.push(FileStatus::new(shown, length, source));
            index.insert(name, index.len());
        }
        Snapshot { fs: cluster.with_entries(entries).into(), index }
    }
}

impl Snapshot {
    /// The number of the file of this name, if it is still the one with this content.
    pub fn file_of(&self, name: &str, source: &Rc<dyn ByteSource>) -> Option<usize> {
        let file = *self.index.get(name)?;
        Rc::ptr_eq(self.fs.entries[file].source.as_ref()?, source).then_some(file)
    }
}

/// A file that is being written. A checkpoint shares its bytes: a replay writes the same ones
/// again, and so only moves its own length.
#[derive(Clone, Default)]
pub struct OpenFile {
    bytes: Rc<SharedBytes>,
    pub length: usize,
}

#[derive(Default)]
struct SharedBytes(RefCell<Vec<u8>>);

impl ByteSource for SharedBytes {
    fn read_at(&self, offset: u64, into: &mut [u8]) -> Result<(), Message> {
        into.copy_from_slice(&self.0.borrow()[offset as usize..][..into.len()]);
        Ok(())
    }
}

impl OpenFile {
    #[inline]
    pub fn write(&mut self, more: &[u8]) {
        let mut bytes = self.bytes.0.borrow_mut();
        let known = (bytes.len() - self.length).min(more.len());
        bytes.extend_from_slice(&more[known..]);
        self.length += more.len();
    }

    pub fn entry(&self) -> Entry {
        Entry { length: self.length as u64, source: Some(self.bytes.clone()) }
    }
}

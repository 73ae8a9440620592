//! Random edits, undos, drops and reloads in two tabs never lose or move text.
#![cfg(not(target_arch = "wasm32"))]

use fastrand::Rng;
use splitscope::editor::import::Import;
use splitscope::editor::saved::SavedWorks;
use splitscope::editor::work::Work;
use splitscope::editor::{Editor, Typing};
use splitscope::scenario::{Content, InputFile, Scenario};
use splitscope::storage::MemoryStorage;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The text of each file, by its path. A file that stays on the disk has none.
type Texts = BTreeMap<String, Option<String>>;

fn texts(work: &Work) -> Texts {
    let text = |file: &InputFile| match &file.content {
        Content::Inline(bytes) => Some(String::from_utf8(bytes.to_vec()).unwrap()),
        Content::Attached(_) => None,
    };
    let present = work.files().iter().map(|file| (file.path.clone(), text(file)));
    let all: Vec<_> = present.chain(work.missing.iter().map(|path| (path.clone(), None))).collect();
    let by_path = Texts::from_iter(all.clone());
    assert_eq!(by_path.len(), all.len(), "a path is there twice: {all:?}");
    by_path
}

/// A tab, with a plain model of what its undo history must hold.
struct Tab {
    editor: Editor,
    states: Vec<Texts>,
    now: usize,
}

impl Tab {
    fn open(storage: &Rc<MemoryStorage>, key: Option<String>) -> Self {
        let mut editor = Editor::new(SavedWorks::new(storage.clone(), None));
        match key {
            Some(key) => editor.open_saved(&key).unwrap(),
            None => editor.open(example()),
        }
        Self { states: vec![texts(editor.work())], now: 0, editor }
    }

    fn expect(&mut self, expected: Texts) {
        self.states.truncate(self.now + 1);
        self.states.push(expected);
        self.now += 1;
    }

    /// `word` occurs nowhere else.
    fn edit(&mut self, word: &str, time: u64, random: &mut Rng) {
        let (work, mut expected) = (self.editor.work().clone(), self.states[self.now].clone());
        let index = random.usize(..work.files().len().max(1));
        let path = work.files().get(index).map(|file| file.path.clone());
        let changed = match (random.u8(..6), path) {
            (0..=2, Some(path)) if expected[&path].is_some() => {
                let mut form = work.form(index).unwrap();
                form.text += word;
                expected.insert(path.clone(), Some(form.text.clone()));
                work.rewritten(index, &form, &path).unwrap()
            }
            (3, Some(path)) => {
                let text = expected.remove(&path).unwrap();
                expected.insert(word.to_owned(), text);
                work.renamed(index, word).unwrap()
            }
            (4, Some(path)) => {
                expected.remove(&path);
                work.without_file(&path)
            }
            _ => {
                let small = InputFile::new("a.log", word.as_bytes());
                let large = InputFile {
                    path: "sub/a.log".into(),
                    content: Content::Attached(0),
                    length: 1 << 30,
                };
                expected
                    .extend([(small.path.clone(), Some(word.into())), (large.path.clone(), None)]);
                Import { files: vec![small, large], is_folder: true, replaces_example: false }
                    .apply(&work)
                    .unwrap()
                    .0
            }
        };
        self.editor.edit(changed, Some(Typing { field: "text", time }));
        self.expect(expected);
    }

    fn travel(&mut self, forward: bool) {
        self.editor.travel(forward);
        self.now = if forward {
            (self.now + 1).min(self.states.len() - 1)
        } else {
            self.now.saturating_sub(1)
        };
    }

    fn switch(&mut self, open: impl FnOnce(&mut Editor), expected: Texts) {
        let before = self.editor.work().clone();
        open(&mut self.editor);
        if *self.editor.work() != before {
            self.expect(expected);
        }
    }

    fn key(&self) -> Option<String> {
        self.editor.saved.key_of(self.editor.work()).map(str::to_owned)
    }
}

fn example() -> Rc<Work> {
    let files = ["1.txt", "2.txt"].map(|path| InputFile::new(path, path.as_bytes())).into();
    Work::of(vec![Scenario { files, ..Scenario::default() }]).into()
}

#[test]
fn text_is_never_lost_or_moved() {
    let mut forks = 0;
    for seed in 0..60 {
        let (mut random, storage) = (Rng::with_seed(seed), Rc::new(MemoryStorage::default()));
        let mut tabs = [Tab::open(&storage, None), Tab::open(&storage, None)];
        let stored = || -> BTreeMap<String, Texts> {
            let works = SavedWorks::new(storage.clone(), None).list().works;
            works.into_iter().map(|saved| (saved.key, texts(&saved.work))).collect()
        };
        for turn in 0..60 {
            let (tab, before) = (&mut tabs[random.usize(..2)], stored());
            let (shown, action) = (texts(tab.editor.work()), random.u8(..10));
            match (action, random.choice(&before)) {
                (0..=3, _) => tab.edit(&format!("w{turn};"), turn * 2000, &mut random),
                (4..=6, _) => tab.travel(action == 6),
                (7, Some((key, expected))) => {
                    tab.switch(|it| it.open_saved(key).unwrap(), expected.clone())
                }
                (8, _) => *tab = Tab::open(&storage, tab.key()),
                _ => tab.switch(|it| it.open(example()), texts(&example())),
            }
            let (now, after) = (texts(tab.editor.work()), stored());
            assert_eq!(now, tab.states[tab.now], "seed {seed}, turn {turn}");
            if let Some(key) = tab.key().filter(|_| now != shown) {
                assert_eq!(
                    after[&key], now,
                    "seed {seed}, turn {turn}: what is shown is not saved"
                );
            }
            // A stored version may give way only to a change that this tab has made to that very version.
            let kept: BTreeSet<&Texts> = after.values().collect();
            for version in before.values().filter(|version| !kept.contains(version)) {
                assert_eq!(*version, shown, "seed {seed}, turn {turn}: a version is lost");
            }
            forks += usize::from(tab.editor.storage_notice.take().is_some());
        }
    }
    assert!(forks > 20, "the tabs met only {forks} times");
}

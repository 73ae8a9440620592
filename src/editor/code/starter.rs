//! The classes of www/starters, as a new program or as an addition to one.

use super::driver::{driver, in_package};
use super::sources::{file_name, untitled};
use crate::i18n::Lang;
use crate::java::outline;
use crate::scenario::keys::Key;
use crate::scenario::{InputFile, ProgramSources, Scenario, SourceFile};
use crate::timeline::position::Place;

macro_rules! java {
    ($class:literal) => {
        (concat!($class, ".java"), include_str!(concat!("../../../www/starters/", $class, ".java")))
    };
}

type Files = &'static [(&'static str, &'static str)];

const WORD_COUNT: Files = &[java!("MyMapper"), java!("MyReducer")];
const WORDS: &str = "to be or not to be\nthat is the question\n";
const SCORES: &str = "ann 91\nbob 72\nann 85\nbob 60\n";
const PAIRS: &str = "ann\n91\nbob\n72\ncarol\n85\ndave\n60\n";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Starter {
    /// One empty file, to paste into.
    Empty,
    MapReduce,
    Writable,
    Partitioner,
    Reader,
}

impl Starter {
    pub const WITH_CLASSES: [Self; 4] =
        [Self::MapReduce, Self::Writable, Self::Partitioner, Self::Reader];

    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::MapReduce => "map-reduce",
            Self::Writable => "writable",
            Self::Partitioner => "partitioner",
            Self::Reader => "reader",
        }
    }

    /// Its own classes, the others that make a job of them, and that job's input.
    fn parts(self) -> (Files, Files, &'static str) {
        match self {
            Self::Empty => (&[], &[], WORDS),
            Self::MapReduce => (WORD_COUNT, &[], WORDS),
            Self::Writable => {
                (&[java!("MyWritable")], &[java!("ScoreMapper"), java!("ScoreReducer")], SCORES)
            }
            Self::Partitioner => (&[java!("MyPartitioner")], WORD_COUNT, WORDS),
            Self::Reader => (&[java!("MyReader"), java!("MyInputFormat")], &[], PAIRS),
        }
    }

    /// The first call of the method that the starter is about. Somebody who brings a program
    /// wants to see first how it turns out.
    pub fn place(self) -> Place {
        let site = match self {
            Self::Empty => return Place::end(),
            Self::MapReduce => "MyMapper.map:call",
            Self::Writable => "MyWritable.write:call",
            Self::Partitioner => "MyPartitioner.getPartition:call",
            Self::Reader => "MyReader.nextKeyValue:call",
        };
        Place { site: Some(site.into()), ..Place::record(0, 0) }
    }

    /// Those of its own classes that a program lacks, in that program's package.
    pub fn additions(self, sources: &[SourceFile], lang: Lang) -> Vec<SourceFile> {
        if self == Self::Empty {
            return vec![untitled(sources)];
        }
        let first = sources.first().map_or("", |source| &source.text);
        let package = outline::package_prefix(&outline::code_tokens(first));
        let mut new = translated(self.parts().0, lang);
        new.retain(|file| sources.iter().all(|source| file_name(&source.path) != file.path));
        new.iter_mut().for_each(|file| file.text = in_package(&package, &file.text));
        new
    }

    /// A whole program, with a driver and sample input in more than one block.
    pub fn scenario(self, lang: Lang) -> Scenario {
        let (_, others, input) = self.parts();
        let mut sources = self.additions(&[], lang);
        sources.extend(translated(others, lang));
        sources.extend(driver(&sources));
        let mut scenario = Scenario {
            files: vec![sample(input)],
            program: Some(ProgramSources { sources, ..ProgramSources::default() }),
            ..Scenario::default()
        };
        // Pasted code gets Hadoop's defaults.
        if self != Self::Empty {
            scenario.set(Key::BlockSize, Some("16".into()));
        }
        scenario
    }
}

fn sample(text: &str) -> InputFile {
    InputFile::new("sample.txt", text.as_bytes())
}

/// Whether a file is a starter's input as it came, which the user's own files may replace.
pub fn is_sample(file: &InputFile) -> bool {
    [WORDS, SCORES, PAIRS].into_iter().any(|text| sample(text) == *file)
}

/// A comment `// {ID}` stands for that message.
fn translated(files: Files, lang: Lang) -> Vec<SourceFile> {
    let line = |line: &str| match line.split_once("// {") {
        Some((code, id)) => format!("{code}// {}\n", lang.word(id.trim_end_matches('}'))),
        None => format!("{line}\n"),
    };
    let file = |&(path, text): &(&str, &str)| SourceFile {
        path: path.to_owned(),
        text: text.lines().map(line).collect(),
    };
    files.iter().map(file).collect()
}

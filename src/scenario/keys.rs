//! The configuration keys that are modelled, and the input formats.

pub mod spelling;
pub mod unmodelled;

use serde::{Deserialize, Serialize};

macro_rules! keys {
    ($($key:ident $name:literal $($deprecated:literal)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Key { $($key),* }

        impl Key {
            pub const ALL: &[Key] = &[$(Key::$key),*];

            pub fn name(self) -> &'static str {
                match self { $(Key::$key => $name),* }
            }

            /// Finds a key by its name or its deprecated one. Hadoop trims names too.
            pub fn named(name: &str) -> Option<Self> {
                match name.trim() {
                    $($name $(| $deprecated)? => Some(Key::$key),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    // The HDFS client (HdfsConfiguration) brings this deprecated name; a JVM without it ignores it.
    BlockSize "dfs.blocksize" "dfs.block.size";
    Replication "dfs.replication";
    BufferSize "io.file.buffer.size";
    Delimiter "textinputformat.record.delimiter";
    Reduces "mapreduce.job.reduces" "mapred.reduce.tasks";
    InputFormat "mapreduce.job.inputformat.class" "mapreduce.inputformat.class";
    MinSize "mapreduce.input.fileinputformat.split.minsize" "mapred.min.split.size";
    MaxSize "mapreduce.input.fileinputformat.split.maxsize" "mapred.max.split.size";
    MinSizePerNode "mapreduce.input.fileinputformat.split.minsize.per.node" "mapred.min.split.size.per.node";
    MinSizePerRack "mapreduce.input.fileinputformat.split.minsize.per.rack" "mapred.min.split.size.per.rack";
    Recursive "mapreduce.input.fileinputformat.input.dir.recursive" "mapred.input.dir.recursive";
    IgnoreSubdirs "mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs";
    MaxLineLength "mapreduce.input.linerecordreader.line.maxlength" "mapred.linerecordreader.maxlength";
    LinesPerMap "mapreduce.input.lineinputformat.linespermap" "mapred.line.input.format.linespermap";
    Separator "mapreduce.input.keyvaluelinerecordreader.key.value.separator" "key.value.separator.in.input.line";
    SortMb "mapreduce.task.io.sort.mb" "io.sort.mb";
    SortFactor "mapreduce.task.io.sort.factor" "io.sort.factor";
    SpillPercent "mapreduce.map.sort.spill.percent" "io.sort.spill.percent";
    MinSpillsForCombine "mapreduce.map.combine.minspills" "min.num.spills.for.combine";
    OutputSeparator "mapreduce.output.textoutputformat.separator" "mapred.textoutputformat.separator";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Text,
    CombineText,
    NLine,
    KeyValueText,
    WholeFile,
}

impl Format {
    pub const ALL: [Self; 5] =
        [Self::Text, Self::CombineText, Self::NLine, Self::KeyValueText, Self::WholeFile];

    pub fn simple_name(self) -> &'static str {
        match self {
            Self::Text => "TextInputFormat",
            Self::CombineText => "CombineTextInputFormat",
            Self::NLine => "NLineInputFormat",
            Self::KeyValueText => "KeyValueTextInputFormat",
            Self::WholeFile => "MyFileInputFormat",
        }
    }

    /// The value of [`Key::InputFormat`].
    pub fn class_name(self) -> String {
        let package =
            if self == Self::WholeFile { "" } else { "org.apache.hadoop.mapreduce.lib.input." };
        format!("{package}{}", self.simple_name())
    }

    pub fn named(class_name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.class_name() == class_name.trim())
    }
}

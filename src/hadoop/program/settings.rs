//! What a program's configuration means to the engine.

use super::steps::intern;
use crate::hadoop::configuration::Configuration;
use crate::hadoop::io::compress::Codec;
use crate::hadoop::io::writable::Class;
use crate::hadoop::reduce::reducer::ReducerClass;
use crate::hadoop::roles::Roles;
use crate::hadoop::shuffle::comparator::Comparator;
use crate::hadoop::shuffle::partitioner::Partitioner;
use crate::i18n::Message;
use crate::scenario::Scenario;
use crate::scenario::keys::{Key, unmodelled};

pub type Settings = Vec<(String, String)>;

pub const OUTPUT_DIRECTORY: &str = "mapreduce.output.fileoutputformat.outputdir";
const MAPPER: &str = "mapreduce.job.map.class";
const COMBINER: &str = "mapreduce.job.combine.class";
const REDUCER: &str = "mapreduce.job.reduce.class";
const PARTITIONER: &str = "mapreduce.job.partitioner.class";
const SORT: &str = "mapreduce.job.output.key.comparator.class";
const GROUPING: &str = "mapreduce.job.output.group.comparator.class";
const COMBINER_GROUPING: &str = "mapreduce.job.combiner.group.comparator.class";
const OUTPUT_FORMAT: &str = "mapreduce.job.outputformat.class";
const TEXT_OUTPUT_FORMAT: &str = "org.apache.hadoop.mapreduce.lib.output.TextOutputFormat";
const COMPRESS: &str = "mapreduce.output.fileoutputformat.compress";
const COMPRESS_MAP_OUTPUT: &str = "mapreduce.map.output.compress";
const CODEC: &str = "mapreduce.map.output.compress.codec";
const DEFAULT_CODEC: &str = "org.apache.hadoop.io.compress.DefaultCodec";
const KEYS: [&str; 2] = ["mapreduce.map.output.key.class", "mapreduce.job.output.key.class"];
const VALUES: [&str; 2] = ["mapreduce.map.output.value.class", "mapreduce.job.output.value.class"];

/// The keys that Hadoop's Java text models, each with its default in Hadoop's own files.
const MODELLED: &[(&str, Option<&str>)] = &[
    (OUTPUT_DIRECTORY, None),
    (MAPPER, None),
    (COMBINER, None),
    (REDUCER, None),
    (PARTITIONER, None),
    (SORT, None),
    (GROUPING, None),
    (COMBINER_GROUPING, None),
    (COMPRESS_MAP_OUTPUT, Some("false")),
    (CODEC, Some(DEFAULT_CODEC)),
    (KEYS[0], None),
    (KEYS[1], None),
    (VALUES[0], None),
    (VALUES[1], None),
    ("fixedlengthinputformat.record.length", None),
    ("fs.defaultFS", Some("file:///")),
    ("io.seqfile.compress.blocksize", Some("1000000")),
    ("io.seqfile.compression.type", None),
    ("mapreduce.fileoutputcommitter.marksuccessfuljobs", None),
    ("mapreduce.input.fileinputformat.inputdir", None),
    ("mapreduce.input.fileinputformat.numinputfiles", None),
    ("mapreduce.input.multipleinputs.dir.formats", None),
    ("mapreduce.input.multipleinputs.dir.mappers", None),
    ("mapreduce.input.pathFilter.class", None),
    ("mapreduce.job.cache.archives", None),
    ("mapreduce.job.cache.files", None),
    ("mapreduce.job.id", None),
    ("mapreduce.job.name", None),
    (OUTPUT_FORMAT, None),
    ("mapreduce.map.input.file", None),
    ("mapreduce.map.input.length", None),
    ("mapreduce.map.input.start", None),
    ("mapreduce.mapper.regex", None),
    ("mapreduce.mapper.regexmapper..group", None),
    ("mapreduce.output.basename", None),
    (COMPRESS, Some("false")),
    ("mapreduce.output.fileoutputformat.compress.type", Some("RECORD")),
    ("mapreduce.output.fileoutputformat.compress.codec", Some(DEFAULT_CODEC)),
    ("mapreduce.output.lazyoutputformat.outputformat", None),
    ("mapreduce.task.partition", None),
];

/// The names of the classes that the steps of a program's job speak of.
#[derive(Clone, Copy)]
pub struct Classes {
    pub mapper: &'static str,
    pub format: &'static str,
}

pub fn current_name(name: &str) -> &str {
    Key::named(name)
        .map(Key::name)
        .or_else(|| unmodelled::current_name(name))
        .unwrap_or(name.trim())
}

pub fn is_modelled(name: &str) -> bool {
    let name = current_name(name);
    let families =
        ["mapreduce.chain.", "mapreduce.totalorderpartitioner.", "mapreduce.multipleoutputs"];
    MODELLED.iter().any(|(key, _)| *key == name) || families.iter().any(|it| name.starts_with(it))
}

/// What a program reads of a key that nobody has set. Hadoop's other defaults are not modelled.
pub fn default_value(name: &str) -> Result<Option<&'static str>, Message> {
    Ok(match Key::named(name) {
        Some(Key::BlockSize) => Some("134217728"),
        Some(Key::Replication) => Some("3"),
        Some(Key::BufferSize) => Some("4096"),
        Some(Key::Reduces | Key::LinesPerMap) => Some("1"),
        Some(Key::MinSize) => Some("0"),
        Some(Key::SortMb) => Some("100"),
        Some(Key::SortFactor) => Some("10"),
        Some(Key::SpillPercent) => Some("0.80"),
        Some(_) => None,
        None if unmodelled::current_name(name).is_some() && !is_modelled(name) => {
            return Err(message!("program.unknown-default", key = name));
        }
        None => MODELLED.iter().find(|(key, _)| *key == name).and_then(|(_, value)| *value),
    })
}

/// The engine's part of the settings. It refuses those that nothing models.
pub fn configuration(settings: &[(String, String)]) -> Result<Configuration, Message> {
    let is_ours = |name: &str| {
        is_modelled(name) && (name != COMPRESS_MAP_OUTPUT || codec(settings).is_some())
    };
    let conf = settings.iter().filter(|(name, _)| !is_ours(name)).cloned().collect();
    Configuration::new(&Scenario { conf, ..Scenario::default() })
}

/// What compresses the map output, if anything that is modelled does.
fn codec(settings: &[(String, String)]) -> Option<Codec> {
    get(settings, COMPRESS_MAP_OUTPUT).filter(|value| value.eq_ignore_ascii_case("true"))?;
    match get(settings, CODEC)
        .unwrap_or(DEFAULT_CODEC)
        .strip_prefix("org.apache.hadoop.io.compress.")?
    {
        "DefaultCodec" => Some(Codec::Default),
        name => Codec::ALL.into_iter().find(|codec| codec.simple_name() == name),
    }
}

pub fn get<'a>(settings: &'a [(String, String)], key: &str) -> Option<&'a str> {
    let setting = settings.iter().rfind(|(name, _)| name == key);
    setting.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
}

fn simple_name(settings: &[(String, String)], key: &str) -> Option<&'static str> {
    get(settings, key).and_then(|class| class.rsplit(['.', '$']).next()).map(intern)
}

pub fn classes(settings: &[(String, String)]) -> Classes {
    Classes {
        mapper: simple_name(settings, MAPPER).unwrap_or("Mapper"),
        format: simple_name(settings, Key::InputFormat.name()).unwrap_or("TextInputFormat"),
    }
}

/// The engine fills a role itself where the job leaves it to one of Hadoop's plain Writables.
pub fn roles(settings: &[(String, String)]) -> Roles {
    let class = |keys: [&str; 2], default| {
        let Some(name) = keys.iter().find_map(|key| get(settings, key)) else { return default };
        let is_named =
            |class: &Class| name.strip_prefix("org.apache.hadoop.io.") == Some(class.name());
        Class::PLAIN.into_iter().find(is_named).unwrap_or(Class::Other)
    };
    let key_class = class(KEYS, Class::Long);
    let is_plain = |keys: &[&str]| {
        key_class != Class::Other && keys.iter().all(|key| get(settings, key).is_none())
    };
    let comparator =
        |keys: &[&str], own| if is_plain(keys) { Comparator::Natural(key_class) } else { own };
    let value_class = class(VALUES, Class::Text);
    // The engine runs Hadoop's own reducers itself, where they meet nothing of the program's.
    let engine_reducer = |key| {
        let name = get(settings, key).unwrap_or("org.apache.hadoop.mapreduce.Reducer");
        let class = match (name.strip_prefix("org.apache.hadoop.mapreduce.")?, value_class) {
            (_, Class::Other) => return None,
            ("Reducer", _) => ReducerClass::Identity,
            ("lib.reduce.IntSumReducer", Class::Int) => ReducerClass::IntSum,
            ("lib.reduce.LongSumReducer", Class::Long) => ReducerClass::LongSum,
            _ => return None,
        };
        is_plain(&[SORT, GROUPING, COMBINER_GROUPING]).then_some(class)
    };
    let writes_plain_text = get(settings, OUTPUT_FORMAT)
        .is_none_or(|class| class == TEXT_OUTPUT_FORMAT)
        && get(settings, COMPRESS).is_none_or(|compresses| compresses == "false");
    Roles {
        key_class,
        value_class,
        codec: codec(settings),
        partitioner: if is_plain(&[PARTITIONER]) {
            Partitioner::Hash
        } else {
            Partitioner::Program
        },
        sort_comparator: comparator(&[SORT], Comparator::ProgramSort),
        combiner: simple_name(settings, COMBINER)
            .map(|name| engine_reducer(COMBINER).unwrap_or(ReducerClass::Program(name))),
        combiner_grouping_comparator: comparator(
            &[SORT, COMBINER_GROUPING],
            Comparator::ProgramGrouping,
        ),
        grouping_comparator: comparator(&[SORT, GROUPING], Comparator::ProgramGrouping),
        reducer: engine_reducer(REDUCER).filter(|_| writes_plain_text).unwrap_or_else(|| {
            ReducerClass::Program(simple_name(settings, REDUCER).unwrap_or("Reducer"))
        }),
    }
}

//! The native methods of Hadoop's Java text. Those of the class `Engine` need the JVM's state.

mod classes;
mod codecs;
mod conf;
mod files;
mod input;
mod job;
pub mod task;
pub mod text;

use super::bindings::Bindings;
use super::probe;
use crate::java::{Result, Value, Vm};

type Binding = fn(&mut Bindings, &mut Vm, &[Value]) -> Result<Value>;

/// A method's place in this list is its id in the VM.
pub const ENGINE: &[(&str, Binding)] = &[
    ("reach", task::reach),
    ("isProbed", probe::is_probed),
    ("probe", probe::serve),
    ("newInstance", classes::new_instance),
    ("newChunkReader", classes::new_chunk_reader),
    ("overridesRun", classes::overrides_run),
    ("clusterSettings", conf::cluster_settings),
    ("jobSettings", conf::job_settings),
    ("currentName", conf::current_name),
    ("defaultValue", conf::default_value),
    ("noteResource", conf::note_resource),
    ("normalize", files::normalize),
    ("standIn", files::stand_in),
    ("length", files::length),
    ("children", files::children),
    ("mkdirs", files::mkdirs),
    ("rename", files::rename),
    ("delete", files::delete),
    ("blockSize", files::block_size),
    ("replication", files::replication),
    ("open", files::open),
    ("readByte", files::read_byte),
    ("read", files::read),
    ("seek", files::seek),
    ("position", files::position),
    ("remaining", files::remaining),
    ("create", files::create),
    ("writeByte", files::write_byte),
    ("write", files::write),
    ("written", files::written),
    ("close", files::close),
    ("codecName", codecs::codec_name),
    ("compress", codecs::compress),
    ("decodeFile", codecs::decode_file),
    ("decodeBytes", codecs::decode_bytes),
    ("decode", codecs::decode),
    ("getSplits", input::get_splits),
    ("hostNames", input::host_names),
    ("openReader", input::open_reader),
    ("nextRecord", input::next_record),
    ("progress", input::progress),
    ("newLineReader", input::new_line_reader),
    ("readLine", input::read_line),
    ("jobNumber", job::number),
    ("submit", job::submit),
    ("addSplit", job::add_split),
    ("runJob", job::run),
    ("finishJob", job::finish),
    ("counter", task::counter),
    ("nextKeyValue", task::next_round),
    ("current", task::current),
    ("collect", task::write),
    ("nextKey", task::next_round),
    ("nextPair", task::next_pair),
    ("hasNextValue", task::has_next_value),
    ("nextValue", task::next_value),
    ("emit", task::write),
    ("serializeByte", task::serialize_byte),
    ("serializeNumber", task::serialize_number),
    ("serialize", task::serialize),
];

pub fn number_of(method: &str) -> Option<u32> {
    let name = method.strip_prefix("org.apache.hadoop.mapreduce.task.Engine.")?;
    ENGINE.iter().position(|(known, _)| *known == name).map(|number| number as u32)
}

//! The classes that a job names for the shuffle and for reducing.

use super::io::writable::Class;
use super::reduce::reducer::ReducerClass;
use super::shuffle::comparator::Comparator;
use super::shuffle::partitioner::Partitioner;
use crate::hadoop::io::compress::Codec;
use crate::scenario::JobKind;
use crate::scenario::keys::Format;

#[derive(Clone, Copy, Debug)]
pub struct Roles {
    /// Of the map output's keys and values.
    pub key_class: Class,
    pub value_class: Class,
    /// What compresses the map output, which only a program can ask for.
    pub codec: Option<Codec>,
    pub partitioner: Partitioner,
    pub sort_comparator: Comparator,
    pub combiner: Option<ReducerClass>,
    pub combiner_grouping_comparator: Comparator,
    pub grouping_comparator: Comparator,
    pub reducer: ReducerClass,
}

impl Roles {
    /// Of a built-in job, whose combiner is its reducer.
    pub fn of(kind: JobKind, format: Format, combines: bool) -> Self {
        let input_key = match format {
            Format::WholeFile => Class::Null,
            Format::KeyValueText => Class::Text,
            _ => Class::Long,
        };
        let (key_class, value_class, reducer) = match kind {
            JobKind::Identity => (input_key, Class::Text, ReducerClass::Identity),
            JobKind::WordCount => (Class::Text, Class::Int, ReducerClass::IntSum),
            JobKind::LineCount => (Class::Text, Class::Long, ReducerClass::LongSum),
            JobKind::MergeFiles => (Class::Text, Class::Null, ReducerClass::Identity),
            JobKind::InvertedIndex => (Class::Text, Class::Text, ReducerClass::Postings),
        };
        let natural = Comparator::Natural(key_class);
        Self {
            key_class,
            value_class,
            codec: None,
            partitioner: Partitioner::Hash,
            sort_comparator: natural,
            combiner: combines.then_some(reducer),
            combiner_grouping_comparator: natural,
            grouping_comparator: natural,
            reducer,
        }
    }
}

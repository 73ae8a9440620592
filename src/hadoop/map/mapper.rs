//! `Mapper.run`, and the `map()` of each job.

use super::wrapped_mapper::Context;
use crate::hadoop::exception::Halt;
use crate::hadoop::io::text::{self, Text};
use crate::hadoop::io::writable::Writable;
use crate::hadoop::job::Job;
use crate::hadoop::program::MapperMethod;
use crate::hadoop::tracer::{Fact, Tracer};
use crate::scenario::JobKind;

#[derive(Clone)]
pub struct Mapper {
    kind: JobKind,
    /// The class's name, if its methods are in a program's JVM.
    program_class: Option<&'static str>,
    stage: Stage,
    /// LineCountMapper's field.
    lines: i64,
}

/// Where `run` goes on after a pause. A program's methods can pause in their middle.
#[derive(Clone, PartialEq)]
enum Stage {
    Setup,
    Loop,
    Map,
    /// With how the loop has ended.
    Cleanup(Result<(), Halt>),
}

impl Mapper {
    pub fn new(job: &Job) -> Self {
        let program_class = job.classes.map(|classes| classes.mapper);
        Self { kind: job.kind, program_class, stage: Stage::Setup, lines: 0 }
    }

    pub fn class_name(&self) -> &'static str {
        self.program_class.unwrap_or(match self.kind {
            JobKind::Identity => "Mapper",
            JobKind::WordCount => "WordCountMapper",
            JobKind::LineCount => "LineCountMapper",
            JobKind::MergeFiles => "MergeFilesMapper",
            JobKind::InvertedIndex => "InvertedIndexMapper",
        })
    }

    pub fn run(&mut self, context: &mut Context, t: &mut impl Tracer) -> Result<(), Halt> {
        step!(t, "Mapper.run:call", mapper = self.class_name());
        if self.stage == Stage::Setup {
            t.at("Mapper.run:setup");
            if self.overrides(MapperMethod::Setup, t) {
                t.program().call_mapper(MapperMethod::Setup, context)?;
            } else {
                step!(t, "Mapper.setup:call");
                step!(t, "Mapper.setup:return");
            }
            self.stage = Stage::Loop;
        }
        let looped = match &self.stage {
            Stage::Cleanup(looped) => {
                t.at(if looped.is_ok() { "Mapper.run:cleanup" } else { "Mapper.run:finally" });
                looped.clone()
            }
            _ => {
                let looped = self.map_each_record(context, t);
                match &looped {
                    Ok(()) => t.at("Mapper.run:cleanup"),
                    Err(Halt::Thrown(exception)) => {
                        t.catch(exception, "Mapper.run");
                        step!(t, "Mapper.run:finally", exception = exception.simple_name());
                    }
                    Err(_) => return looped,
                }
                self.stage = Stage::Cleanup(looped.clone());
                looped
            }
        };
        self.cleanup(context, looped.is_err(), t)?;
        looped?;
        step!(t, "Mapper.run:return", records = context.map_context.records());
        Ok(())
    }

    fn overrides(&self, method: MapperMethod, t: &mut impl Tracer) -> bool {
        self.program_class.is_some() && t.program().overrides(method)
    }

    fn map_each_record(&mut self, context: &mut Context, t: &mut impl Tracer) -> Result<(), Halt> {
        if self.stage == Stage::Map {
            t.at("Mapper.run:map");
            self.map_in_jvm(context, t)?;
        }
        while !t.pauses() {
            step!(t, "Mapper.run:while", records = context.map_context.records());
            if !context.next_key_value(t)? {
                step!(t, "Mapper.run:exhausted", records = context.map_context.records());
                return Ok(());
            }
            step!(t, "Mapper.run:map");
            if context.map_context.has_engine_reader() {
                let key = context.get_current_key(t);
                let value = context.get_current_value(t);
                t.note(Fact::Record { key, value: value.as_bytes() });
                if self.program_class.is_none() {
                    self.map(key, value, context, t)?;
                    continue;
                }
                if !t.program().overrides(MapperMethod::Map) {
                    let number = context.map_context.records() - 1;
                    step!(
                        t,
                        "Mapper.map:call",
                        key = key,
                        value = value.as_bytes(),
                        number = number
                    );
                    t.at("Mapper.map:write");
                    self.map_in_jvm(context, t)?;
                    step!(t, "Mapper.map:return");
                    continue;
                }
            }
            self.map_in_jvm(context, t)?;
        }
        Err(Halt::Paused)
    }

    #[inline]
    fn map_in_jvm(&mut self, context: &mut Context, t: &mut impl Tracer) -> Result<(), Halt> {
        let ran = t.program().call_mapper(MapperMethod::Map, context);
        self.stage = if matches!(ran, Err(Halt::Paused)) { Stage::Map } else { Stage::Loop };
        ran
    }

    #[inline]
    fn map(
        &mut self,
        key: Writable,
        value: &Text,
        context: &Context,
        t: &mut impl Tracer,
    ) -> Result<(), Halt> {
        let value = value.as_bytes();
        macro_rules! enter {
            ($site:literal) => {
                step!(
                    t,
                    $site,
                    key = key,
                    keyClass = key.class_name(),
                    value = value,
                    length = value.len(),
                    number = context.map_context.records() - 1,
                )
            };
        }
        match self.kind {
            JobKind::Identity => {
                enter!("Mapper.map:call");
                t.at("Mapper.map:write");
                context.write(key, Writable::Text(value), t)?;
                step!(t, "Mapper.map:return");
            }
            JobKind::LineCount => {
                enter!("LineCountMapper.map:call");
                self.lines += 1;
                step!(t, "LineCountMapper.map:return", lines = self.lines);
            }
            JobKind::MergeFiles => {
                enter!("MergeFilesMapper.map:call");
                t.at("MergeFilesMapper.map:write");
                context.write(Writable::Text(value), Writable::Null, t)?;
                step!(t, "MergeFilesMapper.map:return", sorts = context.map_context.sorts());
            }
            JobKind::WordCount => {
                enter!("WordCountMapper.map:call");
                word_count(value, context, t)?;
            }
            JobKind::InvertedIndex => {
                enter!("InvertedIndexMapper.map:call");
                inverted_index(value, context, t)?;
            }
        }
        Ok(())
    }

    fn cleanup(
        &self,
        context: &mut Context,
        has_failed: bool,
        t: &mut impl Tracer,
    ) -> Result<(), Halt> {
        if self.overrides(MapperMethod::Cleanup, t) {
            t.program().call_mapper(MapperMethod::Cleanup, context)?;
        } else if self.kind == JobKind::LineCount {
            step!(t, "LineCountMapper.cleanup:call", lines = self.lines, failed = has_failed);
            t.at("LineCountMapper.cleanup:write");
            context.write(Writable::Text(b"lines"), Writable::Long(self.lines), t)?;
            step!(
                t,
                "LineCountMapper.cleanup:return",
                sorts = context.map_context.sorts(),
                failed = has_failed
            );
        } else {
            step!(t, "Mapper.cleanup:call", failed = has_failed);
            step!(t, "Mapper.cleanup:return");
        }
        Ok(())
    }
}

fn word_count(value: &[u8], context: &Context, t: &mut impl Tracer) -> Result<(), Halt> {
    let line = text::to_string(value);
    step!(
        t,
        "WordCountMapper.map:toString",
        line = line.as_bytes(),
        damaged = line.as_bytes() != value
    );
    let words = write_words(&line, Writable::Int(1), "WordCountMapper.map:write", context, t)?;
    step!(t, "WordCountMapper.map:return", words = words, sorts = context.map_context.sorts());
    Ok(())
}

fn inverted_index(value: &[u8], context: &Context, t: &mut impl Tracer) -> Result<(), Halt> {
    t.at("InvertedIndexMapper.map:split");
    let split = context.get_input_split(t);
    if split.combined {
        let package = "class org.apache.hadoop.mapreduce.lib.input";
        let complaint = format!("{package}.CombineFileSplit cannot be cast to {package}.FileSplit");
        return Err(Halt::thrown(
            "java.lang.ClassCastException",
            complaint,
            message!("exception.cast"),
        ));
    }
    let file = context.map_context.job.fs.entries[split.chunks[0].file].name();
    step!(t, "InvertedIndexMapper.map:file", file = file);
    let line = text::to_string(value);
    step!(
        t,
        "InvertedIndexMapper.map:toString",
        line = line.as_bytes(),
        damaged = line.as_bytes() != value
    );
    let words = write_words(
        &line,
        Writable::Text(file.as_bytes()),
        "InvertedIndexMapper.map:write",
        context,
        t,
    )?;
    step!(t, "InvertedIndexMapper.map:return", words = words, sorts = context.map_context.sorts());
    Ok(())
}

/// `StringTokenizer` cuts at just the five characters that Rust calls ASCII whitespace.
fn write_words(
    line: &str,
    value: Writable,
    site: &'static str,
    context: &Context,
    t: &mut impl Tracer,
) -> Result<u64, Halt> {
    let mut words = 0;
    t.begin_loop();
    for word in line.split_ascii_whitespace() {
        t.next_turn();
        t.at(site);
        context.write(Writable::Text(word.as_bytes()), value, t)?;
        words += 1;
    }
    t.end_loop();
    Ok(words)
}

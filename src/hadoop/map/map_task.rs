//! `MapTask.runNewMapper`: builds the chain of objects, runs the mapper, and closes them.

use super::map_context_impl::MapContextImpl;
use super::mapper::Mapper;
use super::new_tracking_record_reader::NewTrackingRecordReader;
use super::output_collector::OutputCollector;
use super::wrapped_mapper::{self, Context};
use crate::hadoop::counters::{Counters, TaskReporter};
use crate::hadoop::exception::Halt;
use crate::hadoop::input::split::InputSplit;
use crate::hadoop::job::Job;
use crate::hadoop::output::text_output_format::PartFile;
use crate::hadoop::program::MapperMethod;
use crate::hadoop::shuffle::Shuffle;
use crate::hadoop::tracer::{Fact, Tracer};
use crate::scenario::keys::Format;
use std::rc::Rc;

/// Where a map task's pairs end up. A replay of the task shares it, and finds them there already.
#[derive(Clone)]
pub enum MapOutput {
    Sorted(Rc<Shuffle>),
    Direct(Rc<PartFile>),
}

#[derive(Clone)]
pub struct MapTask {
    job: Rc<Job>,
    number: usize,
    split: InputSplit,
    output: MapOutput,
    /// None until the chain is built.
    running: Option<Box<(Mapper, Context)>>,
}

impl MapTask {
    pub fn new(job: Rc<Job>, number: usize, split: InputSplit, output: MapOutput) -> Self {
        Self { job, number, split, output, running: None }
    }

    pub fn run_new_mapper(&mut self, t: &mut impl Tracer) -> Result<(), Halt> {
        step!(
            t,
            "MapTask.runNewMapper:call",
            task = self.number,
            split = self.split.number,
            length = self.split.get_length()
        );
        let is_new = self.running.is_none();
        let running = match self.running.take() {
            Some(running) => running,
            None => self.wire(t)?,
        };
        let (mapper, context) = &mut **self.running.insert(running);
        let mut ran = Ok(());
        if is_new {
            step!(t, "MapTask.runNewMapper:initialize");
            ran = context.map_context.initialize(t);
        }
        if ran.is_ok() {
            step!(t, "MapTask.runNewMapper:run");
            ran = match self.job.is_program() && t.program().overrides(MapperMethod::Run) {
                true => t.program().call_mapper(MapperMethod::Run, context),
                false => mapper.run(context, t),
            };
        }
        if ran.is_ok() {
            step!(t, "MapTask.runNewMapper:closeInput");
            ran = context.map_context.close_input(t);
        }
        match &ran {
            Ok(()) => {
                step!(t, "MapTask.runNewMapper:closeOutput", sorts = context.map_context.sorts());
                let closed = context.map_context.close_output(false, t);
                // Closing it a second time runs a program's combiner or record writer again.
                if let Err(Halt::Thrown(exception)) = &closed
                    && self.job.is_program()
                {
                    t.catch(exception, "MapTask.runNewMapper");
                    step!(t, "MapTask.runNewMapper:finallyOutput");
                    close_quietly(context.map_context.close_output(true, t), t)?;
                }
                closed?;
                if self.job.is_program() {
                    t.program().commit()?;
                }
                step!(
                    t,
                    "MapTask.runNewMapper:return",
                    task = self.number,
                    records = context.map_context.records()
                );
            }
            Err(Halt::Thrown(exception)) => {
                t.catch(exception, "MapTask.runNewMapper");
                step!(t, "MapTask.runNewMapper:finallyInput", exception = exception.simple_name());
                close_quietly(context.map_context.close_input(t), t)?;
                step!(t, "MapTask.runNewMapper:finallyOutput");
                close_quietly(context.map_context.close_output(true, t), t)?;
            }
            Err(_) => {}
        }
        ran
    }

    fn wire(&self, t: &mut impl Tracer) -> Result<Box<(Mapper, Context)>, Halt> {
        let (job, split) = (&self.job, &self.split);
        let mapper = Mapper::new(job);
        let class = mapper.class_name();
        if job.is_program() {
            t.at("MapTask.runNewMapper:mapper");
            t.program().begin_map(self.number)?;
        }
        t.note(Fact::Built(class));
        step!(t, "MapTask.runNewMapper:mapper", mapper = class);
        t.at("MapTask.runNewMapper:format");
        let format = job.get_input_format_class(t)?;
        // A program's task uses the engine's own reader where that is the whole of its format.
        let is_plain =
            |format: &Format| matches!(format, Format::Text | Format::NLine | Format::KeyValueText);
        let format = format.or(job.format().ok().filter(is_plain));
        if job.is_program() {
            t.program().new_input_format()?;
            t.program().new_map_context(format)?;
        }
        t.note(Fact::Built(job.format_name(format)));
        step!(t, "MapTask.runNewMapper:format", format = job.format_name(format));
        if let Some(stored) = &split.stored {
            t.at("MapTask.runNewMapper:split");
            t.program().read_split(stored)?;
        }
        t.note(Fact::Built(split.class_name()));
        step!(
            t,
            "MapTask.runNewMapper:split",
            class = split.class_name(),
            chunks = split.chunks.len(),
            path = split.chunks.first().map_or("", |chunk| &job.fs.entries[chunk.file].path),
            start = split.chunks.first().map_or(0, |chunk| chunk.start),
            length = split.get_length(),
            hosts = split.hosts,
            hasHosts = split.hosts.0 != 0,
        );
        t.at("MapTask.runNewMapper:input");
        let reader = NewTrackingRecordReader::new(job, format, split, t)?;
        let reduces = job.reduces()?;
        step!(t, "MapTask.runNewMapper:reduces", reduces = reduces);
        let reporter = TaskReporter::default();
        let output = match &self.output {
            MapOutput::Direct(part) => {
                t.at("MapTask.runNewMapper:direct");
                OutputCollector::direct(job, part.clone(), &reporter, t)?
            }
            MapOutput::Sorted(shuffle) => {
                t.at("MapTask.runNewMapper:sorting");
                OutputCollector::sorting(job.clone(), shuffle.clone(), self.number, t)?
            }
        };
        t.at("MapTask.runNewMapper:context");
        let map_context =
            MapContextImpl::new(job.clone(), reader, output, reporter, split.clone(), t);
        t.at("MapTask.runNewMapper:wrap");
        Ok(Box::new((mapper, wrapped_mapper::get_map_context(map_context, t))))
    }

    pub fn counters(&self) -> Counters {
        self.running
            .as_ref()
            .map_or_else(Counters::default, |running| running.1.map_context.reporter.counters())
    }

    /// Tells a tracer that joins between two records what it has missed.
    pub fn recap(&self, t: &mut impl Tracer) {
        if let Some(running) = &self.running {
            running.1.map_context.draw(t);
        }
    }

    pub fn progress(&self) -> f32 {
        self.running.as_ref().map_or(0.0, |running| running.1.map_context.reader.get_progress())
    }

    /// Heap bytes that a clone keeps.
    pub fn weight(&self) -> usize {
        let chain =
            |running: &(Mapper, Context)| size_of_val(running) + running.1.map_context.weight();
        self.running.as_deref().map_or(0, chain)
    }
}

/// `closeQuietly` swallows a second exception.
fn close_quietly(closed: Result<(), Halt>, t: &mut impl Tracer) -> Result<(), Halt> {
    if let Err(Halt::Thrown(second)) = &closed {
        t.catch(second, "MapTask.runNewMapper");
        return Ok(());
    }
    closed
}

//! One JVM: the driver's or a task's. A clone is a checkpoint.

use super::key_order::KeyOrder;
use super::launch::{self, Compiled, Launch};
use super::mapper::JavaMapper;
use super::namespace::{Namespace, Snapshot, Version};
use super::settings::Settings;
use super::steps::Frames;
use super::{Submission, bridge::Bridge};
use crate::hadoop::exception::{Halt, JavaException};
use crate::hadoop::input::split::Splits;
use crate::hadoop::io::writable::Serialized;
use crate::hadoop::job::Job;
use crate::hadoop::shuffle::lineage::MOST_PAIRS;
use crate::hadoop::tracer::Tracer;
use crate::i18n::Message;
use crate::java::{Location, MethodId, Program, Ref, Stop, Vm};
use crate::scenario::limits;
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone)]
pub struct Jvm {
    pub vm: Vm,
    pub state: State,
}

/// What the engine keeps beside a JVM's heap.
#[derive(Clone)]
pub struct State {
    pub launch: Rc<Launch>,
    pub compiled: Rc<Compiled>,
    pub files: Namespace,
    /// Of `files`, until they change.
    pub snapshot: Option<Rc<Snapshot>>,
    pub printed: Vec<u8>,
    /// The file system's statistics.
    pub bytes_read: u64,
    pub bytes_written: u64,
    /// What earlier JVMs had written and printed when this one started.
    pub used_before: (u64, u64),
    /// The arguments of the native method on whose behalf the engine is calling back.
    pub subject: [Ref; 2],
    /// The exceptions that are passing through the engine's frames.
    pub thrown: Vec<Ref>,
    /// The last exception that the engine has thrown into Java, for its explanation.
    pub explained: Option<Box<JavaException>>,
    /// Why the VM was stopped with [`Stop::Host`].
    pub refusal: Option<Message>,
    pub is_abandoned: bool,
    /// Where the program's code was when the last leg ended.
    pub last_seen: Option<Location>,
    pub frames: Frames,
    /// Whether the Java that Rust has called is of a kind that can be taken up after a pause.
    pub can_pause: bool,
    pub pause: Option<Pause>,
    pub task: TaskState,
    pub driver: DriverState,
}

/// Where a VM is suspended.
#[derive(Clone, Copy, PartialEq)]
pub enum Pause {
    /// In the native method that begins a round, whose argument this is.
    Round(Ref),
    /// At a turn of one of the program's loops.
    Leg,
    /// The driver waits for a job, or is about to submit a further one.
    Job,
}

#[derive(Clone, Default)]
pub struct TaskState {
    pub job: Option<(Rc<Job>, Rc<JobFiles>)>,
    /// Whether the task's loop has been told that its input has ended.
    pub is_exhausted: bool,
    /// Whether the job's pairs were being followed one by one when the task began.
    pub is_traced: bool,
    pub writes: u64,
    pub counts_output: bool,
    pub mapper: Option<JavaMapper>,
    /// The stream's payload and the separator, if the record writer is plain `TextOutputFormat`'s.
    pub plain_writer: Option<[Ref; 2]>,
    /// The line that is being written, kept for its room.
    pub line: Vec<u8>,
    /// Made at the first comparison of a sort, if the keys allow it.
    pub key_order: Option<Option<Rc<KeyOrder>>>,
    pub serialized: Serialized,
    /// Copies of the key and the value that are being written, kept for their room.
    pub scratch: [Vec<u8>; 2],
    /// Whether the engine is calling the task's reader, so that what is read gets drawn.
    pub draws_reader: bool,
    /// The payload of the line reader that it has opened last.
    pub drawn_reader: Option<Ref>,
    /// The payloads of the streams that are open on a file of the job, with the file's number.
    pub streams: FxHashMap<Ref, usize>,
    /// Whether a `LineReader` is filling its buffer, and the file and offset at which it has stopped.
    pub is_buffering: bool,
    pub buffered_to: Option<(usize, u64)>,
    pub records_from_nothing: u64,
    /// The current record's key, until its value has been fetched.
    pub unnoted_record: Option<super::objects::Shown>,
}

/// What a job's tasks get from its submission.
pub struct JobFiles {
    pub settings: Settings,
    pub snapshot: Rc<Snapshot>,
}

#[derive(Clone, Default)]
pub struct DriverState {
    pub jobs: usize,
    /// Whether the input format of the job that it submits is one of Hadoop's line formats itself.
    pub has_plain_format: bool,
    /// Whether it has run a job, and has not begun to submit the next.
    pub is_after_job: bool,
    /// While a job is being submitted: its splits so far, and the files that they name.
    pub cutting: Option<(Splits, Rc<Snapshot>)>,
    pub submission: Option<Submission>,
    /// The last job's counters, three strings for each.
    pub counters: Vec<String>,
}

macro_rules! callbacks {
    ($($callback:ident $name:literal),* $(,)?) => {
        /// The methods of the Java class `Tasks`.
        #[derive(Clone, Copy)]
        pub enum Callback { $($callback),* }

        impl Callback {
            pub const ALL: &[Self] = &[$(Self::$callback),*];

            fn name(self) -> &'static str {
                match self { $(Self::$callback => $name),* }
            }
        }
    };
}

callbacks! {
    Start "start", Begin "begin", Commit "commit", OwnCounters "ownCounters",
    NewMapper "newMapper", NewInputFormat "newInputFormat", ReadSplit "readSplit",
    CreateReader "createReader", InitializeReader "initializeReader", NextKeyValue "nextKeyValue",
    GetProgress "getProgress", CloseReader "closeReader", NewMapContext "newMapContext", Map "map",
    PlainWriter "plainWriter",
    NewSortComparator "newSortComparator", NewPartitioner "newPartitioner",
    GetPartition "getPartition", CheckCollected "checkCollected", CheckCombined "checkCombined",
    RejectPartition "rejectPartition", Serialize "serialize", Deserialize "deserialize",
    NewItem "newItem", SortComparator "sortComparator", Sort "sort", Group "group", NewCombinerGrouping "newCombinerGrouping",
    NewGrouping "newGrouping", NewCombiner "newCombiner", NewReducer "newReducer",
    KeepSpillException "keepSpillException", ThrowSpillException "throwSpillException",
    RunReducer "runReducer", OpenWriter "openWriter", Write "write", CloseWriter "closeWriter",
}

impl Callback {
    pub fn method(self, program: &Program) -> MethodId {
        let tasks = program.class("org.apache.hadoop.mapreduce.task.Tasks");
        tasks.and_then(|tasks| program.method(tasks, self.name())).expect("engine.java has it")
    }
}

impl Jvm {
    pub fn new(launch: &Rc<Launch>, compiled: &Rc<Compiled>, version: Version) -> Self {
        let mut vm = Vm::new(compiled.program.clone());
        // Two tasks must not draw the same "random" numbers.
        vm.set_seed(version.into());
        let state = State {
            launch: launch.clone(),
            compiled: compiled.clone(),
            files: Namespace::at(&launch.history, version),
            snapshot: None,
            printed: Vec::new(),
            bytes_read: 0,
            bytes_written: 0,
            used_before: (0, 0),
            subject: [Ref::NULL; 2],
            thrown: Vec::new(),
            explained: None,
            refusal: None,
            is_abandoned: false,
            last_seen: None,
            frames: Frames::default(),
            can_pause: false,
            pause: None,
            task: TaskState::default(),
            driver: DriverState::default(),
        };
        state.refuel(&mut vm);
        Self { vm, state }
    }

    pub fn bridge<'a>(&'a mut self, t: &'a mut dyn Tracer) -> Bridge<'a> {
        self.vm.set_tracing(t.draws() || t.probe().is_some_and(|it| it.plan().follows_lines()));
        Bridge::new(&mut self.vm, &mut self.state, t)
    }

    /// The bytes that a clone keeps, besides those that it shares with an earlier one.
    pub fn weight(&self, earlier: Option<&Self>) -> usize {
        let heap = earlier.map_or_else(|| self.vm.weight(), |it| self.vm.weight_beside(&it.vm));
        heap + self.state.printed.len()
    }

    /// Hands in what this JVM has written and printed so far. Only its first run may do so.
    pub fn hand_in(&mut self, stdout: &mut Vec<u8>) -> Version {
        let State { launch, printed, bytes_written, .. } = &mut self.state;
        launch.written.set(launch.written.get() + std::mem::take(bytes_written));
        launch.printed.set(launch.printed.get() + printed.len() as u64);
        stdout.append(printed);
        self.state.files.commit()
    }
}

impl State {
    pub fn snapshot(&mut self) -> Rc<Snapshot> {
        let take = || self.files.snapshot(&self.launch.input).into();
        self.snapshot.get_or_insert_with(take).clone()
    }

    /// The program has made progress, so it is not endless so far.
    #[inline]
    pub fn refuel(&self, vm: &mut Vm) {
        vm.set_fuel(Vm::FUEL * self.launch.patience.get());
    }

    /// Reading is progress, unless the program has read all its files many times over.
    #[inline]
    pub fn count_read(&mut self, vm: &mut Vm, bytes: u64) {
        self.bytes_read += bytes;
        if bytes > 0 && self.bytes_read / 8 <= self.launch.input_bytes + self.used_before.0 {
            self.refuel(vm);
        }
    }

    #[inline]
    pub fn count_written(&mut self, vm: &Vm, bytes: usize) -> crate::java::Result<()> {
        self.bytes_written += bytes as u64;
        if self.used_before.0 + self.bytes_written > limits::WRITTEN_BYTES {
            let mib = limits::WRITTEN_BYTES / limits::MIB;
            return Err(vm.refuse(message!("program.written-too-much", mib = mib)));
        }
        Ok(())
    }

    /// Whether the pairs that are written may still be few enough to be drawn one by one.
    pub fn shows_pairs(&self) -> bool {
        self.task.is_traced && self.task.writes <= MOST_PAIRS as u64
    }

    pub fn change_files(&mut self) -> &mut Namespace {
        self.snapshot = None;
        &mut self.files
    }

    /// How the engine sees a stop of the VM.
    #[cold]
    pub fn halt(&mut self, vm: &mut Vm, stop: Stop) -> Halt {
        let placed = |refusal: Message| match vm.location().or(self.last_seen.clone()) {
            Some(at) => refusal.with(Message::SOURCE_LINE, at.to_string()),
            None => refusal,
        };
        match stop {
            Stop::Throw(thrown) => Halt::Thrown(self.exception(vm, thrown).into()),
            Stop::Suspend => Halt::Paused,
            Stop::Refused(diagnostic) => launch::refusal(*diagnostic).into(),
            Stop::OutOfFuel => placed(message!("program.endless")).into(),
            Stop::Exit(_) => placed(message!("program.exit-in-task")).into(),
            Stop::Host if self.is_abandoned => Halt::Abandoned,
            Stop::Host => self.refusal.take().unwrap_or(message!("program.endless")).into(),
        }
    }

    fn exception(&mut self, vm: &mut Vm, thrown: Ref) -> JavaException {
        vm.pin(thrown);
        self.thrown.push(thrown);
        let root = vm.exception(vm.root_cause(thrown));
        let (message, at) = (root.message.unwrap_or_default(), root.at.map(|at| at.to_string()));
        let explained = self.explained.as_ref();
        let explained = explained.filter(|it| it.class == root.class && it.message == message);
        let cause = explained.map(|it| it.cause.clone()).unwrap_or_else(|| {
            let place = at.clone().unwrap_or_default();
            message!("program.exception", class = &root.class, own = at.is_some(), at = place)
        });
        let object = Some(self.thrown.len() as u32 - 1);
        JavaException { class: root.class.into(), message, cause, at, object }
    }

    /// How the VM sees a halt of the engine.
    #[cold]
    pub fn stop(&mut self, vm: &mut Vm, halt: Halt) -> Stop {
        match halt {
            Halt::Paused => Stop::Suspend,
            Halt::Abandoned => {
                self.is_abandoned = true;
                Stop::Host
            }
            Halt::Refused(refusal) if refusal.get(Message::SOURCE_LINE).is_none() => {
                vm.refuse(*refusal)
            }
            Halt::Refused(refusal) => {
                self.refusal = Some(*refusal);
                Stop::Host
            }
            Halt::Thrown(exception) => match exception.object {
                Some(number) => {
                    let thrown = self.thrown[number as usize];
                    self.thrown.drain(number as usize..).for_each(|passed| vm.unpin(passed));
                    Stop::Throw(thrown)
                }
                None => {
                    let stop = vm.throw(&exception.class, &exception.message);
                    self.explained = Some(exception);
                    stop
                }
            },
        }
    }
}

//! What all the JVMs of one program share: its classes, its cluster and its notices.

use super::HADOOP;
use super::jvm::Callback;
use super::namespace::{self, History, Snapshot};
use super::objects::PlainClasses;
use super::settings::{self, Settings};
use super::steps::intern;
use crate::hadoop::exception::{COMPILE_ERROR, JavaException};
use crate::hadoop::fs::file_system::{Attachments, FileSystem};
use crate::hadoop::job::Job;
use crate::hadoop::tracer::OwnLine;
use crate::i18n::Message;
use crate::java::{ClassId, Diagnostic, DiagnosticKind, MethodId, Program, Source};
use crate::scenario::keys::{Key, unmodelled};
use crate::scenario::{ProgramSources, Scenario};
use rustc_hash::FxHashSet;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

const MOST_NOTICES: usize = 50;

pub struct Launch {
    pub(super) compiled: Result<Rc<Compiled>, CompileError>,
    /// How many times the usual while code may run before it is stopped as perhaps endless.
    pub patience: Cell<i64>,
    pub args: Vec<String>,
    /// Every `new Configuration()` starts with these.
    pub(super) cluster_settings: Settings,
    pub input: Rc<FileSystem>,
    pub(super) input_bytes: u64,
    pub(super) history: Rc<History>,
    pub(super) sort_buffer: Option<u32>,
    /// What the first runs of the JVMs that have ended have written and printed, for the limits.
    pub(super) written: Cell<u64>,
    pub(super) printed: Cell<u64>,
    pub(super) keys_read: RefCell<FxHashSet<String>>,
    /// The keys that the scenario or the driver has set.
    keys_set: RefCell<Vec<String>>,
    notices: RefCell<Vec<Message>>,
}

/// What javac says, and where.
type CompileError = (JavaException, Option<OwnLine>);

pub(super) struct Compiled {
    pub program: Rc<Program>,
    pub main: ClassId,
    pub sources: Vec<&'static str>,
    pub plain: PlainClasses,
    /// In the order of [`Callback::ALL`].
    pub callbacks: Vec<MethodId>,
}

impl Launch {
    /// The job that stands for a program until that has submitted one.
    pub fn job(scenario: &Scenario, attached: Attachments) -> Result<Job, Message> {
        let sources = scenario.program.clone().unwrap_or_default();
        let conf = settings::configuration(&scenario.conf)?;
        let input = Rc::new(FileSystem::new(scenario, &conf, attached)?);
        let home = ("fs.defaultFS".to_owned(), "hdfs://namenode:8020".to_owned());
        let renamed = |(name, value): &(String, String)| {
            (settings::current_name(name).to_owned(), value.clone())
        };
        // The cluster's settings come from an XML file, which loses the empty ones.
        let given = scenario.conf.iter().filter(|(_, value)| !value.is_empty()).map(renamed);
        let launch = Self {
            compiled: compile(&sources)?,
            patience: Cell::new(1),
            args: sources.args.unwrap_or_else(|| vec!["/in".into(), "/out".into()]),
            cluster_settings: [home].into_iter().chain(given).collect(),
            history: namespace::history_of(&input).into(),
            input: input.clone(),
            input_bytes: input.entries.iter().fold(0, |sum, file| file.length.saturating_add(sum)),
            sort_buffer: scenario.sort_buffer,
            written: Cell::new(0),
            printed: Cell::new(0),
            keys_read: RefCell::default(),
            keys_set: RefCell::default(),
            notices: RefCell::default(),
        };
        launch.note_keys(&scenario.conf);
        let mut job = Job::of(scenario, conf, input);
        job.launch = Some(launch.into());
        Ok(job)
    }

    /// The name of the class whose `main()` runs.
    pub fn main_class(&self) -> Result<&str, &JavaException> {
        let compiled = self.compiled.as_ref().map_err(|(error, _)| error)?;
        Ok(compiled.program.class_name(compiled.main))
    }

    /// The same program from its start, on these files, without compiling it again.
    pub fn again(&self, input: Rc<FileSystem>) -> Result<Job, Message> {
        let conf = settings::configuration(&self.cluster_settings)?;
        let launch = Self {
            compiled: self.compiled.clone(),
            patience: self.patience.clone(),
            args: self.args.clone(),
            cluster_settings: self.cluster_settings.clone(),
            history: namespace::history_of(&input).into(),
            input: input.clone(),
            written: Cell::new(0),
            printed: Cell::new(0),
            keys_read: RefCell::default(),
            keys_set: RefCell::default(),
            notices: RefCell::default(),
            ..*self
        };
        let mut job = Job::of(&Scenario::default(), conf, input);
        job.launch = Some(launch.into());
        Ok(job)
    }

    /// None if it does not compile.
    pub fn program(&self) -> Option<&Rc<Program>> {
        self.compiled.as_ref().ok().map(|compiled| &compiled.program)
    }

    pub fn compile_error(&self) -> Option<&JavaException> {
        self.main_class().err()
    }

    /// The engine's view of a job with these settings.
    pub(super) fn job_with(
        self: &Rc<Self>,
        settings: &[(String, String)],
        files: &Snapshot,
    ) -> Result<Job, Message> {
        let conf = settings::configuration(settings)?;
        let mut job = Job::of(&Scenario::default(), conf, files.fs.clone());
        (job.launch, job.sort_buffer) = (Some(self.clone()), self.sort_buffer);
        (job.roles, job.classes) = (settings::roles(settings), Some(settings::classes(settings)));
        Ok(job)
    }

    pub(super) fn note(&self, notice: Message) {
        let mut notices = self.notices.borrow_mut();
        if notices.len() < MOST_NOTICES && !notices.contains(&notice) {
            notices.push(notice);
        }
    }

    pub(super) fn note_keys(&self, settings: &[(String, String)]) {
        let mut keys = self.keys_set.borrow_mut();
        for (name, _) in settings {
            let is_modelled = Key::named(name).is_some() || settings::is_modelled(name);
            if !is_modelled && keys.len() < 10 * MOST_NOTICES && !keys.contains(name) {
                keys.push(name.clone());
            }
        }
    }

    /// That nobody reads a key is known only once the program has succeeded.
    pub fn notices(&self, has_succeeded: bool) -> Vec<Message> {
        let (set, read) = (self.keys_set.borrow(), self.keys_read.borrow());
        let is_unread =
            |name: &&String| has_succeeded && !read.contains(settings::current_name(name));
        let unread = set.iter().filter(is_unread).map(|name| unmodelled::notice(name));
        self.notices.borrow().iter().cloned().chain(unread).take(MOST_NOTICES).collect()
    }
}

/// A refusal, with the program's line if it has one.
pub(super) fn refusal(diagnostic: Diagnostic) -> Message {
    match diagnostic.at {
        Some(at) => diagnostic.message.with(Message::SOURCE_LINE, at.to_string()),
        None => diagnostic.message,
    }
}

/// The inner error is javac's.
fn compile(program: &ProgramSources) -> Result<Result<Rc<Compiled>, CompileError>, Message> {
    let source = |file: &crate::scenario::SourceFile| Source {
        path: file.path.clone(),
        text: file.text.clone(),
    };
    let sources: Vec<Source> = program.sources.iter().map(source).collect();
    let compiled = match Program::compile(&sources, &[&HADOOP]) {
        Ok(compiled) => compiled,
        Err(diagnostic) if diagnostic.kind == DiagnosticKind::Refusal => {
            return Err(refusal(diagnostic));
        }
        Err(diagnostic) => {
            let at = diagnostic.at.as_ref().map(|at| OwnLine {
                source: at.source,
                file: intern(&at.file),
                line: at.line,
                call: None,
            });
            let error = JavaException {
                class: COMPILE_ERROR.into(),
                message: crate::i18n::Lang::of_tag("en").text(&diagnostic.message),
                at: diagnostic.at.as_ref().map(ToString::to_string),
                cause: refusal(diagnostic),
                object: None,
            };
            return Ok(Err((error, at)));
        }
    };
    let file_name = |source: &Source| source.path.rsplit(['/', '\\']).next().map(intern);
    Ok(Ok(Rc::new(Compiled {
        main: main_class(&compiled, program.main.as_deref())?,
        sources: sources.iter().filter_map(file_name).collect(),
        plain: PlainClasses::of(&compiled),
        callbacks: Callback::ALL.iter().map(|callback| callback.method(&compiled)).collect(),
        program: compiled,
    })))
}

fn main_class(program: &Program, wanted: Option<&str>) -> Result<ClassId, Message> {
    let all = program.main_classes();
    let fits = |&&class: &&ClassId| {
        let names = [program.class_name(class), program.simple_name(class)];
        wanted.is_none_or(|wanted| names.contains(&wanted))
    };
    if let [&only] = all.iter().filter(fits).collect::<Vec<_>>()[..] {
        return Ok(only);
    }
    let names: Vec<&str> = all.iter().map(|&class| program.class_name(class)).collect();
    Err(message!("program.which-main", count = names.len(), known = names.join(", ")))
}

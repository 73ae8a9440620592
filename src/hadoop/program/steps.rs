//! Makes steps of what a program's own methods do. A line becomes a step once it has run, so that
//! the step can tell what the line has changed.

use super::values::{self, Typed};
use crate::hadoop::tracer::{Event, OwnLine, Tracer};
use crate::i18n::{Excerpt, Message, glyphs};
use crate::java::{self, MethodId, OwnCall, Ref, Value, Vm};
use rustc_hash::FxHashSet;
use std::cell::RefCell;

/// In a deep recursion, only so many calls are compared across legs, or shown as an exception leaves.
const NEAREST_CALLS: usize = 20;

thread_local! {
    static NAMES: RefCell<FxHashSet<&'static str>> = RefCell::default();
}

/// Sites and class names live as long as the process. Each distinct one is stored once.
pub fn intern(name: &str) -> &'static str {
    NAMES.with_borrow_mut(|names| {
        names.get(name).copied().unwrap_or_else(|| {
            let kept = &*name.to_owned().leak();
            names.insert(kept);
            kept
        })
    })
}

/// The open Java frames that stand in the call chain.
#[derive(Clone, Default)]
pub struct Frames {
    /// Each open `Mapper.run` or `Reducer.run` of the library: the VM's frames below it, and its site.
    pub runs: Vec<(usize, &'static str)>,
    /// The program's own. They are followed only while steps are drawn.
    calls: Vec<Call>,
    /// The exception that is on its way out, and how many calls it has come to.
    throwing: Option<(Ref, usize)>,
}

#[derive(Clone)]
struct Call {
    /// The latest statement that it has begun.
    at: OwnCall,
    /// None between a line's step and the next line.
    line: Option<RunningLine>,
    /// Its variables when the line or the leg began. None while nobody watches.
    before: Option<Snapshot>,
}

#[derive(Clone, Default)]
struct RunningLine {
    has_turned: bool,
    /// What its last condition has given, and whether that was a loop's.
    condition: Option<(bool, bool)>,
    printed: Option<Excerpt>,
}

impl RunningLine {
    fn end_statement(&mut self, vm: &Vm, at: OwnCall) {
        let holds = at.statement.and_then(|statement| vm.condition(at.frame, statement));
        self.condition = holds.map(|holds| (holds, at.is_turn)).or(self.condition);
    }
}

/// The variables that a method can name without a dot.
type Snapshot = Vec<Shown>;

#[derive(Clone, PartialEq)]
struct Shown {
    name: String,
    text: String,
    /// The text is only the name of a class, as the object has nothing to show.
    is_opaque: bool,
}

fn snapshot(vm: &Vm, call: OwnCall) -> Snapshot {
    let locals = vm.locals(call.frame, call.statement);
    let mut others =
        values::this_of(&locals).map(|this| values::fields(vm, this)).unwrap_or_default();
    others.extend(vm.statics(vm.program().method_class(call.method)));
    let shown = |name: String, variable, value: Value| {
        let text = values::text(vm, Typed::of(variable, value));
        let is_opaque = text.is_empty();
        let text = if is_opaque { values::class_name(vm, value.object()).into() } else { text };
        Shown { name, text, is_opaque }
    };
    let named = locals.iter().filter(|(local, _)| local.name != "this");
    let named = named.map(|&(local, value)| shown(local.name.clone(), local, value));
    let others = others.iter().map(|(field, value)| {
        let is_hidden = locals.iter().any(|(local, _)| local.name == field.name);
        shown(format!("{}{}", if is_hidden { "this." } else { "" }, field.name), field, *value)
    });
    named.chain(others).collect()
}

fn assignments<'a>(variables: impl Iterator<Item = &'a Shown>) -> String {
    let shown = variables.filter(|it| !it.is_opaque);
    shown.map(|it| format!("{} = {}", it.name, it.text)).collect::<Vec<_>>().join(", ")
}

/// `WordCount.TokenMapper.map`.
pub fn name_of(vm: &Vm, method: MethodId) -> String {
    let program = vm.program();
    let class = program.class_name(program.method_class(method));
    let class = class.rsplit('.').next().unwrap_or_default().replace('$', ".");
    format!("{class}.{}", program.method_name(method))
}

/// As a stack trace has it, a lambda in `map` is `lambda$map`.
fn frame_name(vm: &Vm, call: OwnCall) -> &'static str {
    let name = name_of(vm, call.method);
    match name.rsplit_once('.').filter(|_| call.is_lambda) {
        Some((class, method)) => intern(&format!("{class}.lambda${method}")),
        None => intern(&name),
    }
}

/// Makes a step at one of the engine's sites, with a narration other than the site's.
pub fn show(site: &'static str, narration: impl FnOnce() -> Message, t: &mut dyn Tracer) {
    if let Some(step) = t.reach(site) {
        *step = narration();
        t.show();
    }
}

/// Tells a tracer what a VM does.
pub struct Follower<'a> {
    pub frames: &'a mut Frames,
    pub vm: &'a Vm,
    /// The names of the program's files.
    pub files: &'a [&'static str],
    pub t: &'a mut dyn Tracer,
}

impl Follower<'_> {
    fn own_line(&self, call: OwnCall) -> OwnLine {
        let OwnCall { source, line, .. } = call;
        OwnLine { source, file: self.files[source], line, call: Some(call) }
    }

    fn step(&mut self, event: Event, narration: impl FnOnce(&mut Frames, &Vm) -> Message) {
        if let Some(step) = self.t.reach_own(event) {
            *step = narration(self.frames, self.vm);
            self.t.see(self.vm);
            self.t.show_own(event);
        }
    }

    pub fn follow(&mut self, event: java::Event) {
        let Some(now) = self.vm.own_call(self.vm.depth() - 1) else { return };
        match event {
            java::Event::Enter(_) => self.enter(now),
            java::Event::Line { .. } => self.begin_statement(now),
            java::Event::Throw(exception) => self.throw(exception),
            java::Event::Leave(_) => self.leave(now),
        }
    }

    fn enter(&mut self, now: OwnCall) {
        self.t.enter_own(frame_name(self.vm, now), self.own_line(now));
        self.frames.calls.push(Call { at: now, line: None, before: None });
        self.step(Event::Call, |_, vm| {
            let locals = vm.locals(now.frame, None);
            let parameters = locals.iter().filter(|(local, _)| local.name != "this").count();
            let note = assignments(snapshot(vm, now).iter().take(parameters));
            let name = vm.program().method_name(now.method);
            let class = vm.program().simple_name(vm.program().method_class(now.method));
            let kind = match name {
                _ if now.is_lambda => "lambda",
                _ if vm.is_field_initializer(now.method) => "fields",
                "<init>" => "constructor",
                "<clinit>" => "statics",
                _ => "method",
            };
            let has_note = !note.is_empty();
            message!(
                "program.call",
                kind = kind,
                method = name,
                class = class,
                note = note,
                hasNote = has_note
            )
        });
    }

    fn begin_statement(&mut self, now: OwnCall) {
        self.frames.throwing = None;
        let Some(call) = self.frames.calls.last_mut() else { return };
        if let Some(line) = &mut call.line {
            line.end_statement(self.vm, call.at);
            // The statements of one line are one step, but each turn of a loop is its own.
            if call.at.line == now.line && !(now.is_turn && line.has_turned) {
                (line.has_turned, call.at) = (line.has_turned || now.is_turn, now);
                return self.t.move_own(self.own_line(now));
            }
            self.step(Event::Line, |frames, vm| frames.ran("program.line", vm));
        }
        self.t.move_own(self.own_line(now));
        let before = self.t.describes().then(|| snapshot(self.vm, now));
        let has_turned = now.is_turn;
        let line = Some(RunningLine { has_turned, ..RunningLine::default() });
        if let Some(call) = self.frames.calls.last_mut() {
            *call = Call { at: now, line, before };
        }
    }

    fn throw(&mut self, exception: Ref) {
        let passed = self.frames.throwing.filter(|it| it.0 == exception).map_or(0, |it| it.1);
        self.frames.throwing = Some((exception, passed + 1));
        if let Some(call) = self.frames.calls.last_mut() {
            call.line = None;
        }
        if passed < NEAREST_CALLS {
            let event = if passed == 0 { Event::Throw } else { Event::Unwind };
            self.step(event, |_, vm| {
                let name = values::class_name(vm, exception);
                let message = vm.exception(exception).message.unwrap_or_default();
                let has_message = !message.is_empty();
                let step = if passed == 0 {
                    message!("program.thrown")
                } else {
                    message!("program.unwind")
                };
                step.with("exception", name)
                    .with("message", message)
                    .with("hasMessage", has_message)
                    .with("note", name)
            });
        }
    }

    fn leave(&mut self, now: OwnCall) {
        let returning = self.vm.returning(now.frame).filter(|_| self.frames.throwing.is_none());
        if let (Some((line, result)), Some(call)) = (returning, self.frames.calls.last_mut()) {
            if let Some(running) = &mut call.line {
                running.end_statement(self.vm, call.at);
            }
            let program = self.vm.program();
            let result_class = program.method_result(now.method).filter(|_| !now.is_lambda);
            // A method without a result ends at its closing brace, which is a step of its own.
            if line != call.at.line && result_class.is_none() {
                if call.line.is_some() {
                    self.step(Event::Line, |frames, vm| frames.ran("program.line", vm));
                }
                self.frames.calls.last_mut().into_iter().for_each(|call| call.line = None);
                self.t.move_own(self.own_line(OwnCall { line, ..now }));
            }
            self.step(Event::Return, |frames, vm| {
                let step = frames.ran("program.return", vm);
                let result = result_class.map(|class| {
                    values::text_or_class(
                        vm,
                        Typed { value: result, prim: program.class_prim(class) },
                    )
                });
                let name = program.method_name(now.method);
                let class = program.simple_name(program.method_class(now.method));
                let kind = match &result {
                    Some(_) => "function",
                    None if now.is_lambda => "lambda",
                    None if name.starts_with('<') => "setup",
                    None => "void",
                };
                let step = step.with("method", name).with("class", class).with("kind", kind);
                step.with("result", result.unwrap_or_default())
            });
        }
        self.frames.calls.pop();
        self.t.leave_own();
    }

    /// The line that calls `System.exit` never ends, so this is its step.
    pub fn exit(&mut self, status: i32) {
        if !self.frames.calls.is_empty() {
            self.step(Event::Line, |_, _| message!("program.exit", status = status));
        }
    }

    /// Keeps what the running line prints, for its narration.
    pub fn print(&mut self, bytes: &[u8]) {
        if let Some(line) = self.frames.calls.last_mut().and_then(|call| call.line.as_mut()) {
            let mut all = line.printed.take().unwrap_or_default().head;
            all.extend(bytes.iter().take(Excerpt::HEAD));
            line.printed = Some(Excerpt::of(&all));
        }
    }

    /// Forgets what a replay from a checkpoint at this place could not know.
    pub fn begin_leg(&mut self) {
        let (vm, describes) = (self.vm, self.t.describes());
        for call in self.frames.calls.iter_mut().rev().take(NEAREST_CALLS) {
            *call = Call::found(vm.own_call(call.at.frame).unwrap_or(call.at));
            call.before = describes.then(|| snapshot(vm, call.at));
        }
        self.t.see(vm);
    }

    /// Enters the frames of a paused VM again.
    pub fn rejoin(&mut self) {
        self.frames.calls.clear();
        if !self.t.draws() {
            return;
        }
        for frame in 0..=self.vm.depth() {
            for (_, site) in self.frames.runs.iter().filter(|run| run.0 == frame) {
                let is_mapper = site.starts_with("Mapper");
                self.t.at(if is_mapper { "Mapper.run:call" } else { "Reducer.run:call" });
                if !site.ends_with(":call") {
                    self.t.at(site);
                }
            }
            if let Some(call) = self.vm.own_call(frame) {
                self.t.enter_own(frame_name(self.vm, call), self.own_line(call));
                self.frames.calls.push(Call::found(call));
            }
        }
    }
}

impl Call {
    /// A call that is in the middle of a statement.
    fn found(at: OwnCall) -> Self {
        let has_turned = at.is_turn;
        let line = at.statement.map(|_| RunningLine { has_turned, ..RunningLine::default() });
        Self { at, line, before: None }
    }
}

impl Frames {
    /// Whether the innermost frame in the chain is the library's `run`.
    pub fn is_in_library_run(&self) -> bool {
        let own = self.calls.last().map(|call| call.at.frame);
        self.runs.last().is_some_and(|run| own < Some(run.0))
    }

    /// Tells what the line of the innermost call has done.
    fn ran(&self, id: &'static str, vm: &Vm) -> Message {
        let Some(Call { at, line: Some(line), before }) = self.calls.last() else {
            return Message::new(id).with("effect", "none").with("note", "");
        };
        let now = snapshot(vm, *at);
        let is_changed = |now: &&Shown| before.as_ref().is_some_and(|it| !it.contains(now));
        let changed: Vec<_> = now.iter().filter(is_changed).collect();
        let condition = line.condition.map(|(holds, _)| holds.to_string());
        let assigned = Some(assignments(changed.iter().copied())).filter(|it| !it.is_empty());
        let note = Vec::from_iter(assigned.clone().into_iter().chain(condition)).join("; ");
        let step = Message::new(id).with("line", at.line).with("note", note);
        match (&changed[..], line.condition, &line.printed) {
            (_, Some((holds, is_loops)), _) => step
                .with("effect", if is_loops { "turn" } else { "condition" })
                .with("holds", holds),
            (_, _, Some(printed)) => {
                let text = printed.head.strip_suffix(b"\n").unwrap_or(&printed.head);
                step.with("effect", "print").with("printed", glyphs::visible(text, 80))
            }
            ([Shown { name, text, is_opaque: true }, ..], ..) if assigned.is_none() => {
                step.with("effect", "object").with("variable", name).with("of", text)
            }
            ([Shown { name, text, .. }], ..) => {
                let old = before.iter().flatten().find(|old| old.name == *name);
                let step = step.with("name", name).with("value", text);
                match old {
                    Some(old) => step.with("effect", "change").with("before", &old.text),
                    None => step.with("effect", "new"),
                }
            }
            ([], ..) => step.with("effect", "none"),
            _ => step.with("effect", "several"),
        }
    }
}

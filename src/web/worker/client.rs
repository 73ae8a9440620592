//! The page's end of the worker. It replaces a worker that has died, is stuck or holds much memory,
//! and brings the new one to where the user was.

use super::report::{Received, Receiver};
use super::{Envelope, pack, unpack};
use crate::dom;
use futures::channel::oneshot;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::{Array, Date, Function};
use splitscope::editor::code::places::KeptPlaces;
use splitscope::i18n::Message;
use splitscope::java::completion::Completion;
use splitscope::scenario::{Scenario, SourceFile};
use splitscope::session::{Load, Reply, Request, UNASKED};
use splitscope::view::viewer::{Bookmark, RunView};
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use wasm_bindgen::prelude::*;
use web_sys::{File, MessageEvent, Worker};
use yew::Callback;

/// A busy worker replies several times a second, unless it is inside one very long round.
const STUCK_MS: f64 = 500.0;
/// WebAssembly never gives memory back, so a worker with more than this runs no further scenario.
const KEPT_MEMORY: u64 = 128 << 20;

pub enum WorkerEvent {
    /// The views that follow are of these scenarios.
    Loaded(Rc<[Scenario]>),
    Shown {
        views: Vec<RunView>,
        cause: Cause,
    },
    /// The scenarios of the latest load cannot run.
    LoadRefused(Message),
    /// Nor can they here, and the reason is in a program's code.
    NotCompiled {
        why: Message,
        tag: u64,
        is_edit: bool,
    },
    Failed(Message),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// With the tag that was given to [`Client::open`].
    Load(u64),
    Move,
    /// The user has moved the window or selected something.
    Look,
    /// The survey has come further, or the page has another width.
    Other,
}

/// What a request ends with: a report if it asked for one, or why it failed.
pub type Outcome = Result<JsValue, Message>;

struct Pending {
    id: u32,
    /// Kept so that a new worker can be given it.
    message: JsValue,
    cause: Cause,
    waiters: Vec<oneshot::Sender<Outcome>>,
    /// The scenarios of a load, and whether they are an edit of the last ones.
    load: Option<(Rc<[Scenario]>, bool)>,
}

struct Connection {
    worker: Worker,
    _listeners: [EventListener; 2],
    memory: u64,
    has_runs: bool,
    is_surveying: bool,
    report: Receiver,
    silent_since: f64,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

struct State {
    this: Weak<RefCell<State>>,
    spawn: Function,
    events: Callback<WorkerEvent>,
    connection: Option<Connection>,
    watchdog: Option<Timeout>,
    /// Dropped files, by their number in `Content::Attached`.
    attachments: Array,
    last_id: u32,
    pending: Vec<Pending>,
    scenarios: Rc<[Scenario]>,
    /// Where the user last chose to be. An edit may force a run elsewhere for a while, and the
    /// next edit comes back here.
    places: KeptPlaces,
    /// The latest version of the scenarios that could run.
    last_good: Option<Rc<[Scenario]>>,
    tag: u64,
    columns: u64,
    load_refusal: Option<Message>,
    /// The id of the latest request for completions, and who waits for them.
    completion: Option<(u32, Callback<Vec<Completion>>)>,
}

#[derive(Clone)]
pub struct Client(Rc<RefCell<State>>);

impl Client {
    pub fn new(spawn: Function, columns: u64, events: Callback<WorkerEvent>) -> Self {
        Self(Rc::new_cyclic(|this| {
            RefCell::new(State {
                this: this.clone(),
                spawn,
                events,
                connection: None,
                watchdog: None,
                attachments: Array::new(),
                last_id: UNASKED,
                pending: Vec::new(),
                scenarios: Rc::default(),
                places: KeptPlaces::default(),
                last_good: None,
                tag: 0,
                columns,
                load_refusal: None,
                completion: None,
            })
        }))
    }

    /// Gives the file's number for `Content::Attached`.
    pub fn attach(&self, file: &File) -> u32 {
        self.0.borrow().attachments.push(file) - 1
    }

    /// Runs the scenarios. A new `tag` goes to the bookmarks; the same tag is an edit, which leaves
    /// the user where they are.
    pub fn open(&self, scenarios: &[Scenario], tag: u64, bookmarks: &[Bookmark], is_named: bool) {
        let state = &mut *self.0.borrow_mut();
        let is_edit = tag == state.tag;
        if is_edit && *scenarios == *state.scenarios {
            return;
        }
        if !is_edit {
            (state.tag, state.places, state.last_good) = (tag, KeptPlaces::named(bookmarks), None);
        }
        state.places.follow_edit(&state.scenarios, scenarios);
        state.scenarios = scenarios.into();
        if state.connection.as_ref().is_some_and(|connection| connection.memory > KEPT_MEMORY) {
            state.disconnect(&message!("element.dropped"));
        }
        state.load(is_named && !is_edit, is_edit);
    }

    /// Ends when the latest scenarios are shown or refused.
    pub fn loaded(&self) -> impl Future<Output = Outcome> + use<> {
        let (sender, receiver) = oneshot::channel();
        let state = &mut *self.0.borrow_mut();
        match state.pending.iter_mut().rfind(|pending| matches!(pending.cause, Cause::Load(_))) {
            Some(load) => load.waiters.push(sender),
            None => drop(sender.send(state.load_refusal.clone().map_or(Ok(JsValue::NULL), Err))),
        }
        outcome(receiver)
    }

    /// Sends the request at once. Whoever does not await it still gets the [`WorkerEvent`].
    pub fn request(&self, request: Request) -> impl Future<Output = Outcome> + use<> {
        let (sender, receiver) = oneshot::channel();
        let state = &mut *self.0.borrow_mut();
        if state.scenarios.is_empty() {
            drop(sender.send(Err(message!("session.nothing-loaded"))));
            return outcome(receiver);
        }
        state.revive(&request);
        let cause = match request {
            Request::Window { .. } | Request::Select { .. } => Cause::Look,
            _ if request.moves() => Cause::Move,
            _ => Cause::Other,
        };
        let pending = Pending { waiters: vec![sender], ..state.pending(&request, cause) };
        state.post(pending);
        outcome(receiver)
    }

    pub fn send(&self, request: Request) {
        drop(self.request(request));
    }

    /// Asks for the members that may follow a dot. An earlier question is no longer answered.
    pub fn complete(
        &self,
        sources: Vec<SourceFile>,
        source: usize,
        dot: usize,
        answer: Callback<Vec<Completion>>,
    ) {
        self.send(Request::Complete { sources, source, dot });
        let state = &mut *self.0.borrow_mut();
        state.completion = Some((state.last_id, answer));
    }

    pub fn set_columns(&self, columns: u64) {
        let is_running = self.0.borrow().connection.is_some();
        if std::mem::replace(&mut self.0.borrow_mut().columns, columns) != columns && is_running {
            self.send(Request::Columns(columns));
        }
    }

    /// Stops the survey. A worker that would not hear of it is ended.
    pub fn cancel(&self) {
        if self.0.borrow().is_stuck() {
            self.0.borrow_mut().disconnect(&message!("element.dropped"));
        } else {
            self.send(Request::Survey(false));
        }
    }

    pub fn close(&self) {
        let state = &mut *self.0.borrow_mut();
        state.scenarios = Rc::default();
        state.disconnect(&message!("element.removed"));
    }
}

async fn outcome(receiver: oneshot::Receiver<Outcome>) -> Outcome {
    receiver.await.unwrap_or_else(|_| Err(message!("element.removed")))
}

fn compile_error(view: &RunView) -> Option<&Message> {
    let failure = view.program.as_ref()?.failure.as_ref()?;
    failure.exception.is_empty().then_some(&failure.cause)
}

fn is_about_code(refusal: &Message) -> bool {
    refusal.get(Message::SOURCE_LINE).is_some()
        || refusal.id.starts_with("java.")
        || refusal.id == "program.which-main"
}

impl Pending {
    fn settle(self, outcome: &Outcome) {
        for waiter in self.waiters {
            drop(waiter.send(outcome.clone()));
        }
    }
}

impl State {
    fn load(&mut self, reports_missing_place: bool, is_edit: bool) {
        if self.is_busy() {
            self.watch();
        }
        let (scenarios, bookmarks) = (self.scenarios.to_vec(), self.places.bookmarks());
        let load =
            Load { scenarios, bookmarks, reports_missing_place, is_edit, columns: self.columns };
        let mut pending = self.pending(&Request::Load(load), Cause::Load(self.tag));
        pending.load = Some((self.scenarios.clone(), is_edit));
        self.post(pending);
    }

    fn refuse_load(&mut self, why: Message, tag: u64, is_edit: bool) {
        self.load_refusal = Some(why.clone());
        self.events.emit(match is_about_code(&why) {
            true => WorkerEvent::NotCompiled { why, tag, is_edit },
            false => WorkerEvent::LoadRefused(why),
        });
    }

    /// Gives a new worker what the request is about: the last good run, if the code is broken.
    fn revive(&mut self, request: &Request) {
        let has_runs = self.connection.as_ref().is_some_and(|connection| connection.has_runs);
        let is_broken = self.load_refusal.is_some() && self.pending_load().is_none();
        match self.last_good.clone() {
            _ if has_runs || matches!(request, Request::Complete { .. }) => {}
            Some(scenarios) if is_broken => {
                let mut places = self.places.clone();
                places.follow_edit(&self.scenarios, &scenarios);
                let load = Load {
                    scenarios: scenarios.to_vec(),
                    bookmarks: places.bookmarks(),
                    reports_missing_place: false,
                    is_edit: false,
                    columns: self.columns,
                };
                let pending = self.pending(&Request::Load(load), Cause::Other);
                self.post(pending);
                self.connection.iter_mut().for_each(|connection| connection.has_runs = true);
            }
            _ if self.connection.is_none() => self.load(false, false),
            _ => {}
        }
    }

    fn pending(&mut self, request: &Request, cause: Cause) -> Pending {
        self.last_id += 1;
        let beside =
            if let Request::Load(_) = request { &self.attachments } else { &JsValue::NULL };
        let message = pack(&(self.last_id, request), beside);
        Pending { id: self.last_id, message, cause, waiters: Vec::new(), load: None }
    }

    fn post(&mut self, pending: Pending) {
        let was_idle = !self.is_busy();
        self.connection = self.connection.take().or_else(|| self.connect());
        match &mut self.connection {
            Some(connection) if connection.worker.post_message(&pending.message).is_ok() => {
                if was_idle {
                    connection.silent_since = Date::now();
                }
                self.pending.push(pending);
            }
            _ => {
                self.pending.push(pending);
                self.fail(message!("session.no-worker"));
            }
        }
    }

    fn connect(&self) -> Option<Connection> {
        let worker: Worker = self.spawn.call0(&JsValue::NULL).ok()?.unchecked_into();
        let listen = |kind| {
            let this = self.this.clone();
            EventListener::new(&worker, kind, move |event| {
                let Some(state) = this.upgrade() else { return };
                match event.dyn_ref::<MessageEvent>() {
                    Some(event) => state.borrow_mut().receive(unpack(event.data())),
                    None => state.borrow_mut().fail(message!("session.worker-died")),
                }
            })
        };
        let _listeners = [listen("message"), listen("error")];
        Some(Connection {
            worker,
            _listeners,
            memory: 0,
            has_runs: false,
            is_surveying: false,
            report: Receiver::default(),
            silent_since: 0.0,
        })
    }

    fn receive(&mut self, (Envelope { id, reply, memory }, beside): (Envelope, JsValue)) {
        let mut report = Ok(JsValue::NULL);
        if let (Reply::Report(_), Some(connection)) = (&reply, &mut self.connection) {
            match connection.report.receive(beside) {
                Received::Whole(whole) => report = whole,
                Received::Partly(buffer) => {
                    connection.silent_since = Date::now();
                    let worker = &connection.worker;
                    return worker
                        .post_message_with_transfer(&buffer, &Array::of1(&buffer))
                        .unwrap_throw();
                }
            }
        }
        let index = self.pending.iter().position(|pending| pending.id == id);
        let pending = index.map(|index| self.pending.remove(index));
        let cause = pending.as_ref().map_or(Cause::Other, |pending| pending.cause);
        // The reply is about scenarios that the user has left.
        let is_outdated = self.pending_load().is_some_and(|load| load > id);
        if let Some(connection) = &mut self.connection {
            (connection.memory, connection.silent_since) = (memory, Date::now());
            if let Reply::Shown(views) = &reply {
                connection.has_runs = true;
                connection.is_surveying = views.iter().any(|view| view.summary.outcome.is_none());
            }
        }
        let load = pending.as_ref().and_then(|pending| pending.load.clone());
        let outcome = match reply {
            // Scripts can still ask such a run for its report.
            Reply::Shown(views) if views.iter().any(|view| compile_error(view).is_some()) => {
                if let (Cause::Load(tag), Some((_, is_edit))) = (cause, load) {
                    let why = views.iter().find_map(compile_error).unwrap_throw().clone();
                    self.load_refusal = None;
                    self.events.emit(WorkerEvent::NotCompiled { why, tag, is_edit });
                }
                Ok(JsValue::NULL)
            }
            Reply::Shown(views) => {
                let mut later_refusal = None;
                if let Some((scenarios, _)) = load {
                    // The worker refuses a load at once, so a later refusal can arrive before this reply.
                    let is_latest = Rc::ptr_eq(&scenarios, &self.scenarios);
                    later_refusal = self.load_refusal.take().filter(|_| !is_latest && !is_outdated);
                    self.last_good = (cause == Cause::Load(self.tag)).then(|| scenarios.clone());
                    self.events.emit(WorkerEvent::Loaded(scenarios));
                }
                if !is_outdated {
                    self.keep_places(&views, cause);
                }
                self.events.emit(WorkerEvent::Shown { views, cause });
                if let Some(why) = later_refusal {
                    self.refuse_load(why, self.tag, cause == Cause::Load(self.tag));
                }
                Ok(JsValue::NULL)
            }
            Reply::Refused(refusal) => {
                // Nothing has run yet, and the user knows why.
                let is_known =
                    self.load_refusal.is_some() && refusal.id == "session.nothing-loaded";
                if let (Cause::Load(tag), Some((_, is_edit))) = (cause, load) {
                    self.refuse_load(refusal.clone(), tag, is_edit);
                } else if !is_outdated && !is_known {
                    self.events.emit(WorkerEvent::Failed(refusal.clone()));
                }
                Err(refusal)
            }
            Reply::Completions(members) => {
                if let Some((_, answer)) = self.completion.take_if(|(asked, _)| *asked == id) {
                    answer.emit(members);
                }
                Ok(JsValue::NULL)
            }
            Reply::Dropped => Err(message!("element.dropped")),
            Reply::Report(_) => report,
            Reply::File { name, bytes } => {
                dom::download(&name, &bytes);
                Ok(JsValue::NULL)
            }
        };
        pending.into_iter().for_each(|pending| pending.settle(&outcome));
    }

    fn keep_places(&mut self, views: &[RunView], cause: Cause) {
        match (cause, &self.last_good) {
            (Cause::Load(_), _) => self.places.learn_lines(views),
            (Cause::Move | Cause::Look, Some(running))
                if self.load_refusal.as_ref().is_none_or(is_about_code) =>
            {
                self.places = KeptPlaces::of(views);
                self.places.follow_edit(running, &self.scenarios);
            }
            _ => {}
        }
    }

    fn pending_load(&self) -> Option<u32> {
        let load = self.pending.iter().rfind(|pending| matches!(pending.cause, Cause::Load(_)));
        load.map(|load| load.id)
    }

    fn is_busy(&self) -> bool {
        !self.pending.is_empty() || self.connection.as_ref().is_some_and(|it| it.is_surveying)
    }

    /// How long the worker may yet stay silent.
    fn patience(&self) -> f64 {
        self.connection.as_ref().map_or(STUCK_MS, |it| it.silent_since + STUCK_MS - Date::now())
    }

    fn is_stuck(&self) -> bool {
        self.is_busy() && self.patience() <= 0.0
    }

    /// A load does not wait for a worker that is stuck in an earlier run.
    fn watch(&mut self) {
        let this = self.this.clone();
        self.watchdog = Some(Timeout::new(self.patience() as u32, move || {
            let Some(state) = this.upgrade() else { return };
            let state = &mut *state.borrow_mut();
            let Some(load) = state.pending_load() else { return };
            if !state.is_stuck() {
                return state.watch();
            }
            let completion = state.completion.as_ref().map(|(id, _)| *id);
            let is_wanted = |it: &mut Pending| it.id >= load || Some(it.id) == completion;
            let later: Vec<Pending> = state.pending.extract_if(.., is_wanted).collect();
            state.disconnect(&message!("element.dropped"));
            later.into_iter().for_each(|pending| state.post(pending));
        }));
    }

    fn fail(&mut self, why: Message) {
        self.disconnect(&why);
        self.events.emit(WorkerEvent::Failed(why));
    }

    /// The next request starts a new worker.
    fn disconnect(&mut self, why: &Message) {
        (self.connection, self.watchdog) = (None, None);
        self.pending.drain(..).for_each(|pending| pending.settle(&Err(why.clone())));
    }
}

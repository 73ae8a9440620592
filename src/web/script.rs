//! Carries out what a host's script, the element's attributes and the address ask for, in order.

use super::history::{HistoryRecorder, Visits};
use super::state::{
    Actions, Arrival, Command, Mode, PlaybackAction, RunState, use_actions, use_store,
};
use super::{dom, opener};
use crate::worker::client::Outcome;
use futures::channel::{mpsc, oneshot};
use futures::future::{self, LocalBoxFuture};
use futures::{FutureExt, StreamExt};
use gloo_events::EventListener;
use serde_json::json;
use splitscope::editor::work::Work;
use splitscope::i18n::{Lang, Message, Value};
use splitscope::scenario::Scenario;
use splitscope::scenario::json;
use splitscope::session::screen::Screen;
use splitscope::session::{Request, ResultRequest};
use splitscope::timeline::navigation::Move;
use splitscope::timeline::position::Phase;
use splitscope::view::trace::value_json;
use splitscope::view::viewer::RunView;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

pub enum Call {
    Start,
    AttributeChanged(String),
    AddressChanged,
    Load(Scenario),
    Go(Move),
    Report,
    /// A call whose arguments are wrong.
    Refused(Message),
}

/// A call, and the script that waits for its value or error.
type Queued = (Call, Option<oneshot::Sender<Result<JsValue, JsValue>>>);

#[derive(Clone)]
pub struct CallQueue {
    sender: mpsc::UnboundedSender<Queued>,
    receiver: Rc<RefCell<Option<mpsc::UnboundedReceiver<Queued>>>>,
}

impl PartialEq for CallQueue {
    fn eq(&self, other: &Self) -> bool {
        self.sender.same_receiver(&other.sender)
    }
}

impl CallQueue {
    pub fn starting() -> Self {
        let (sender, receiver) = mpsc::unbounded();
        let queue = Self { sender, receiver: Rc::new(Some(receiver).into()) };
        queue.notify(Call::Start);
        queue
    }

    pub fn notify(&self, call: Call) {
        let _ = self.sender.unbounded_send((call, None));
    }

    /// The answer is cancelled if the element is removed first.
    pub fn ask(&self, call: Call) -> oneshot::Receiver<Result<JsValue, JsValue>> {
        let (sender, receiver) = oneshot::channel();
        let _ = self.sender.unbounded_send((call, Some(sender)));
        receiver
    }
}

/// Lets a task wait until all that was dispatched has been drawn, and its effects have run.
#[derive(Clone)]
struct RenderBarrier {
    waiting: Rc<RefCell<Vec<oneshot::Sender<()>>>>,
    redraw: UseForceUpdateHandle,
}

impl RenderBarrier {
    async fn wait(&self) {
        let (sender, receiver) = oneshot::channel();
        self.waiting.borrow_mut().push(sender);
        self.redraw.force_update();
        let _ = receiver.await;
    }
}

#[hook]
fn use_render_barrier() -> RenderBarrier {
    let barrier = RenderBarrier { waiting: use_mut_ref(Vec::new), redraw: use_force_update() };
    // Whoever begins to wait after this render is woken by the next.
    let waiting = barrier.waiting.take();
    use_effect(move || waiting.into_iter().for_each(|waiter| _ = waiter.send(())));
    barrier
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub calls: CallQueue,
}

/// Serves the queue of calls, and tells the host of each move. It draws nothing.
#[component]
pub fn ScriptBridge(Props { calls }: &Props) -> Html {
    let (actions, run) = (use_actions(), use_store::<RunState>());
    let visits = Visits::clone(&use_memo((), |()| Visits::default()));
    let server =
        Server { actions: actions.clone(), visits: visits.clone(), drawn: use_render_barrier() };
    use_effect_with(calls.clone(), move |calls| {
        let queue = calls.clone();
        let follow = move |_: &_| queue.notify(Call::AddressChanged);
        let follows_address = server.actions.mode != Mode::Embedded;
        let listener =
            follows_address.then(|| EventListener::new(&dom::window(), "popstate", follow));
        let (task, abort) = future::abortable(server.serve(calls.receiver.take().unwrap_throw()));
        wasm_bindgen_futures::spawn_local(task.map(drop));
        move || {
            abort.abort();
            drop(listener);
        }
    });
    use_effect_with((actions.clone(), run.moves), |(actions, _)| {
        if let Some(position) = position(actions) {
            actions.runtime.moved(&position);
        }
    });
    html! {
        if actions.mode == Mode::Page {
            <HistoryRecorder {visits} />
        }
    }
}

struct Server {
    actions: Actions,
    visits: Visits,
    drawn: RenderBarrier,
}

impl Server {
    /// Calls reach the worker in their order, but none waits for the answer to an earlier one.
    async fn serve(self, calls: mpsc::UnboundedReceiver<Queued>) {
        let this = &self;
        let begun = calls.then(|(call, caller)| async move { (this.begin(call).await, caller) });
        let finish = |(outcome, caller): (
            LocalBoxFuture<'static, Outcome>,
            Option<oneshot::Sender<_>>,
        )| async move {
            let outcome = outcome.await;
            let Some(caller) = caller else { return };
            this.drawn.wait().await;
            let _ = caller.send(match outcome {
                Ok(report) if !report.is_null() => Ok(report),
                Ok(_) => Ok(position(&this.actions).unwrap_or(JsValue::NULL)),
                Err(refusal) => Err(error(&refusal, this.actions.lang())),
            });
        };
        begun.for_each_concurrent(None, finish).await;
    }

    async fn begin(&self, call: Call) -> LocalBoxFuture<'static, Outcome> {
        let Self { actions, drawn, .. } = self;
        // What the user has just done may not have reached the worker yet.
        drawn.wait().await;
        let done = match call {
            Call::Start => self.start().await,
            Call::AttributeChanged(name) => self.follow_attribute(&name).await,
            Call::AddressChanged => self.follow_address().await,
            Call::Load(scenario) => {
                actions.open(Work::of(vec![scenario]), Screen::default(), Arrival::Other);
                drawn.wait().await;
                return actions.client.loaded().boxed_local();
            }
            Call::Go(wanted) => {
                let request = Request::Go(wanted);
                if request.moves() {
                    actions.playback().dispatch(PlaybackAction::Pause);
                }
                return actions.client.request(request).boxed_local();
            }
            Call::Report => {
                let report = Request::Result(ResultRequest::Report(actions.lang()));
                return actions.client.request(report).boxed_local();
            }
            Call::Refused(refusal) => Err(refusal),
        };
        // Opening something clears the error on screen, so this one is shown after that.
        drawn.wait().await;
        actions.report(done.clone());
        future::ready(done.map(|()| JsValue::NULL)).boxed_local()
    }

    async fn start(&self) -> Result<(), Message> {
        let Self { actions, visits, .. } = self;
        for name in ["lang", "theme"] {
            opener::apply_look(actions, name, actions.host.get_attribute(name).as_deref())?;
        }
        if actions.mode != Mode::Page {
            return opener::open_first(actions).await;
        }
        if visits.restore(actions) {
            return Ok(());
        }
        let opened = opener::open_first(actions).await;
        // A reload must try again a link that has failed.
        if opened.is_ok() {
            visits.adopt(actions);
        }
        opened
    }

    async fn follow_attribute(&self, name: &str) -> Result<(), Message> {
        let (actions, value) = (&self.actions, self.actions.host.get_attribute(name));
        match (name, value) {
            ("link" | "src" | "lesson", _) => return opener::reopen(actions).await,
            ("at", Some(place)) => actions.execute(Command::Go(Move::To(place.parse()?))),
            (_, value) => opener::apply_look(actions, name, value.as_deref())?,
        }
        Ok(())
    }

    async fn follow_address(&self) -> Result<(), Message> {
        let Self { actions, visits, .. } = self;
        if actions.mode != Mode::Page {
            return opener::follow_address(actions).await;
        }
        if visits.restore(actions) {
            return Ok(());
        }
        let before = actions.workspace().opening.id;
        let opened = opener::follow_address(actions).await;
        if opened.is_err() && actions.workspace().opening.id == before {
            visits.reject(actions);
        } else {
            visits.adopt(actions);
        }
        opened
    }
}

pub fn error(refusal: &Message, lang: Lang) -> JsValue {
    let error = js_sys::Error::new(&lang.text(refusal));
    let _ = js_sys::Reflect::set(&error, &"code".into(), &refusal.id.as_ref().into());
    error.into()
}

/// The element's `position`.
fn position(actions: &Actions) -> Option<JsValue> {
    Some(dom::to_js(&position_json(actions.run().views.first()?, actions.lang())))
}

fn position_json(view: &RunView, lang: Lang) -> serde_json::Value {
    let step = &view.step;
    let sentences: Vec<String> = view.narration().into_iter().map(|it| lang.text(it)).collect();
    let (phase, reducer) = match step.position.phase {
        Phase::Submit => ("submit", None),
        Phase::Map(_) => ("map", None),
        Phase::Reduce(task) => ("reduce", Some(task)),
        Phase::End => ("end", None),
    };
    let current = step.current_record();
    // NullWritable is the only key that is shown by its name.
    let key = current.map(|row| &row.key).filter(|key| !matches!(key, Value::Text(_)));
    json!({
        "phase": phase,
        "task": step.task(),
        "reducer": reducer,
        "record": step.task().and(step.place.record).filter(|&record| record < step.delivered),
        "key": key.map(value_json),
        "value": current.map(|row| json::bytes(&row.value.head)),
        "place": step.place.to_string(),
        "site": step.message.id,
        "narration": sentences.join(" "),
    })
}

//! `readFields` must take back exactly what `write` has put out, so each own Writable is tried.

use super::evidence::Evidence;
use super::spot::{Lines, Spot};
use super::{Judged, Mistake, Said};
use crate::findings::{Comparison, Finding, Id};
use crate::hadoop::program::name_of;
use crate::hadoop::program::probe::RoundTrip;
use crate::hadoop::program::values::{self, Typed};
use crate::i18n::Message;
use crate::java::{ClassId, Event, Location, Ref, Vm};
use crate::timeline::position::Phase;
use rustc_hash::FxHashMap;

/// Of each class.
const MOST_TRIPS: usize = 200;
const MOST_LINES: usize = 200;

/// The name and the text of each field.
type Fields = Vec<(String, String)>;

#[derive(Default)]
pub struct RoundTrips {
    counts: FxHashMap<ClassId, usize>,
    under_way: Option<Reading>,
    fault: Option<Fault>,
}

/// The first call of `readFields` in a round trip.
#[derive(Default)]
struct Reading {
    frame: Option<usize>,
    has_ended: bool,
    name: String,
    /// The line that is running.
    at: Option<Location>,
    /// The fields at its start, and then after each line.
    history: Vec<(Option<Location>, Fields)>,
}

struct Fault {
    message: Message,
    fields: [Fields; 2],
    method: String,
    at: Option<Location>,
    written_at: Option<Spot>,
}

/// The order within a set or a map may change on the way, so these are compared by their size.
fn fields_of(vm: &Vm, object: Ref) -> Fields {
    let text = |typed: Typed| {
        let is_unordered = |&it: &Ref| {
            ["Set", "Map", "Queue"].iter().any(|kind| values::class_name(vm, it).contains(kind))
        };
        let unordered = typed.object().filter(is_unordered).and_then(|it| values::elements(vm, it));
        unordered
            .map_or_else(|| values::text_or_class(vm, typed), |it| format!("{{…}} ({})", it.count))
    };
    let fields = values::fields(vm, object).into_iter();
    fields.map(|(field, value)| (field.name.clone(), text(Typed::of(&field, value)))).collect()
}

impl RoundTrips {
    pub fn is_under_way(&self) -> bool {
        self.under_way.is_some()
    }

    pub fn begin(&mut self, vm: &Vm, object: Ref) -> bool {
        let class = vm.class_of(object);
        if self.fault.is_none() && vm.program().is_own(class) {
            let count = self.counts.entry(class).or_default();
            *count += 1;
            self.under_way = (*count <= MOST_TRIPS).then(Reading::default);
        }
        self.is_under_way()
    }

    pub fn follow(&mut self, vm: &Vm, event: Event) {
        let Some(reading) = self.under_way.as_mut().filter(|it| !it.has_ended) else { return };
        let frame = vm.depth() - 1;
        if let (None, Event::Enter(method)) = (reading.frame, event)
            && vm.program().method_name(method) == "readFields"
        {
            (reading.frame, reading.name) = (Some(frame), name_of(vm, method));
        }
        if reading.frame != Some(frame) {
            return;
        }
        reading.has_ended = matches!(event, Event::Leave(_));
        let this = values::this_of(&vm.locals(frame, None));
        if let Some(this) = this.filter(|_| reading.history.len() < MOST_LINES) {
            reading.history.push((reading.at.clone(), fields_of(vm, this)));
        }
        reading.at = vm.location();
    }

    pub fn end(&mut self, vm: &Vm, trip: &RoundTrip, lines: &Lines) {
        let Some(reading) = self.under_way.take().filter(|_| !trip.copy.is_null()) else { return };
        let Some((_, blank)) = reading.history.first() else { return };
        let (written, read) = (fields_of(vm, trip.original), fields_of(vm, trip.copy));
        let is_wrong = |&index: &usize| {
            let (was, is) = (&written[index].1, &read[index].1);
            let is_set = |fields: &Fields| blank.get(index) != Some(&fields[index]);
            // A field that is not sent at all, or is worked out anew, leaves the bytes as they were.
            let is_anothers =
                is_set(&written) && is_set(&read) && written.iter().any(|it| it.1 == *is);
            was != is && (!trip.is_same || is_anothers)
        };
        let declared_at = reading.history.get(1).and_then(|(at, _)| at.clone());
        let message = message!("mistake.wire", class = values::class_name(vm, trip.original));
        let (message, at, read) = if !trip.thrown.is_null() {
            let thrown = vm.exception(trip.thrown);
            let message = message.with("exception", values::class_name(vm, trip.thrown));
            (message.with("kind", "throws"), thrown.at, read)
        } else if let Some(index) = (0..written.len()).find(is_wrong) {
            let mut history = reading.history.iter();
            let set_at = history.find(|(_, fields)| fields.get(index) == Some(&read[index]));
            let set_at = set_at.and_then(|(at, _)| at.clone());
            let message = message
                .with("kind", if set_at.is_some() { "other" } else { "unread" })
                .with("field", &written[index].0)
                .with("written", &written[index].1)
                .with("read", &read[index].1);
            (message, set_at.or(declared_at), read)
        } else if !trip.grown.is_null() {
            (message.with("kind", "grows"), declared_at, fields_of(vm, trip.grown))
        } else {
            return;
        };
        let (fields, method) = ([written, read], reading.name);
        self.fault = Some(Fault { message, fields, method, at, written_at: lines.spot() });
    }
}

pub fn check(evidence: &Evidence) -> Judged {
    let Some(fault) = &evidence.watched()?.round_trips.fault else { return Ok(Said::default()) };
    let site = format!("{}:line{}", fault.method, fault.at.as_ref().map_or(0, |at| at.line));
    let mut places = evidence.in_tasks(fault.written_at.map_or(0, |spot| spot.job), &site);
    places.sort_by_key(|place| matches!(place.phase, Phase::Map(_)));
    places.extend(fault.written_at.iter().flat_map(Spot::places));
    let rows = fault
        .fields
        .each_ref()
        .map(|fields| Vec::from_iter(fields.iter().map(|(name, text)| format!("{name} = {text}"))));
    let differs = Vec::from_iter(rows[0].iter().zip(&rows[1]).map(|(a, b)| a != b));
    let headings = [message!("mistake.wire.written"), message!("mistake.wire.read")];
    let id = Id::Program(Mistake::WriteReadOrder);
    Ok(Said::from_iter([Finding {
        at: fault.at.as_ref().map(ToString::to_string),
        comparison: Some(Comparison::of(
            headings,
            [&rows[0], &rows[1]],
            [differs.clone(), differs],
        )),
        ..evidence.finding(id, fault.message.clone(), evidence.find(places))
    }]))
}

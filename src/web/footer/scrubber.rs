//! The scrubber: a named segment for each phase, and so a map of the job.

use crate::dom::{self, use_size};
use crate::state::{Command, use_actions, use_lang};
use splitscope::i18n::{Lang, Message};
use splitscope::timeline::navigation::Move;
use splitscope::timeline::position::{Phase, Position};
use splitscope::timeline::summary::{JobTasks, RunSummary};
use splitscope::view::picture::{task_class, task_shape};
use splitscope::view::viewer::RunView;
use std::ops::Range;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// The width that a segment needs for its full name and for its short one, in heights of the scrubber.
const NAME_WIDTH: f64 = 3.0;
const SHORT_NAME_WIDTH: f64 = 1.5;
/// The segments that a job needs at least.
const JOB_SEGMENTS: usize = 4;

struct Segment {
    /// Its part of the run, from 0 to 1.
    from: f64,
    to: f64,
    name: Message,
    class: &'static str,
}

/// The jobs of a program follow each other. Those that there is no `room` for are one segment each,
/// and of very many jobs, all before and all after the current one are.
fn segments(summary: &RunSummary, room: usize) -> Vec<Segment> {
    let (count, current) = (summary.jobs.len(), summary.job_index);
    let whole = |jobs: Range<usize>| {
        let (from, width) = summary.share_in(jobs.end - 1, Phase::End);
        let name = message!("phase.jobs", first = jobs.start, last = jobs.end - 1);
        Segment {
            from: summary.share_in(jobs.start, Phase::Submit).0,
            to: from + width,
            name,
            class: "unsorted",
        }
    };
    let others = |jobs: Range<usize>| -> Vec<Segment> {
        match jobs.is_empty() {
            true => Vec::new(),
            false if count + JOB_SEGMENTS <= room => jobs.map(|job| whole(job..job + 1)).collect(),
            false => vec![whole(jobs)],
        }
    };
    if count == 1 || count * JOB_SEGMENTS <= room {
        return (0..count).flat_map(|job| segments_of_job(summary, job, room / count)).collect();
    }
    let (before, after) = (others(0..current), others(current + 1..count));
    let own = segments_of_job(summary, current, room.saturating_sub(before.len() + after.len()));
    before.into_iter().chain(own).chain(after).collect()
}

/// Tasks of one kind share a segment if there is no `room` for one each.
fn segments_of_job(summary: &RunSummary, job: usize, room: usize) -> Vec<Segment> {
    let segment = |first, last, name, class| {
        let (last_from, last_width) = summary.share_in(job, last);
        Segment { from: summary.share_in(job, first).0, to: last_from + last_width, name, class }
    };
    let JobTasks { maps, reduces } = summary.jobs[job];
    let start = match summary.jobs.len() {
        _ if !summary.is_program => message!("phase.submit"),
        1 => message!("phase.main"),
        _ => message!("phase.jobs", first = job, last = job),
    };
    let joins_maps = maps > 1 && 2 + maps + reduces.min(1) > room;
    let joins_reduces = reduces > 1 && 2 + if joins_maps { 1 } else { maps } + reduces > room;
    let mut all = vec![segment(Phase::Submit, Phase::Submit, start, "unsorted")];
    if joins_maps {
        all.push(segment(
            Phase::Map(0),
            Phase::Map(maps - 1),
            message!("phase.maps", count = maps),
            task_class(0),
        ));
    } else {
        let name = |task| message!("phase.map", task = task, shape = task_shape(task));
        all.extend(
            (0..maps).map(|task| {
                segment(Phase::Map(task), Phase::Map(task), name(task), task_class(task))
            }),
        );
    }
    if joins_reduces {
        let name = message!("phase.reduces", count = reduces);
        all.push(segment(Phase::Reduce(0), Phase::Reduce(reduces - 1), name, "reducer"));
    } else {
        let name = |task| message!("phase.reduce", task = task);
        all.extend(
            (0..reduces).map(|task| {
                segment(Phase::Reduce(task), Phase::Reduce(task), name(task), "reducer")
            }),
        );
    }
    all.push(segment(Phase::End, Phase::End, message!("phase.end"), "unsorted"));
    all
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<RunView>,
}

#[component]
pub fn Scrubber(Props { view }: &Props) -> Html {
    let (lang, actions, node) = (use_lang(), use_actions(), use_node_ref());
    let length = use_size(&node).map_or(20.0, |size| size.width / size.height);
    let segments = Rc::new(segments(&view.summary, (length / SHORT_NAME_WIDTH) as usize));
    let is_brief = segments.len() as f64 * NAME_WIDTH > length;
    let (start, width) = view.summary.share(view.step.position.phase);
    let now = if view.step.position == Position::default() {
        0.0
    } else {
        start + width * view.step.within
    };

    let (bar, spans) = (node.clone(), segments.clone());
    let onpointer = actions.callback(move |actions, event: PointerEvent| {
        let Some(bar) = bar.cast::<Element>() else { return };
        if event.type_() == "pointerdown" && event.button() == 0 {
            let _ = bar.set_pointer_capture(event.pointer_id());
        }
        if bar.has_pointer_capture(event.pointer_id()) {
            actions.execute(Command::Go(Move::Scrub(fraction_at(&event, &bar, &spans))));
        }
    });
    html! {
        <div class="scrubber" ref={node} role="slider" tabindex="0" aria-label={lang.word("ui.scrubber")}
            aria-valuenow={format!("{:.0}", now * 100.0)} aria-valuetext={lang.text(&view.location())}
            onpointerdown={onpointer.clone()} onpointermove={onpointer}>
            {for segments.iter().map(|segment| draw(segment, now, is_brief, lang))}
        </div>
    }
}

fn draw(segment: &Segment, now: f64, is_brief: bool, lang: Lang) -> Html {
    let within = (now - segment.from) / (segment.to - segment.from);
    let is_wide = segment.name.id == "phase.maps";
    html! {
        <div class={classes!("segment", segment.class, (within < 0.0).then_some("ahead"), is_wide.then_some("wide"))}>
            {lang.text(&segment.name.clone().with("brief", is_brief))}
            // SVG can place the handle without a style attribute, which a host's policy may forbid.
            if (0.0..1.0).contains(&within) {
                <svg aria-hidden="true"><line x1={percent(within)} x2={percent(within)} y2="100%" /></svg>
            }
        </div>
    }
}

fn percent(fraction: f64) -> String {
    format!("{:.1}%", fraction * 100.0)
}

/// Segments are as wide as their names need, so the pointer is measured against each one.
fn fraction_at(event: &PointerEvent, bar: &Element, segments: &[Segment]) -> f64 {
    let drawn = dom::find_all(bar, ".segment");
    let across = drawn.iter().map(|drawn| dom::fraction_across(event, drawn));
    let under = segments.iter().zip(across).find(|(_, across)| *across < 1.0);
    under.map_or(1.0, |(it, across)| it.from + (it.to - it.from) * across.max(1e-9))
}

//! Hadoop may run a combiner never, once or repeatedly, and promises no order of a key's values.

use super::evidence::Evidence;
use super::output::{self, JobOutput, Tolerance};
use super::{Judged, Mistake, Said};
use crate::findings::{Comparison, Finding, Id, OtherRun};
use crate::hadoop::counters::Counter;
use crate::hadoop::job::Job;
use crate::hadoop::program::probe::Plan;
use crate::hadoop::shuffle::settings::SortSettings;
use crate::scenario::keys::Key;
use crate::timeline::position::{Phase, Place};

const COMBINER: &str = "mapreduce.job.combine.class";
/// A pair's entry in the sort buffer's index.
const INDEX_BYTES: u64 = 16;
/// The parts of a map's output after which it is made to spill.
const SPILL_SHARES: [f64; 3] = [0.55, 0.3, 0.8];

pub fn check(evidence: &Evidence) -> Judged {
    let mut tried = Vec::new();
    let jobs = evidence.timeline.jobs().zip(&evidence.watched()?.jobs);
    for (number, (timeline, usual)) in jobs.enumerate() {
        let Some(combiner) = timeline.job().roles.combiner.map(|it| it.name()) else { continue };
        if timeline.job().reduces() == Ok(0) || tried.contains(&combiner) {
            continue;
        }
        tried.push(combiner);
        if let Some(finding) = check_job(evidence, number, timeline.job(), usual, combiner)? {
            return Ok(Said::from_iter([finding]));
        }
    }
    Ok(Said::default())
}

fn check_job(
    evidence: &Evidence,
    number: usize,
    job: &Job,
    usual: &JobOutput,
    combiner: &str,
) -> Judged<Option<Finding>> {
    let with = |settings| Plan { job: Some(number), settings, ..Plan::default() };
    let without = with(vec![(COMBINER.into(), String::new())]);
    let Some(never) = evidence.run(without.clone())?.jobs.get(number) else { return Ok(None) };
    let is_explained = evidence.has_found(Mistake::CombinerChangesTypes)
        || evidence.has_found(Mistake::KeptReusedObject)
        || evidence.has_found(Mistake::WriteReadOrder);
    if is_explained || never.has_failed && usual.has_failed {
        return Ok(None);
    }
    let spilling = SPILL_SHARES.into_iter().filter_map(|share| spill_settings(job, usual, share));
    for settings in [Vec::new()].into_iter().chain(spilling) {
        let is_usual = settings.is_empty();
        let run = if is_usual {
            Some(usual)
        } else {
            evidence.run(with(settings.clone()))?.jobs.get(number)
        };
        let Some(combined) = run else { continue };
        let mut differs = output::differences([never, combined], Tolerance::OrderOfWords);
        if !differs.iter().flatten().any(|&differs| differs) {
            continue;
        }
        // Other spills also change the order of the values, which is not the combiner's doing.
        let reversed = evidence.run(Plan { reverses: true, ..without.clone() })?.jobs.get(number);
        if let Some(reversed) = reversed.filter(|_| !combined.has_failed) {
            let [unstable, _] = output::differences([never, reversed], Tolerance::OrderOfWords);
            let explained = differs[0].iter().zip(&unstable).filter(|(a, b)| **a && **b).count();
            let counts = differs.each_ref().map(|rows| rows.iter().filter(|&&it| it).count());
            if counts[0].max(counts[1]) <= explained {
                continue;
            }
            differs[0]
                .iter_mut()
                .zip(unstable)
                .for_each(|(differs, unstable)| *differs &= !unstable);
        }
        if !evidence.is_repeatable(number)? {
            break;
        }
        let message = message!(
            "mistake.combiner",
            combiner = combiner,
            usual = is_usual,
            needed = never.has_failed
        );
        let headings = [
            message!("mistake.combiner.never"),
            message!("mistake.combiner.run", usual = is_usual),
        ];
        let place = Place { job: number, phase: Phase::End, ..Place::default() };
        let comparison = Comparison {
            other_run: (!is_usual && number == 0).then_some(OtherRun { conf: settings, place }),
            ..Comparison::of(headings, [&never.rows, &combined.rows], differs)
        };
        let mut names = evidence.watched()?.lines.called.values().map(|called| called.0);
        let reduce = names.find(|name| {
            name.strip_suffix(".reduce").and_then(|it| it.rsplit('.').next()) == Some(combiner)
        });
        let site =
            reduce.map_or("NewCombinerRunner.combine:call".into(), |it| format!("{it}:call"));
        let step = evidence.find(evidence.in_tasks(number, &site));
        let finding = evidence.finding(Id::Program(Mistake::CombinerChangesResult), message, step);
        return Ok(Some(Finding { comparison: Some(comparison), ..finding }));
    }
    Ok(None)
}

/// Settings under which a map spills after this share of its output, and combines again as it merges.
fn spill_settings(job: &Job, usual: &JobOutput, share: f64) -> Option<Vec<(String, String)>> {
    let counters = usual.counters;
    let bytes =
        counters[Counter::MapOutputBytes] + INDEX_BYTES * counters[Counter::MapOutputRecords];
    let buffer = SortSettings::read(job).ok()?.buffer_bytes;
    let percent = (share * bytes as f64 / usual.maps.max(1) as f64 / buffer as f64).min(share);
    let settings =
        [(Key::SpillPercent, format!("{percent:.2e}")), (Key::MinSpillsForCombine, "2".into())];
    (bytes > 0).then(|| settings.map(|(key, value)| (key.name().to_owned(), value)).into())
}

/// Many right programs depend on the order, such as one that lists a key's values.
pub fn remark_on_order(evidence: &Evidence) -> Judged {
    let usual = &evidence.watched()?.jobs;
    let has_choice = |job: &JobOutput| {
        job.counters[Counter::ReduceInputRecords] > job.counters[Counter::ReduceInputGroups]
    };
    // The reversed values are copies, which would mend a kept object as well.
    if evidence.has_found(Mistake::KeptReusedObject) || !usual.iter().any(has_choice) {
        return Ok(Said::default());
    }
    let changed = evidence.changed_by(Plan { reverses: true, ..Plan::default() })?;
    let remark = changed.filter(|(_, [usual, _])| !usual.has_failed).and_then(|(_, outputs)| {
        let differs = output::differences(outputs, Tolerance::Rounding);
        let first = |side: usize| {
            let index = differs[side].iter().position(|&differs| differs)?;
            Some(outputs[side].rows[index].as_bytes())
        };
        Some(message!("remark.value-order", usual = first(0)?, reversed = first(1)?))
    });
    Ok(Said { remarks: Vec::from_iter(remark), ..Said::default() })
}

//! One scenario on both sides, compared as the recorded cases are.

use crate::hadoop::Hadoop;
use crate::support::{comparable, difference, is_traced, traced_methods};
use crate::{engine, json_values};
use anyhow::Result;
use serde_json::{Value, json};

pub enum Verdict {
    /// With how the job ended.
    Same(String),
    /// Hadoop is then not asked, since it may never end.
    Refused(String),
    Differs(String),
}

pub fn our_report(scenario: &Value) -> Result<Result<Value, Verdict>> {
    Ok(match engine::ask(&["run", "--json", "-"], scenario)? {
        Ok(printed) => Ok(serde_json::from_slice(&printed)?),
        Err(verdict) => Err(verdict),
    })
}

pub fn verdict(report: &Value, difference: Option<String>) -> Verdict {
    let mut spills = report["spills"].as_array().into_iter().flatten();
    let has_merged = spills.any(|spills| spills.as_u64() > Some(1));
    let success =
        if has_merged { "succeeded, with a map that spilled more than once" } else { "succeeded" };
    let outcome = report["exception"].as_str().unwrap_or(success);
    difference.map_or_else(|| Verdict::Same(outcome.to_owned()), Verdict::Differs)
}

pub fn reports(hadoop: &mut Hadoop, scenario: &Value) -> Result<Verdict> {
    let ours = match our_report(scenario)? {
        Ok(report) => comparable(report, scenario, true),
        Err(verdict) => return Ok(verdict),
    };
    let theirs = comparable(hadoop.run(scenario)?, scenario, true);
    let outcomes = [&theirs, &ours].map(|report| json!([report["status"], report["exception"]]));
    let differs = difference(&outcomes[0], &outcomes[1], "outcome");
    Ok(verdict(&ours, differs.or_else(|| difference(&theirs, &ours, ""))))
}

pub fn traces(hadoop: &mut Hadoop, scenario: &Value) -> Result<Verdict> {
    let (report, printed) = match (our_report(scenario)?, engine::ask(&["trace", "-"], scenario)?) {
        (Ok(report), Ok(printed)) => (report, printed),
        (Err(verdict), _) | (_, Err(verdict)) => return Ok(verdict),
    };
    let theirs = hadoop.trace(scenario)?;
    let mut methods = traced_methods();
    methods.extend(theirs.iter().map(|step| step["method"].clone()));
    let ours = json_values(&printed)?.into_iter().filter(|step| is_traced(step, &methods));
    Ok(verdict(&report, difference(&theirs.into(), &ours.collect(), "steps")))
}

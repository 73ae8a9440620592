//! The recorded programs, on clusters that they were not recorded on.

use crate::support::cases;
use fastrand::Rng;
use serde_json::Value;

/// Each with whether splitscope may refuse it.
pub fn varied(first_seed: u64, count: usize) -> Vec<(Value, bool)> {
    let mut programs = cases(|name| name.contains("program"));
    // These name paths on their authors' computers, which the real Hadoop does not have.
    programs.retain(|case| !case["scenario"]["title"].to_string().contains("-pasted"));
    let vary = |seed| {
        let mut random = Rng::with_seed(seed);
        let mut scenario = programs[random.usize(..programs.len())]["scenario"].clone();
        scenario["title"] = format!("{} {seed}", scenario["title"].as_str().unwrap_or("")).into();
        scenario["conf"]["dfs.blocksize"] = random.u32(24..400).to_string().into();
        if random.bool() {
            scenario["conf"]["mapreduce.job.reduces"] = random.u32(1..4).to_string().into();
        }
        // The rest of such a program's output depends on when the spill thread runs.
        if random.bool() && !scenario["sources"].to_string().contains("System.out") {
            scenario["sortBuffer"] = random.u32(320..1200).into();
        }
        (scenario, false)
    };
    (first_seed..).take(count).map(vary).collect()
}

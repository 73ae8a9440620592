//! Makes a scenario smaller for as long as it still shows a fault.

use crate::{file_bytes, file_entry};
use serde_json::Value;
use splitscope::hadoop::io::compress::Codec;

/// Each try costs a Hadoop job.
const MOST_TRIES: usize = 250;

pub fn shrink(mut scenario: Value, mut shows_fault: impl FnMut(&Value) -> bool) -> Value {
    let (mut next, mut in_vain) = (0, 0);
    let mut candidates = smaller(&scenario);
    for _ in 0..MOST_TRIES {
        if in_vain >= candidates.len() {
            break;
        }
        // After a success, going on from the same place spares the tries that have just failed.
        next %= candidates.len();
        if shows_fault(&candidates[next]) {
            scenario = candidates.swap_remove(next);
            candidates = smaller(&scenario);
            in_vain = 0;
        } else {
            next += 1;
            in_vain += 1;
        }
    }
    scenario
}

/// Every scenario that is one change simpler, the greatest changes first.
fn smaller(scenario: &Value) -> Vec<Value> {
    let mut found = Vec::new();
    let mut change = |place: &str, edit: &dyn Fn(&mut Value)| {
        let mut changed = scenario.clone();
        changed.pointer_mut(place).map(edit);
        if changed != *scenario {
            found.push(changed);
        }
    };
    let remove = |key: &str| {
        let key = key.to_owned();
        move |object: &mut Value| drop(object.as_object_mut().map(|object| object.remove(&key)))
    };
    let entries = |field: &str| scenario[field].as_object().into_iter().flatten();
    let files = scenario["files"].as_array().map_or(&[][..], Vec::as_slice);

    for index in 0..files.len() {
        change("/files", &|files| drop(files.as_array_mut().map(|files| files.remove(index))));
        change(&format!("/files/{index}"), &remove("length"));
    }
    for field in ["combiner", "job", "nodes"] {
        change("", &remove(field));
    }
    for field in ["conf", "reader"] {
        for (key, _) in entries(field) {
            change(&format!("/{field}"), &remove(key));
        }
    }
    for (index, file) in files.iter().enumerate() {
        let (path, bytes) = (file["path"].as_str().unwrap_or_default(), file_bytes(file));
        // Cutting a compressed file would only break it.
        let compressed = Codec::for_path(path) != Ok(None);
        let pieces = [2, 4, 8, 16].map(|count| bytes.len().div_ceil(count));
        for (at, &piece) in pieces.iter().enumerate().filter(|_| !compressed) {
            if piece == 0 || pieces[..at].contains(&piece) {
                break;
            }
            for start in (0..bytes.len()).step_by(piece) {
                let rest = [&bytes[..start], &bytes[bytes.len().min(start + piece)..]].concat();
                if file.get("length").is_none() {
                    change(&format!("/files/{index}"), &|file| *file = file_entry(path, &rest));
                }
            }
        }
    }
    // Smaller sizes let the files shrink further, but not so small that tasks multiply.
    let bytes: usize = files.iter().map(|file| file_bytes(file).len()).sum();
    for (key, value) in entries("conf") {
        let number = value.as_u64().or_else(|| value.as_str()?.parse().ok());
        if let Some(number) = number.filter(|&number| number > 1 + bytes as u64 / 8) {
            change(&format!("/conf/{key}"), &|value| *value = (number / 2).to_string().into());
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn keeps_only_what_the_fault_needs() {
        let scenario = json!({
            "files": [{"path": "a", "text": "other"}, {"path": "b", "text": "one\ntwo\rthree\nfour"}],
            "conf": {"dfs.blocksize": "64", "dfs.replication": "2"},
            "job": "word-count",
        });
        let small = shrink(scenario, |scenario| {
            scenario["files"].to_string().contains("\\r")
                && scenario["conf"]["dfs.blocksize"].is_string()
        });
        assert_eq!(
            small,
            json!({"files": [{"path": "b", "text": "\r"}], "conf": {"dfs.blocksize": "1"}})
        );
    }
}

//! Scenarios that spill: small sort buffers, few keys, and values whose order shows in the output.

use super::Dice;
use serde_json::{Value, json};

const KEYS: [&str; 16] = [
    "a",
    "b",
    "be",
    "to",
    "not",
    "or",
    "Z",
    "question",
    "questions",
    "questioned",
    "数据",
    "山",
    "é",
    "0",
    "10",
    "that",
];

/// Gives any scenario random settings of the shuffle. Tells whether one may be refused.
pub(super) fn add_settings(dice: &mut Dice, scenario: &mut Value, is_scaled: bool) -> bool {
    let mut size = 1 << 20;
    if is_scaled {
        let most = dice.pick(&[256, 320, 600, 2000]);
        size = dice.number(256, most);
        (scenario["version"], scenario["sortBuffer"]) = (2.into(), size.into());
    } else if dice.percent(90) {
        // Hadoop spends most of a tiny task on clearing the default buffer.
        scenario["conf"]["mapreduce.task.io.sort.mb"] = dice.number(1, 4).into();
    }
    let conf = &mut scenario["conf"];
    let percent = dice.pick(&[0.001, 0.1, 0.25, 0.5, 0.6, 0.75, 0.81, 0.9, 0.97]);
    if dice.percent(35) && (size / 16 * 16) as f64 * (1.0 - percent) >= 48.0 {
        conf["mapreduce.map.sort.spill.percent"] = percent.to_string().into();
    }
    if dice.percent(40) {
        conf["mapreduce.task.io.sort.factor"] = dice.number(2, 6).into();
    }
    if dice.percent(30) {
        conf["mapreduce.map.combine.minspills"] = dice.number(0, 6).into();
    }
    if dice.percent(10) {
        conf["mapreduce.output.textoutputformat.separator"] =
            dice.pick(&[",", " ", "", "：：", "\n"]).into();
    }
    let is_odd = dice.percent(3);
    if is_odd {
        let key = dice.pick(&[
            "mapreduce.task.io.sort.mb",
            "mapreduce.task.io.sort.factor",
            "mapreduce.map.sort.spill.percent",
            "mapreduce.map.combine.minspills",
        ]);
        let odd = [
            "0", "1", "-1", "2", "80", "2048", "", " .5 ", "0.5f", "5e-1", "80%", "inf", "0x2",
            "３",
        ];
        conf[key] = dice.pick(&odd).into();
    }
    is_odd
}

pub(super) fn scenario(dice: &mut Dice) -> Value {
    let job = dice.pick(&[
        "identity",
        "identity",
        "identity",
        "word-count",
        "word-count",
        "merge-files",
        "inverted-index",
    ]);
    let keys = &KEYS[dice.number(0, 8)..][..dice.number(1, 8)];
    let longest = dice.pick(&[0, 0, 12, 60, 200, 700]);
    let mut number = 0;
    let mut line = |dice: &mut Dice| {
        number += 1;
        let padding =
            if dice.percent(15) { "x".repeat(dice.number(0, longest)) } else { String::new() };
        let key = dice.pick(keys);
        match job {
            "identity" if dice.percent(20) => format!("{key}{padding}\t{number}\n"),
            "identity" => format!("{key}\t{number}{padding}\n"),
            _ => {
                let more: String =
                    (0..dice.number(0, 4)).map(|_| format!(" {}", dice.pick(keys))).collect();
                format!("{key}{padding}{more}\n")
            }
        }
    };
    let file = |index| {
        let most = dice.pick(&[30, 80, 300]);
        let text: String = (0..dice.number(12, most)).map(|_| line(dice)).collect();
        json!({"path": format!("{index}.txt"), "text": text})
    };
    let count = [1, 1, 2, 3, 5][keys.len() % 5];
    let files: Vec<Value> = (0..count).map(file).collect();
    let mut conf = json!({"mapreduce.job.reduces": dice.pick(&[1, 1, 2, 2, 3, 5])});
    if job == "identity" && dice.percent(90) {
        let format = "org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat";
        conf["mapreduce.job.inputformat.class"] = format.into();
    }
    let combiner = job == "word-count" && dice.percent(70);
    json!({"files": files, "conf": conf, "job": job, "combiner": combiner})
}

//! The project's README: how to run it, what to expect, and what the cluster needs for that.

use super::driver::{format, leaves_order_open};
use super::program::Exported;
use super::{Transfer, transfers};
use crate::hadoop::counters::Counter;
use crate::i18n::Message;
use crate::i18n::{Lang, Style};
use crate::scenario::keys::{Format, Key};
use crate::scenario::{Scenario, limits};
use crate::timeline::Timeline;
use crate::timeline::summary::Outcome;

/// A NameNode's defaults for dfs.namenode.fs-limits.min-block-size and .max-blocks-per-file.
const SMALLEST_BLOCK: u64 = limits::MIB;
const MOST_BLOCKS: u64 = 10_000;

pub struct Readme(String, Lang);

impl Readme {
    /// Markup comes from the catalogue. In plain text, whatever could be more is escaped.
    pub fn write(&mut self, lead: &str, message: Message) {
        self.0 += lead;
        for piece in self.1.say(&message) {
            if piece.style == Style::Code {
                self.0.extend(["`", &piece.text.replace('`', "'"), "`"]);
                continue;
            }
            for c in piece.text.chars() {
                self.0.extend("\\`*_[]<>&~#|!".contains(c).then_some('\\').into_iter().chain([c]));
            }
        }
        self.0 += "\n\n";
    }

    fn property(&mut self, limit: &str, value: u64) {
        self.0 += &format!(
            "    <property>\n      <name>dfs.namenode.fs-limits.{limit}</name>\n      \
             <value>{value}</value>\n    </property>\n\n"
        );
    }
}

pub fn readme(
    scenario: &Scenario,
    timeline: &Timeline,
    program: Option<&Exported>,
    outcome: &Outcome,
    lang: Lang,
) -> String {
    let mut readme = Readme(String::new(), lang);
    let runner = &timeline.survey.runner;
    let name = program.map_or(scenario.job.name(), |program| program.main);
    let title = if scenario.title.is_empty() { name } else { &scenario.title };
    readme.write("# ", message!("export.title", title = title));
    readme.write("", message!("export.intro"));
    readme.0 += "    bash run.sh\n\n";
    readme.write("", message!("export.script"));

    readme.write("## ", message!("export.expect"));
    if let Outcome::Failed(exception) = outcome {
        readme.write("", message!("export.fails", exception = &*exception.class));
        readme.write("", exception.cause.clone());
    } else if program.is_none() {
        let (maps, records) = (runner.splits.len(), runner.counters[Counter::MapInputRecords]);
        readme.write("", message!("export.succeeds", maps = maps, records = records));
        if leaves_order_open(scenario) {
            readme.write("", message!("export.order"));
        }
        if runner.counters[Counter::SpilledRecords] > 0 {
            readme.write("", message!("export.spills"));
        }
    }
    if let Some(program) = program {
        program.write_expectation(outcome, &mut readme);
    }
    if let Some(bytes) = scenario.sort_buffer {
        readme.write("", message!("export.sort-buffer", bytes = bytes));
    }

    readme.write("## ", message!("export.cluster"));
    readme.write("", message!("export.defaults"));
    let block_size = timeline.job().fs.block_size;
    if block_size < SMALLEST_BLOCK {
        readme.write("", message!("export.tiny-blocks", size = block_size));
        readme.property("min-block-size", block_size);
    }
    let blocks = scenario.files.iter().map(|file| file.length.div_ceil(block_size)).max();
    if let Some(blocks) = blocks.filter(|&blocks| blocks > MOST_BLOCKS) {
        readme.write("", message!("export.many-blocks", blocks = blocks));
        readme.property("max-blocks-per-file", blocks);
    }
    if format(scenario) == Some(Format::CombineText) {
        readme.write("", message!("export.placement", nodes = u32::from(scenario.nodes)));
    }
    if let Some(program) = program {
        program.write_settings(&mut readme);
    } else {
        for (key, _) in scenario.conf.iter().filter(|(key, _)| Key::named(key).is_none()) {
            readme.write("", message!("export.left-out", key = key));
        }
    }
    if transfers(scenario).any(|(_, transfer)| transfer == Transfer::Dropped) {
        readme.write("", message!("export.checksums"));
    }
    readme.0.pop();
    readme.0
}

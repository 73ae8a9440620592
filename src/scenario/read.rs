//! From JSON to a scenario, with a refusal that names the place of any mistake.

use super::json::Node;
use super::{
    Content, InputFile, JobKind, ProgramSources, ReaderSwitches, SORT_BUFFER, Scenario, SourceFile,
    VERSION, limits,
};
use crate::i18n::Message;
use base64::prelude::*;

const FIELDS: [&str; 12] = [
    "version",
    "title",
    "files",
    "conf",
    "job",
    "combiner",
    "sortBuffer",
    "nodes",
    "reader",
    "sources",
    "main",
    "args",
];

impl Scenario {
    pub fn parse(bytes: &[u8]) -> Result<Self, Message> {
        super::check::scenario_size(bytes.len() as u64)?;
        Self::read(&Node::root(bytes)?)
    }

    pub fn read(json: &Node) -> Result<Self, Message> {
        let root = json.as_root().object()?;
        // First, because a newer version may well have fields that this one does not know.
        if let Some(version) = root.get("version") {
            let version = version.number(1, u64::MAX >> 1)?;
            if version > VERSION {
                return Err(message!("refusal.newer-version", version = version, known = VERSION));
            }
        }
        root.only(&FIELDS)?;
        let mut scenario = Self::default();
        if let Some(title) = root.get("title") {
            scenario.title = title.text()?;
        }
        for file in root.required("files")?.items()? {
            scenario.files.push(read_file(&file)?);
        }
        if let Some(conf) = root.get("conf") {
            for (key, json) in conf.object()?.fields {
                scenario.conf.push((key, json.setting()?));
            }
        }
        if let Some(job) = root.get("job") {
            scenario.job = JobKind::named(&job.text()?)?;
        }
        if let Some(combiner) = root.get("combiner") {
            scenario.combiner = combiner.flag()?;
        }
        if let Some(bytes) = root.get("sortBuffer") {
            let (least, most) = SORT_BUFFER.into_inner();
            scenario.sort_buffer = Some(bytes.number(least.into(), most.into())? as u32);
        }
        if let Some(nodes) = root.get("nodes") {
            scenario.nodes = nodes.number(1, limits::NODES.into())? as u8;
        }
        if let Some(reader) = root.get("reader") {
            let reader = reader.object()?;
            reader.only(&ReaderSwitches::NAMES)?;
            for (name, switch) in ReaderSwitches::NAMES.into_iter().zip(scenario.reader.each_mut())
            {
                *switch = reader.get(name).map_or(Ok(*switch), |on| on.flag())?;
            }
        }
        if let Some(sources) = root.get("sources") {
            let texts = |json: &Node| json.items()?.iter().map(Node::text).collect();
            scenario.program = Some(ProgramSources {
                sources: sources.items()?.iter().map(read_source).collect::<Result<_, _>>()?,
                main: root.get("main").map(|main| main.text()).transpose()?,
                args: root.get("args").map(texts).transpose()?,
            });
        }
        let strays = match scenario.program {
            Some(_) => &["job", "combiner", "reader"][..],
            None => &["main", "args"],
        };
        if let Some(&field) = strays.iter().find(|field| root.get(field).is_some()) {
            let sources = scenario.program.is_some();
            return Err(message!("program.stray-field", field = field, sources = sources));
        }
        scenario.check()?;
        Ok(scenario)
    }
}

fn read_source(json: &Node) -> Result<SourceFile, Message> {
    let source = json.object()?;
    source.only(&["path", "text"])?;
    Ok(SourceFile {
        path: source.required("path")?.text()?,
        text: source.required("text")?.text()?,
    })
}

fn read_file(json: &Node) -> Result<InputFile, Message> {
    let file = json.object()?;
    file.only(&["path", "text", "base64", "length"])?;
    let path = file.required("path")?.text()?;
    let bytes = match (file.get("text"), file.get("base64")) {
        (Some(text), None) => text.text()?.into_bytes(),
        (None, Some(base64)) => {
            // Tools such as `base64` wrap their output.
            let digits: String = base64.text()?.split_ascii_whitespace().collect();
            BASE64_STANDARD
                .decode(digits)
                .map_err(|_| message!("refusal.base64", place = &base64.name))?
        }
        _ => return Err(message!("refusal.text-or-base64", place = &json.name)),
    };
    let length =
        file.get("length").map_or(Ok(bytes.len() as u64), |n| n.number(0, limits::FILE_BYTES))?;
    Ok(InputFile { path, content: Content::Inline(bytes.into()), length })
}

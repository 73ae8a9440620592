//! `splitscope export`: the Java project, in a directory or a .zip.

use super::input::Input;
use crate::export::{files_left_out, project, zip};
use crate::i18n::Lang;
use crate::i18n::Message;
use crate::scenario::Content;
use crate::timeline::Timeline;
use crate::timeline::survey::{Retention, Survey};
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Never overwrites a file.
pub fn export(input: &Input, to: &Path, lang: Lang) -> Result<Message, Message> {
    let name = to.display().to_string();
    if to.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(message!("export.not-empty", path = name));
    }
    let opened = input.open()?;
    let mut timeline =
        Timeline::over(Survey::new(opened.job()?, Retention::default().without_checkpoints()));
    timeline.survey.finish();
    let files = project(&opened.scenario, &timeline, lang)?;
    if to.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("zip")) {
        let zip = zip(&to.file_stem().unwrap_or_default().to_string_lossy(), &files)?;
        create(to, |file| file.write_all(&zip))?;
    } else {
        for made in &files {
            create(&to.join(&made.path), |file| file.write_all(&made.bytes))?;
        }
        // The files that were too large to hold in memory.
        let left_out: HashSet<String> = files_left_out(&opened.scenario).into_iter().collect();
        for file in opened.scenario.files.iter().filter(|file| left_out.contains(&file.path)) {
            let path = to.join("input").join(&file.path);
            if let Content::Attached(number) = &file.content {
                let from = &opened.on_disk[*number as usize];
                create(&path, |file| io::copy(&mut File::open(from)?, file).map(drop))?;
            }
        }
    }
    Ok(message!("export.written", path = name))
}

fn create(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Message> {
    let created =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create_new(path));
    created.and_then(|mut file| fill(&mut file)).map_err(|error| {
        message!(
            "export.cannot-write",
            path = path.display().to_string(),
            reason = error.to_string()
        )
    })
}

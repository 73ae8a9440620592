//! The Files tab: the list, and the form of the selected file.

use super::incoming::Purpose;
use super::widgets::{area, button, labelled, line, menu, mistake, set};
use super::{Edit, Field};
use crate::editor::files::{replace, unused_name};
use crate::editor::form::FileForm;
use crate::hadoop::configuration::parse_long_bytes;
use crate::hadoop::io::compress::Codec;
use crate::i18n::Message;
use crate::i18n::size;
use crate::scenario::{InputFile, Scenario, limits};
use crate::web::ui::{Ui, div, paragraph, span};
use std::cell::{RefCell, RefMut};
use yew::Html;

/// How many files are listed at once.
const LISTED: usize = 60;

#[derive(Default)]
pub struct State {
    pub selected: usize,
    pub filter: String,
    /// Kept while its file stays the same, since it holds choices that leave no trace in the
    /// bytes, such as CRLF for a text of one line.
    form: RefCell<Option<(InputFile, Result<FileForm, Message>)>>,
}

impl State {
    fn form(&self, file: &InputFile) -> RefMut<'_, Result<FileForm, Message>> {
        RefMut::map(self.form.borrow_mut(), |kept| {
            kept.take_if(|kept| kept.0 != *file);
            &mut kept.get_or_insert_with(|| (file.clone(), FileForm::read(file))).1
        })
    }

    pub fn add_or_remove(&mut self, scenario: &mut Scenario, adds: bool) {
        let files = &mut scenario.files;
        if adds {
            (self.selected, self.filter) = (files.len(), String::new());
            files.push(InputFile::new(unused_name(files), &[]));
        } else if self.selected < files.len() {
            files.remove(self.selected);
        }
    }

    pub fn unlock(&self, scenario: &Scenario) {
        if let Some(Ok(form)) =
            scenario.files.get(self.selected).map(|file| self.form(file)).as_deref_mut()
        {
            form.loss = None;
        }
    }

    pub fn set(
        &mut self,
        scenario: &mut Scenario,
        field: Field,
        text: &str,
        index: usize,
    ) -> Result<(), Message> {
        let Some(mut file) = scenario.files.get(self.selected).cloned() else { return Ok(()) };
        let mut kept = self.form(&file);
        let old_codec = Codec::for_path(&file.path);
        match (field, &mut *kept) {
            (Field::Name, _) => file.path = text.to_owned(),
            (_, Ok(form @ FileForm { loss: None, .. })) => {
                match field {
                    Field::Text => form.text = text.to_owned(),
                    Field::LineEnd => form.line_end = index,
                    Field::Bom => form.bom = index == 1,
                    Field::Codec => {
                        file.path = form
                            .compress(Codec::ALL.get(index.wrapping_sub(1)).copied(), &file.path)
                    }
                    Field::Piece => {
                        form.piece = length(text)?.map(|piece| piece.min(u32::MAX.into()) as usize)
                    }
                    _ => form.repeat = length(text)?,
                }
                file = form.write(&file.path)?;
            }
            _ => {}
        }
        drop(kept);
        let replaced = replace(scenario, self.selected, file.clone());
        // Under another suffix the same bytes mean something else, so they are read anew.
        let is_stale = match field {
            Field::Name => old_codec.ok() != Codec::for_path(&file.path).ok(),
            _ => field == Field::Codec && replaced.is_err(),
        };
        match self.form.get_mut() {
            kept if is_stale => *kept = None,
            Some(kept) if replaced.is_ok() => kept.0 = file,
            _ => {}
        }
        replaced
    }
}

fn length(text: &str) -> Result<Option<u64>, Message> {
    let length =
        parse_long_bytes(text).filter(|length| (1..=limits::FILE_BYTES as i64).contains(length));
    if length.is_none() && !text.trim().is_empty() {
        return Err(message!("editor.not-a-length", typed = text));
    }
    Ok(length.map(i64::unsigned_abs))
}

pub fn tab(ui: &Ui, scenario: &Scenario) -> Html {
    let state = &ui.app.editor.files;
    let adders = vec![
        button(ui, "editor.add", Edit::AddFile),
        button(ui, "editor.pick", Edit::Pick(Purpose::Data)),
    ];
    let is_long = scenario.files.len() > LISTED || !state.filter.is_empty();
    let filter = if is_long {
        line(ui, "editor.filter", Field::Filter, &state.filter, String::new())
    } else {
        Html::default()
    };
    let side = div("shelf", vec![div("row", adders), filter, list(ui, state, scenario)]);
    let file = scenario.files.get(state.selected);
    div(
        "files",
        vec![
            side,
            file.map_or_else(
                || paragraph("soft", ui.word("editor.no-files")),
                |file| selected(ui, state, file),
            ),
        ],
    )
}

fn list(ui: &Ui, state: &State, scenario: &Scenario) -> Html {
    let files = scenario.files.iter().enumerate();
    let found: Vec<_> = files.filter(|(_, file)| file.path.contains(&*state.filter)).collect();
    let selected = found.iter().position(|found| found.0 == state.selected).unwrap_or(0);
    let first = selected / LISTED * LISTED;
    let end = found.len().min(first + LISTED);
    let page = |at: usize, count: usize| {
        let to = found.get(at).filter(|_| count > 0);
        to.map(|to| {
            ui.button(
                "link plain",
                ui.text(&message!("ui.more", count = count)),
                Edit::Select(to.0).into(),
            )
        })
        .unwrap_or_default()
    };
    let mut rows = vec![page(first.saturating_sub(LISTED), first)];
    for &(index, file) in &found[first..end] {
        let name = ui.toggle(
            "plain mono",
            file.path.clone(),
            index == state.selected,
            Edit::Select(index).into(),
        );
        rows.push(div("entry", vec![name, span("soft", size(file.length))]));
    }
    rows.push(page(end, found.len() - end));
    rows.push(paragraph("soft", ui.word("editor.drop-hint")));
    div("entries", rows)
}

fn selected(ui: &Ui, state: &State, file: &InputFile) -> Html {
    let name = line(ui, "editor.name", Field::Name, &file.path, String::new());
    let mut parts = vec![
        div("row name", vec![name, button(ui, "editor.remove", Edit::RemoveFile)]),
        mistake(ui, Field::Name),
    ];
    match &*state.form(file) {
        Err(why) => parts.push(paragraph("soft", ui.say(why))),
        Ok(form) => {
            parts.push(area(
                ui,
                "editor.text",
                Field::Text,
                &form.text,
                form.loss.is_some(),
                ui.word("editor.text-hint"),
            ));
            parts.push(match &form.loss {
                Some(loss) => div(
                    "row",
                    vec![paragraph("", ui.say(loss)), button(ui, "editor.unlock", Edit::Unlock)],
                ),
                None => storage(ui, form),
            });
            parts.extend(
                [Field::Text, Field::Codec, Field::Piece, Field::Repeat]
                    .map(|field| mistake(ui, field)),
            );
        }
    }
    div("file", parts)
}

fn storage(ui: &Ui, form: &FileForm) -> Html {
    let choice = |label, field, options, chosen| {
        labelled(ui.word(label).into(), menu(ui, label, field, options, chosen))
    };
    let number = |label, field, number: Option<u64>, hint| {
        line(
            ui,
            label,
            field,
            &number.map(|number| number.to_string()).unwrap_or_default(),
            ui.word(hint),
        )
    };
    let codecs =
        vec![ui.word("editor.uncompressed"), "gzip".into(), "deflate".into(), "bzip2".into()];
    let mut parts = vec![
        choice(
            "editor.line-ends",
            Field::LineEnd,
            vec!["LF".into(), "CRLF".into(), "CR".into()],
            form.line_end,
        ),
        ui.checkbox("BOM".into(), form.bom, set(Field::Bom, usize::from(!form.bom))),
        number("editor.repeat", Field::Repeat, form.repeat, "editor.repeat-hint"),
        choice(
            "editor.codec",
            Field::Codec,
            codecs,
            form.codec.map_or(0, |codec| codec as usize + 1),
        ),
    ];
    if let Some(codec) = form.codec {
        let label =
            if codec.is_splittable() { "editor.block-bytes" } else { "editor.member-bytes" };
        parts.push(number(
            label,
            Field::Piece,
            form.piece.map(|piece| piece as u64),
            "editor.piece-hint",
        ));
    }
    div("row storage", parts)
}

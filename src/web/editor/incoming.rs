//! Files that are dropped on the page or picked from the disk.

use super::{Edit, change};
use crate::editor::files::{
    INLINE_FILE_BYTES, add, find_missing, fit_blocks, fit_job, inline_room, total,
};
use crate::i18n::Message;
use crate::scenario::json::Json;
use crate::scenario::{Content, InputFile, Scenario, limits};
use crate::timeline::position::Place;
use crate::view::real_source::{self, RealSource};
use crate::web::app::{Action, App};
use crate::web::dom;
use crate::web::ui::Ui;
use js_sys::{Array, Function, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    DataTransfer, File, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry,
    HtmlInputElement,
};
use yew::{Callback, Context, DragEvent};

/// A longer .json that is dropped is taken for data, unread.
const DROPPED_SCENARIO_BYTES: u64 = 4 * limits::MIB;
const PROGRESS_FILES: usize = 250;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The files themselves tell.
    Dropped,
    Data,
    Scenario,
    Source,
}

pub struct Arrival {
    path: String,
    file: File,
    /// None if the file stays on the disk.
    bytes: Option<Vec<u8>>,
}

fn dragged_files(event: &DragEvent) -> Option<DataTransfer> {
    let dragged = event.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0))?;
    event.prevent_default();
    Some(dragged)
}

pub fn accept_drag(event: DragEvent) {
    dragged_files(&event);
}

pub fn drop_listener(ui: &Ui) -> Callback<DragEvent> {
    let send = ui.send.reform(Action::Editor);
    let room = inline_room(ui.app.scenarios.first().map_or(&[], |scenario| &scenario.files));
    Callback::from(move |event| {
        let Some(items) = dragged_files(&event).map(|data| data.items()) else { return };
        // Only an entry can be a folder, but a file that is not on the disk has none.
        let sources = (0..items.length()).filter_map(|index| {
            let item = items.get(index)?;
            let folder =
                item.webkit_get_as_entry().ok().flatten().filter(FileSystemEntry::is_directory);
            folder.map(JsValue::from).or_else(|| Some(item.get_as_file().ok()??.into()))
        });
        take(sources.collect(), Purpose::Dropped, room, send.clone());
    })
}

pub fn pick(
    purpose: Purpose,
    scenario: &Scenario,
    send: Callback<Edit>,
) -> Option<HtmlInputElement> {
    let input: HtmlInputElement = dom::document().create_element("input").ok()?.unchecked_into();
    input.set_type("file");
    input.set_multiple(purpose != Purpose::Scenario);
    let (picker, room) = (input.clone(), inline_room(&scenario.files));
    let picked = Closure::once_into_js(move || {
        take(Array::from(&picker.files().into()).to_vec(), purpose, room, send)
    });
    input.set_onchange(Some(picked.unchecked_ref()));
    input.click();
    Some(input)
}

/// `sources` are files and folders; `room` is for the bytes that are copied.
fn take(sources: Vec<JsValue>, purpose: Purpose, room: u64, send: Callback<Edit>) {
    spawn_local(async move {
        send.emit(match read(sources, purpose, room, &send).await {
            Ok(arrivals) => Edit::Arrived(purpose, arrivals.into()),
            Err(refusal) => Edit::Note(Some(refusal)),
        });
    });
}

fn called_back(start: &dyn Fn(&Function, &Function)) -> Promise {
    Promise::new(&mut |resolve, reject| start(&resolve, &reject))
}

async fn read(
    mut sources: Vec<JsValue>,
    purpose: Purpose,
    mut room: u64,
    send: &Callback<Edit>,
) -> Result<Vec<Arrival>, Message> {
    let is_alone = sources.len() == 1;
    let mut arrivals: Vec<Arrival> = Vec::new();
    while let Some(source) = sources.pop() {
        // Entries have no class to test for. A file is taken for one that is no folder.
        let entry: &FileSystemEntry = source.unchecked_ref();
        let path = match source.dyn_ref::<File>() {
            Some(file) => file.name(),
            // One folder alone stands for the input directory itself.
            None => entry
                .full_path()
                .splitn(2 + usize::from(is_alone), '/')
                .last()
                .unwrap_or_default()
                .to_owned(),
        };
        let unreadable = |_| message!("editor.unreadable-file", path = &path);
        let file: File = if source.has_type::<File>() {
            source.unchecked_into()
        } else if entry.is_directory() {
            let reader = source.unchecked_ref::<FileSystemDirectoryEntry>().create_reader();
            loop {
                let batch = called_back(&|done, failed| {
                    drop(reader.read_entries_with_callback_and_callback(done, failed))
                });
                let batch = JsFuture::from(batch)
                    .await
                    .map_err(unreadable)?
                    .unchecked_into::<Array>()
                    .to_vec();
                if batch.is_empty() || sources.len() > limits::FILES {
                    break;
                }
                sources.extend(batch);
            }
            continue;
        } else {
            let entry: &FileSystemFileEntry = source.unchecked_ref();
            let file =
                called_back(&|done, failed| entry.file_with_callback_and_callback(done, failed));
            JsFuture::from(file).await.map_err(unreadable)?.unchecked_into()
        };
        if arrivals.len() + sources.len() >= limits::FILES {
            return Err(message!("refusal.too-many-files", limit = limits::FILES));
        }
        let size = file.size() as u64;
        let is_copied = match purpose {
            Purpose::Scenario => size <= limits::SCENARIO_BYTES,
            Purpose::Dropped if is_alone && arrivals.is_empty() && path.ends_with(".json") => {
                size <= DROPPED_SCENARIO_BYTES
            }
            _ if purpose != Purpose::Data && real_source::listed(&path).is_some() => {
                size <= INLINE_FILE_BYTES
            }
            _ => size <= room.min(INLINE_FILE_BYTES),
        };
        let mut bytes = None;
        if is_copied {
            room = room.saturating_sub(size);
            bytes = Some(
                Uint8Array::new(&JsFuture::from(file.array_buffer()).await.map_err(unreadable)?)
                    .to_vec(),
            );
        }
        let at = arrivals.partition_point(|earlier| earlier.path < path);
        arrivals.insert(at, Arrival { path, file, bytes });
        if arrivals.len().is_multiple_of(PROGRESS_FILES) {
            send.emit(Edit::Note(Some(message!("editor.reading", count = arrivals.len()))));
        }
    }
    Ok(arrivals)
}

pub fn receive(app: &mut App, ctx: &Context<App>, purpose: Purpose, arrivals: &[Arrival]) {
    let is_scenario = |only: &Arrival| {
        let json = only.bytes.as_deref().filter(|_| only.path.ends_with(".json")).map(Json::parse);
        json.is_some_and(|json| json.is_ok_and(|json| json.get("files").is_some()))
    };
    let has_sources = arrivals.iter().any(|arrival| real_source::listed(&arrival.path).is_some());
    app.editor.note = match (purpose, arrivals) {
        (_, []) => Some(message!("editor.nothing-arrived")),
        (Purpose::Scenario, [only]) => return open(app, ctx, only),
        (Purpose::Dropped, [only]) if is_scenario(only) => return open(app, ctx, only),
        (Purpose::Source, _) => Some(open_sources(app, arrivals)),
        (Purpose::Dropped, _) if has_sources => Some(open_sources(app, arrivals)),
        _ => add_data(app, ctx, arrivals),
    };
}

fn open(app: &mut App, ctx: &Context<App>, arrival: &Arrival) {
    let too_large =
        message!("refusal.scenario-too-large", mib = limits::SCENARIO_BYTES / limits::MIB);
    let opened = arrival.bytes.as_deref().ok_or(too_large).and_then(Scenario::parse);
    let action = opened.map_or_else(
        |refusal| Action::Problem(Some(refusal)),
        |scenario| Action::Open(vec![scenario], Some(Place::default())),
    );
    app.make_history(&action);
    app.act(ctx, action);
}

fn open_sources(app: &mut App, arrivals: &[Arrival]) -> Message {
    let editor = &mut app.editor;
    let (mut opened, mut refusals) = (Vec::new(), Vec::new());
    for arrival in arrivals {
        let Some(listed) = real_source::listed(&arrival.path) else { continue };
        match RealSource::new(listed, arrival.bytes.as_deref().unwrap_or_default()) {
            Ok(source) => {
                editor.sources.retain(|known| known.path != source.path);
                opened.push(source.path);
                editor.sources.push(source);
                editor.shows_real = true;
            }
            Err(refusal) => refusals.push((listed.path, refusal)),
        }
    }
    // A whole source tree also has the old API's classes of the same names.
    match refusals.into_iter().find(|(path, _)| !opened.contains(path)) {
        Some((_, refusal)) => refusal,
        None => message!("editor.sources-opened", count = opened.len()),
    }
}

fn add_data(app: &mut App, ctx: &Context<App>, arrivals: &[Arrival]) -> Option<Message> {
    let mut scenario = app.editor.scenario().cloned().unwrap_or_default();
    // Somebody who drops a file on an example wants to see their file, not both.
    let takes_over = app.editor.history.now.own.is_none() && !app.is_editing();
    if takes_over {
        scenario.files.clear();
        scenario.title.clear();
    }
    let file = |Arrival { path, file, bytes }: &Arrival| match bytes {
        Some(bytes) if bytes.len() as u64 <= INLINE_FILE_BYTES => InputFile::new(path, bytes),
        _ => {
            let content = Content::Attached(app.engine.attachments.push(file) - 1);
            InputFile { path: path.clone(), content, length: file.size() as u64 }
        }
    };
    let mut files: Vec<InputFile> = arrivals.iter().map(file).collect();
    find_missing(&mut files, &app.editor.history.now.missing);
    let first = files[0].path.clone();
    let has_real_blocks = fit_blocks(&mut scenario, total(&files));
    let replaced = add(&mut scenario.files, files);
    let only_counts = takes_over && fit_job(&mut scenario);
    let selected = scenario.files.iter().position(|file| file.path == first);
    let action = change(&app.editor, scenario);
    let is_refused = matches!(action, Action::Problem(_));
    app.editor.start_afresh();
    app.course.take_if(|_| !is_refused);
    app.act(ctx, action);
    if is_refused {
        return None;
    }
    if takes_over {
        app.load(Place::default(), false);
    }
    app.editor.files.selected = selected.unwrap_or(0);
    Some(message!(
        "editor.added",
        count = arrivals.len(),
        replaced = replaced,
        real = has_real_blocks,
        alone = takes_over,
        counts = only_counts
    ))
}

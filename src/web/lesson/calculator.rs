//! The small-files calculator.

use super::Turn;
use crate::course::small_files::{self, OBJECT_BYTES};
use crate::hadoop::fs::file_system::DEFAULT_BLOCK_SIZE;
use crate::i18n::{grouped, size};
use crate::web::app::Action;
use crate::web::ui::{Row, Ui, div, paragraph};
use std::rc::Rc;
use yew::Html;

/// The powers of ten and of four that the student has chosen.
#[derive(Clone, Copy)]
pub struct Calculator {
    files: usize,
    size: usize,
}

impl Default for Calculator {
    fn default() -> Self {
        Self { files: 6, size: 3 }
    }
}

fn files(choice: usize) -> u64 {
    10u64.pow(choice as u32)
}

fn file_size(choice: usize) -> u64 {
    1024 << (2 * choice)
}

pub fn form(ui: &Ui, now: Calculator) -> Html {
    let change = |changed| Some(Action::Lesson(Turn::Calculate(changed)));
    let counts = (0..=8).map(|it| ui.text(&message!("calculator.files", files = files(it))));
    let sizes = (0..=8).map(|it| ui.text(&message!("calculator.each", size = size(file_size(it)))));
    let choices = vec![
        ui.select(
            "files",
            ui.word("calculator.count"),
            counts.collect(),
            now.files,
            Rc::new(move |files| change(Calculator { files, ..now })),
        ),
        ui.select(
            "size",
            ui.word("calculator.size"),
            sizes.collect(),
            now.size,
            Rc::new(move |size| change(Calculator { size, ..now })),
        ),
    ];
    let costs = small_files::costs(files(now.files), file_size(now.size), DEFAULT_BLOCK_SIZE);
    let ways = ["calculator.plain", "calculator.combined", "calculator.merged"];
    let rows = ways.into_iter().zip(costs).map(|(way, cost)| Row {
        class: String::new(),
        cells: [ui.word(way), grouped(cost.maps as i64), size(cost.memory())]
            .map(Html::from)
            .into(),
        action: None,
    });
    let table =
        ui.table(&["calculator.way", "calculator.maps", "calculator.memory"], rows.collect());
    let basis =
        message!("calculator.basis", block = size(DEFAULT_BLOCK_SIZE), object = OBJECT_BYTES);
    div("calculator", vec![div("options", choices), table, paragraph("soft", ui.say(&basis))])
}

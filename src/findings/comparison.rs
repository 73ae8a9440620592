//! Two lists that should be the same, as a finding shows them side by side.

use crate::i18n::{Message, glyphs};
use crate::timeline::position::Place;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::hash::Hash;

/// The rows of a column, and the characters of a row.
const ROWS: usize = 6;
const WIDTH: usize = 80;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// What is taken as right, and what differs from it.
    pub columns: [Column; 2],
    /// The run of the second column, if it is not the one that is shown.
    pub other_run: Option<OtherRun>,
}

/// A few rows around the first difference.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub heading: Message,
    pub rows: Vec<Row>,
    /// How many rows are left out before and after these.
    pub before: usize,
    pub after: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// Shortened, and with visible line ends.
    pub text: String,
    /// Whether the other column lacks it.
    pub differs: bool,
}

/// The same scenario with further settings, and the step at which its first difference is made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OtherRun {
    pub conf: Vec<(String, String)>,
    pub place: Place,
}

impl Comparison {
    /// `differs` marks the rows that the other list lacks.
    pub(super) fn of(
        headings: [Message; 2],
        rows: [&[String]; 2],
        differs: [Vec<bool>; 2],
    ) -> Self {
        let firsts = differs.each_ref().map(|differs| differs.iter().position(|&it| it));
        let column = |side: usize, heading| {
            let (rows, first) = (rows[side], firsts[side].or(firsts[1 - side]).unwrap_or_default());
            let before = first.saturating_sub(2).min(rows.len().saturating_sub(ROWS));
            let shown = (before..rows.len()).take(ROWS).map(|index| Row {
                text: glyphs::visible(rows[index].as_bytes(), WIDTH),
                differs: differs[side][index],
            });
            Column {
                heading,
                rows: shown.collect(),
                before,
                after: rows.len().saturating_sub(before + ROWS),
            }
        };
        let [left, right] = headings;
        Self { columns: [column(0, left), column(1, right)], other_run: None }
    }
}

/// For each of `rows`, whether `others` has no further row like it.
pub(super) fn unmatched<T: Hash + Eq>(rows: &[T], others: &[T]) -> Vec<bool> {
    let mut left = FxHashMap::<&T, usize>::default();
    others.iter().for_each(|other| *left.entry(other).or_default() += 1);
    let is_unmatched =
        |row| left.get_mut(row).filter(|left| **left > 0).map(|left| *left -= 1).is_none();
    rows.iter().map(is_unmatched).collect()
}

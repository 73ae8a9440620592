//! Two lists that should be the same, as a finding shows them side by side.

use crate::i18n::Message;
use crate::timeline::position::Place;
use serde::{Deserialize, Serialize};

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

//! The output of a job in a further run, and the ways in which two outputs can agree.

use crate::findings::comparison::{Comparison, unmatched};
use crate::hadoop::counters::Counters;
use crate::hadoop::exception::Halt;
use crate::hadoop::local_job_runner::LocalJobRunner;
use crate::hadoop::program::probe::describe;
use crate::i18n::Message;
use crate::java::{Ref, Vm};

/// How far two numbers may differ that are only rounded differently, as sums of `float`s are.
const ROUNDING: f64 = 1e-4;

pub struct JobOutput {
    /// The lines of its files, or its pairs if the files are not text, or its exception.
    pub rows: Vec<String>,
    pub has_failed: bool,
    pub file_names: Vec<String>,
    pub maps: usize,
    pub counters: Counters,
}

impl PartialEq for JobOutput {
    fn eq(&self, other: &Self) -> bool {
        is_same(self, other)
    }
}

/// The pairs that a job has written to its output.
#[derive(Default)]
pub struct Written(Vec<String>);

impl Written {
    pub fn add(&mut self, vm: &Vm, key: Ref, value: Ref) {
        self.0.push(format!("{}\t{}", describe(vm, key), describe(vm, value)));
    }
}

pub fn failure_row(exception: &str) -> String {
    format!("✕ {}", exception.rsplit('.').next().unwrap_or_default())
}

impl JobOutput {
    /// None if the job was refused.
    pub fn of(runner: &LocalJobRunner, written: Written) -> Option<Self> {
        let text =
            |bytes: Vec<u8>| String::from_utf8(bytes).ok().filter(|it| !it.starts_with("SEQ\x06"));
        let texts: Option<Vec<String>> =
            runner.parts.iter().map(|part| text(part.to_vec())).collect();
        let rows = match (&runner.failure, texts) {
            (Some((_, Halt::Thrown(exception))), _) => vec![failure_row(&exception.class)],
            (Some(_), _) => return None,
            (None, Some(texts)) if !texts.is_empty() => {
                texts.iter().flat_map(|text| text.lines()).map(str::to_owned).collect()
            }
            _ => written.0,
        };
        Some(Self {
            rows,
            has_failed: runner.failure.is_some(),
            file_names: runner.parts.iter().map(|part| part.name.clone()).collect(),
            maps: runner.splits.len(),
            counters: runner.counters,
        })
    }
}

/// Whether two outputs have the same rows, in whatever order.
pub fn is_same(a: &JobOutput, b: &JobOutput) -> bool {
    a.rows.len() == b.rows.len() && !unmatched(&a.rows, &b.rows).contains(&true)
}

pub fn compare(headings: [Message; 2], [a, b]: [&JobOutput; 2]) -> Comparison {
    let differs = [unmatched(&a.rows, &b.rows), unmatched(&b.rows, &a.rows)];
    Comparison::of(headings, [&a.rows, &b.rows], differs)
}

/// What else than rounding two rows may differ in, and still count as the same.
#[derive(Clone, Copy, PartialEq)]
pub enum Tolerance {
    Rounding,
    OrderOfWords,
}

/// For each row of both outputs, whether the other has nothing like it.
pub fn differences<'a>([a, b]: [&'a JobOutput; 2], tolerance: Tolerance) -> [Vec<bool>; 2] {
    let mut differs = [unmatched(&a.rows, &b.rows), unmatched(&b.rows, &a.rows)];
    // Rows that are alike have the same words, so sorting brings them together.
    let left_over = |rows: &'a [String], differs: &[bool]| {
        let rows = (0..).zip(rows).filter(|&(index, _)| differs[index]);
        let mut parsed =
            Vec::from_iter(rows.map(|(index, row)| (Parsed::of(row, tolerance), index)));
        parsed.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
        parsed.into_iter().peekable()
    };
    let (mut ours, mut theirs) = (left_over(&a.rows, &differs[0]), left_over(&b.rows, &differs[1]));
    while let (Some((our, our_index)), Some((their, their_index))) = (ours.peek(), theirs.peek()) {
        let is_alike = our.is_like(their);
        (differs[0][*our_index], differs[1][*their_index]) = (!is_alike, !is_alike);
        let is_ours_first = our < their;
        ours.next_if(|_| is_alike || is_ours_first);
        theirs.next_if(|_| is_alike || !is_ours_first);
    }
    differs
}

#[derive(PartialEq, PartialOrd)]
struct Parsed<'a> {
    words: Vec<&'a str>,
    fractions: Vec<f64>,
}

impl<'a> Parsed<'a> {
    fn of(row: &'a str, tolerance: Tolerance) -> Self {
        let (mut words, mut fractions) = (Vec::new(), Vec::new());
        let is_of_token = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '-');
        let mut rest = row;
        while let Some(first) = rest.chars().next() {
            let length = rest.find(|c| !is_of_token(c)).unwrap_or(rest.len()).max(first.len_utf8());
            let token;
            (token, rest) = rest.split_at(length);
            match token.parse::<f64>() {
                Ok(number) if token.contains('.') && number.is_finite() => fractions.push(number),
                _ => words.push(token),
            }
        }
        if tolerance == Tolerance::OrderOfWords {
            words.sort_unstable();
            fractions.sort_by(f64::total_cmp);
        }
        Self { words, fractions }
    }

    fn is_like(&self, other: &Self) -> bool {
        let is_near =
            |(a, b): (&f64, &f64)| (a - b).abs() <= ROUNDING * a.abs().max(b.abs()) + 1e-9;
        self.words == other.words
            && self.fractions.len() == other.fractions.len()
            && self.fractions.iter().zip(&other.fractions).all(is_near)
    }
}

//! Matches a pattern against UTF-16 by backtracking, in the JDK's order, and counts its steps.

use super::syntax::{Anchor, CharSet, Node, Repeat};
use crate::java::library::code_points;

enum Step {
    Char(CharSet),
    /// A greedy repetition of one char, which needs no entry on the stack for each.
    Run(CharSet, Repeat),
    Anchor(Anchor),
    BackReference(usize),
    /// Goes on with the next step, and at this one if that fails.
    Fork(usize),
    Jump(usize),
    /// Keeps the position in a slot.
    Save(usize),
    /// Ends a group, whose start is in this slot.
    Close {
        group: usize,
        start: usize,
    },
    /// The slots of a loop hold its count of turns, and where the last turn began.
    EnterLoop(usize),
    Loop {
        slots: usize,
        repeat: Repeat,
        end: usize,
    },
    Turn(usize),
    /// These two match the steps before `end` by themselves.
    Atomic {
        end: usize,
    },
    Look {
        behind: Option<(usize, usize)>,
        wanted: bool,
        end: usize,
    },
    Done,
}

pub struct Automaton {
    steps: Vec<Step>,
    /// Two for the match and for each group, and then those that the steps need.
    slots: usize,
}

impl Automaton {
    pub fn new(node: Node, groups: usize) -> Self {
        let mut automaton = Self { steps: Vec::new(), slots: 2 * groups + 2 };
        automaton.add(node);
        automaton.steps.push(Step::Done);
        automaton
    }

    fn new_slots(&mut self, count: usize) -> usize {
        self.slots += count;
        self.slots - count
    }

    /// Adds a node between two steps. The first is made last, when it can be told the end.
    fn enclose(&mut self, first: impl FnOnce(usize) -> Step, node: Node, last: Step) {
        let start = self.steps.len();
        self.steps.push(Step::Done);
        self.add(node);
        self.steps.push(last);
        self.steps[start] = first(self.steps.len());
    }

    fn add(&mut self, node: Node) {
        match node {
            Node::Char(set) => self.steps.push(Step::Char(set)),
            Node::Anchor(anchor) => self.steps.push(Step::Anchor(anchor)),
            Node::BackReference(group) => self.steps.push(Step::BackReference(group)),
            Node::Sequence(nodes) => nodes.into_iter().for_each(|node| self.add(node)),
            Node::Choice(mut nodes) => {
                let (last, mut exits) = (nodes.pop(), Vec::new());
                for node in nodes {
                    self.enclose(Step::Fork, node, Step::Done);
                    exits.push(self.steps.len() - 1);
                }
                last.into_iter().for_each(|node| self.add(node));
                let end = self.steps.len();
                exits.into_iter().for_each(|exit| self.steps[exit] = Step::Jump(end));
            }
            Node::Group(group, inner) => {
                let start = self.new_slots(1);
                self.enclose(|_| Step::Save(start), *inner, Step::Close { group, start });
            }
            Node::Atomic(inner) => self.enclose(|end| Step::Atomic { end }, *inner, Step::Done),
            Node::Look { behind, wanted, inner } => {
                self.enclose(|end| Step::Look { behind, wanted, end }, *inner, Step::Done);
            }
            Node::Repeat(inner, repeat) => match *inner {
                Node::Char(set) if repeat.is_greedy => self.steps.push(Step::Run(set, repeat)),
                inner => {
                    let (slots, test) = (self.new_slots(2), self.steps.len() + 1);
                    self.steps.extend([Step::EnterLoop(slots), Step::Done]);
                    self.enclose(|_| Step::Turn(slots), inner, Step::Jump(test));
                    self.steps[test] = Step::Loop { slots, repeat, end: self.steps.len() };
                }
            },
        }
    }
}

/// What a failure comes back to.
enum Backtrack {
    Restore(usize, i32),
    /// A step to go on with, at each position from `at` back to `least`.
    Resume {
        step: usize,
        at: usize,
        least: usize,
    },
}

pub struct Matcher<'a> {
    steps: &'a [Step],
    text: &'a [u16],
    /// -1 where nothing has been kept.
    pub slots: Vec<i32>,
    stack: Vec<Backtrack>,
    /// The steps that it may still take. Once they are used up, everything fails.
    pub budget: i64,
}

impl<'a> Matcher<'a> {
    pub fn new(automaton: &'a Automaton, text: &'a [u16], budget: i64) -> Self {
        let slots = vec![-1; automaton.slots];
        Self { steps: &automaton.steps, text, slots, stack: Vec::new(), budget }
    }

    /// Whether a match starts at `start`, and ends at `end` if that is given.
    pub fn matches_at(&mut self, start: usize, end: Option<usize>) -> bool {
        let end = (!self.splits_pair(start)).then(|| self.run(0, start, end)).flatten();
        if let Some(end) = end {
            self.slots[..2].copy_from_slice(&[start as i32, end as i32]);
        }
        end.is_some()
    }

    fn splits_pair(&self, at: usize) -> bool {
        at > 0 && matches!(self.text[at - 1..], [0xd800..=0xdbff, 0xdc00..=0xdfff, ..])
    }

    fn before(&self, at: usize) -> usize {
        at - 1 - usize::from(self.splits_pair(at - 1))
    }

    /// The position after the char at `at`, if that is in the set.
    fn after(&self, set: &CharSet, at: usize) -> Option<usize> {
        let (code, length) = match self.text[at..] {
            [unit @ ..0xd800, ..] => (unit.into(), 1),
            ref rest => code_points(rest).next()?,
        };
        set.contains(code).then_some(at + length)
    }

    fn set(&mut self, slot: usize, value: i32) {
        self.stack.push(Backtrack::Restore(slot, self.slots[slot]));
        self.slots[slot] = value;
    }

    /// Returns where the first match ends. What it has not tried yet is then forgotten.
    fn run(&mut self, mut step: usize, mut at: usize, end: Option<usize>) -> Option<usize> {
        let floor = self.stack.len();
        loop {
            self.budget -= 1;
            if matches!(self.steps[step], Step::Done) && end.is_none_or(|end| end == at) {
                let undone = self.stack.split_off(floor).into_iter();
                self.stack.extend(undone.filter(|entry| matches!(entry, Backtrack::Restore(..))));
                return Some(at);
            }
            let next = if self.budget < 0 { return None } else { self.advance(step, at) };
            (step, at) = next.or_else(|| self.backtrack(floor))?;
        }
    }

    fn backtrack(&mut self, floor: usize) -> Option<(usize, usize)> {
        while self.stack.len() > floor {
            match self.stack.pop()? {
                Backtrack::Restore(slot, value) => self.slots[slot] = value,
                Backtrack::Resume { step, at, least } => {
                    if at > least {
                        self.stack.push(Backtrack::Resume { step, at: self.before(at), least });
                    }
                    return Some((step, at));
                }
            }
        }
        None
    }

    fn fork(&mut self, step: usize, at: usize) {
        self.stack.push(Backtrack::Resume { step, at, least: at });
    }

    /// Takes one step, and returns the next with its position.
    fn advance(&mut self, step: usize, mut at: usize) -> Option<(usize, usize)> {
        match &self.steps[step] {
            Step::Done => return None,
            Step::Char(set) => at = self.after(set, at)?,
            Step::Run(set, repeat) => {
                let start = at;
                let least = (0..repeat.least).try_fold(at, |at, _| self.after(set, at))?;
                let more = std::iter::successors(Some(least), |&at| self.after(set, at));
                at = more.take((repeat.most - repeat.least) as usize + 1).last()?;
                self.budget -= (at - start) as i64;
                if at > least {
                    let at = self.before(at);
                    self.stack.push(Backtrack::Resume { step: step + 1, at, least });
                }
            }
            Step::Anchor(anchor) => self.holds(anchor, at).then_some(())?,
            Step::BackReference(group) => {
                let [start, end] = [0, 1].map(|side| self.slots[2 * group + side] as usize);
                let earlier = self.text.get(start..end)?;
                at += self.text[at..].starts_with(earlier).then_some(earlier.len())?;
            }
            &Step::Fork(other) => self.fork(other, at),
            &Step::Jump(target) => return Some((target, at)),
            &Step::Save(slot) => self.set(slot, at as i32),
            &Step::Close { group, start } => {
                self.set(2 * group, self.slots[start]);
                self.set(2 * group + 1, at as i32);
            }
            &Step::EnterLoop(slots) => {
                self.set(slots, 0);
                self.set(slots + 1, -1);
            }
            &Step::Turn(slots) => {
                self.set(slots, self.slots[slots] + 1);
                self.set(slots + 1, at as i32);
            }
            &Step::Loop { slots, repeat, end } => {
                let turns = self.slots[slots] as u32;
                // A turn that has matched nothing is the last.
                if turns == repeat.most || self.slots[slots + 1] == at as i32 {
                    return Some((end, at));
                } else if turns >= repeat.least && repeat.is_greedy {
                    self.fork(end, at);
                } else if turns >= repeat.least {
                    self.fork(step + 1, at);
                    return Some((end, at));
                }
            }
            &Step::Atomic { end } => return Some((end, self.run(step + 1, at, None)?)),
            &Step::Look { behind, wanted, end } => {
                let (least, most) = behind.unwrap_or_default();
                let is_found = (least..=most.min(at)).any(|back| {
                    !self.splits_pair(at - back)
                        && self.run(step + 1, at - back, behind.map(|_| at)).is_some()
                });
                return (is_found == wanted).then_some((end, at));
            }
        }
        Some((step + 1, at))
    }

    fn holds(&self, anchor: &Anchor, at: usize) -> bool {
        let (before, rest) = self.text.split_at(at);
        let is_break = |unit: u16, is_unix: bool| {
            unit == 10 || !is_unix && matches!(unit, 13 | 0x85 | 0x2028 | 0x2029)
        };
        let splits_crlf =
            |is_unix: bool| !is_unix && before.ends_with(&[13]) && rest.starts_with(&[10]);
        match *anchor {
            Anchor::Start => before.is_empty(),
            Anchor::End => rest.is_empty(),
            Anchor::LineStart { is_unix } => {
                let follows_break = before.last().is_none_or(|&unit| is_break(unit, is_unix));
                follows_break && !rest.is_empty() && !splits_crlf(is_unix)
            }
            Anchor::LineEnd { is_unix, is_last } => match *rest {
                [] => true,
                [13, 10] => !is_unix,
                [_, _, ..] if is_last => false,
                [unit, ..] => is_break(unit, is_unix) && !splits_crlf(is_unix),
            },
            Anchor::Boundary(ref word, wanted) => {
                let is_word = |at| self.after(word, at).is_some();
                (is_word(at) != (at > 0 && is_word(self.before(at)))) == wanted
            }
        }
    }
}

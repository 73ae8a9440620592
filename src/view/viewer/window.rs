//! Which part of the input a viewer shows, and how the user moves it.

use super::{Byte, Viewer};
use crate::timeline::position::Phase;
use crate::view::bytes::Window;
use crate::view::verdict::Verdict;
use serde::{Deserialize, Serialize};

const FEWEST_CELLS: u64 = 12;

/// Fractions are of the window's width.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WindowChange {
    /// Shows `factor` times as many bytes, and keeps the point at `anchor` in its place.
    Zoom {
        factor: f64,
        anchor: f64,
    },
    Pan(f64),
    /// Centres on this fraction of the whole input.
    Centre(f64),
    /// Switches between the whole input and single bytes.
    Toggle,
}

impl Viewer {
    /// The window on screen: where it was left, moved if need be to show what the step is about.
    pub(super) fn window(&self) -> Window {
        let layout = self.job().layout();
        // An input that nearly fits is squeezed, and a short one is spread.
        let fitted = if layout.total <= self.columns * 3 / 2 {
            layout.total.max(self.columns * 3 / 5)
        } else {
            self.columns
        };
        let zoomed = |cells: u64| cells.max(FEWEST_CELLS).min(layout.total.max(fitted));
        let left = layout.clamp(Window {
            from: self.window.from.as_ref().and_then(|from| from.cell(self.job())).unwrap_or(0),
            cells: self.window.cells.map_or(fitted, zoomed),
        });
        if self.window.is_panned {
            return left;
        }
        match self.inspected_cell().or_else(|| {
            self.verdict()
                .filter(|_| self.position.phase == Phase::End)
                .and_then(Verdict::first_mark)
        }) {
            Some(cell) if (left.from..left.to()).contains(&cell) => left,
            Some(cell) => {
                layout.clamp(Window { from: cell.saturating_sub(left.cells / 2), ..left })
            }
            None => self.job().follow(self.position, left).unwrap_or(left),
        }
    }

    pub(super) fn left_edge(&self, cell: u64) -> Option<Byte> {
        Byte::at_cell(self.job(), cell).filter(|_| cell > 0)
    }

    pub(super) fn centre(&mut self, cell: u64) {
        self.window.from = self.left_edge(cell.saturating_sub(self.window().cells / 2));
    }

    pub fn change_window(&mut self, change: WindowChange) {
        let (window, total) = (self.window(), self.job().layout().total);
        let (from, cells) = (window.from as f64, window.cells as f64);
        let from = match change {
            WindowChange::Zoom { factor, anchor } => {
                let zoomed = ((cells * factor) as u64 + u64::from(factor > 1.0))
                    .min(total.max(window.cells))
                    .max(FEWEST_CELLS);
                self.window.cells = Some(zoomed);
                (from + (cells - zoomed as f64) * anchor).round()
            }
            // Half a cell more, so that a short drag moves by at least one.
            WindowChange::Pan(fraction) => {
                (from + cells * fraction + fraction.signum() / 2.0).round()
            }
            WindowChange::Centre(fraction) => total as f64 * fraction - cells / 2.0,
            WindowChange::Toggle => {
                self.window.cells = (window.cells < total).then_some(total);
                from
            }
        };
        self.window.from = self.left_edge(from as u64);
        self.window.is_panned = change != WindowChange::Toggle;
    }
}

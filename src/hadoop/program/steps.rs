//! The steps of a program's own methods, and of the library's methods that have a listing.

use crate::hadoop::tracer::Tracer;
use crate::i18n::Message;
use crate::java::{Event, MethodId, Vm};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;

thread_local! {
    static NAMES: RefCell<FxHashSet<&'static str>> = RefCell::default();
}

/// Sites and class names live as long as the process. Each distinct one is stored once.
pub fn intern(name: &str) -> &'static str {
    NAMES.with_borrow_mut(|names| {
        names.get(name).copied().unwrap_or_else(|| {
            let kept = &*name.to_owned().leak();
            names.insert(kept);
            kept
        })
    })
}

/// The sites at which the open Java frames stand, for a tracer that joins after a pause.
#[derive(Clone, Default)]
pub struct Frames {
    /// Each open `Mapper.run` or `Reducer.run` of the library, as the site of its loop.
    pub runs: Vec<&'static str>,
    /// The program's own frames. They are followed only while steps are drawn.
    own: Vec<MethodId>,
    sites: FxHashMap<(MethodId, u32), &'static str>,
}

/// Stand for a method's call and its return among its line numbers.
const CALL: u32 = 0;
const RETURN: u32 = u32::MAX;

/// Makes a step whose narration is not that of its site.
pub fn show(site: &'static str, narration: impl FnOnce() -> Message, t: &mut dyn Tracer) {
    if let Some(step) = t.reach(site) {
        *step = narration();
        t.show();
    }
}

/// The only step of a program's last phase.
pub fn show_end(ending: &Message, t: &mut dyn Tracer) {
    show("java:end", || ending.clone(), t);
}

fn name_of(vm: &Vm, method: MethodId) -> String {
    let program = vm.program();
    let class = program.class_name(program.method_class(method));
    let class = class.rsplit('.').next().unwrap_or_default().replace('$', ".");
    format!("{class}.{}", program.method_name(method))
}

impl Frames {
    /// Whether the loop that asks for the next record is the library's.
    pub fn is_in_library_run(&self, t: &dyn Tracer) -> bool {
        self.runs.last().is_some_and(|site| t.method() == site.split(':').next())
    }

    /// `WordCount.TokenMapper.map:line23`.
    fn site(&mut self, vm: &Vm, method: MethodId, line: u32) -> &'static str {
        self.sites.entry((method, line)).or_insert_with(|| {
            let name = name_of(vm, method);
            intern(&match line {
                CALL => format!("{name}:call"),
                RETURN => format!("{name}:return"),
                _ => format!("{name}:line{line}"),
            })
        })
    }

    pub fn follow(&mut self, vm: &Vm, event: Event, sources: &[String], t: &mut dyn Tracer) {
        match event {
            Event::Enter(method) => {
                self.own.push(method);
                let site = self.site(vm, method, CALL);
                show(site, || message!("program.call", method = name_of(vm, method)), t);
            }
            Event::Line { source, line } => {
                let Some(&method) = self.own.last() else { return };
                let file = sources.get(source).map_or("", String::as_str);
                let site = self.site(vm, method, line);
                show(site, || message!("program.line", file = file, line = line), t);
            }
            Event::Leave(method) => {
                self.own.pop();
                let site = self.site(vm, method, RETURN);
                show(site, || message!("program.return", method = name_of(vm, method)), t);
            }
        }
    }

    /// Enters the frames of a paused VM again. The library's `run` pauses only in its own loop, so
    /// it lies above the program's frames.
    pub fn rejoin(&mut self, vm: &Vm, t: &mut dyn Tracer) {
        self.own.clear();
        if !t.draws() {
            return;
        }
        for frame in vm.frames() {
            self.own.push(frame.method);
            t.at(self.site(vm, frame.method, CALL));
            t.at(self.site(vm, frame.method, frame.at.line));
        }
        for site in &self.runs {
            t.at(if site.starts_with("Mapper") { "Mapper.run:call" } else { "Reducer.run:call" });
            t.at(site);
        }
    }
}

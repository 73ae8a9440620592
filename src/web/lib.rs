//! The page, the element's interface, and the worker. Nothing here knows how Hadoop works.
//!
//! `dom`, `worker`, `state` and `widgets` are the base. The parts of the screen are built on them,
//! `app` puts those together, and `element` mounts it.
#![cfg(target_arch = "wasm32")]

#[macro_use]
extern crate splitscope;

mod app;
mod code;
mod dom;
mod editor;
pub mod element;
mod footer;
mod header;
mod history;
mod keys;
mod lesson;
mod opener;
mod panes;
mod script;
mod share;
mod stage;
mod state;
mod widgets;
pub mod worker;

//! The page, the element's interface, and the worker. Nothing here knows how Hadoop works.

mod app;
mod compare;
mod controls;
mod dom;
mod dropped;
mod editor;
pub mod element;
mod engine;
mod examples;
mod header;
mod keys;
mod lesson;
mod page;
mod panes;
mod parts;
mod player;
mod share;
mod ui;
pub mod worker;

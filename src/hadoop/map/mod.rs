//! The map task, from its wiring down to the sort buffer and the merge of its spills.

mod map_context_impl;
mod map_output_buffer;
pub mod map_output_file;
pub mod map_task;
pub mod mapper;
mod merge_parts;
mod new_tracking_record_reader;
mod output_collector;
pub mod ring;
mod spill;
pub mod wrapped_mapper;

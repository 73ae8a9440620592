//! The map task, from its wiring down to the sort buffer.

mod map_context_impl;
pub mod map_output_buffer;
pub mod map_task;
pub mod mapper;
mod new_tracking_record_reader;
mod output_collector;
mod wrapped_mapper;

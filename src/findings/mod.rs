//! What is wrong with a run that Hadoop itself reports as a success.

pub mod audit;

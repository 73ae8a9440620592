//! A student's way through a lesson or a set of exercises.

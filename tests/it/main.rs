//! One test program, so that the library is linked once.

mod engine;
mod generator;
mod invariants;
mod perft;
mod plain;
mod program;
mod rules;
mod studies;

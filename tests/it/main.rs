//! One test program, so that the library is linked once.

mod generator;
mod invariants;
mod perft;
mod plain;
mod program;
mod rules;

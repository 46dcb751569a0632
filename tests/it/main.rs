//! One test program, so that the library is linked once.

mod architecture;
mod bots;
mod engine;
mod generator;
mod init;
mod invariants;
mod large_boards;
mod looking;
mod making;
mod missions;
mod page;
mod perft;
mod plain;
mod playing;
mod positions;
mod program;
mod route;
mod rules;
mod studies;
mod tutorial;

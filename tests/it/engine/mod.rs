//! Bots in other processes, and our bots as such a process.

mod outside;
mod uci;

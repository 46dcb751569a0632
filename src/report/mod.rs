//! Tables and sentences made from the results of studies. Nothing here plays or prints.

pub mod battle;
pub mod board;
mod diagram;
pub mod findings;
pub mod missions;
pub mod moves;
pub mod route;
pub mod rules;
pub mod solve;
pub mod pieces;
mod table;
pub mod terminal;
mod words;

pub(crate) use table::row;
pub use table::{Cell, Table, cells, decimal, percent, span};
pub use words::{counted, grouped, listed};

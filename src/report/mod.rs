//! Tables and sentences made from the results of studies. Nothing here plays or prints.

pub mod board;
mod table;
pub mod terminal;
mod words;

pub(crate) use table::row;
pub use table::{Cell, Table, decimal, percent};
pub use words::{counted, grouped, listed};

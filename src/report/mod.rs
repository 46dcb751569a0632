//! Tables and sentences made from the results of studies. Nothing here plays or prints.

pub mod battle;
pub mod board;
pub mod calibrate;
pub mod check;
pub mod diff;
pub mod draft;
pub mod findings;
pub mod generate;
pub mod html;
pub mod impact;
pub mod invocation;
pub mod learning;
pub mod missions;
pub mod moves;
pub mod pieces;
pub mod positions;
pub mod replay;
pub mod route;
pub mod rules;
pub mod setups;
pub mod sides;
pub mod sitting;
pub mod solve;
mod table;
pub mod terminal;
pub mod tune;
mod whole;
mod words;

pub use invocation::Invocation;
pub(crate) use table::row;
pub use table::{Cell, Table, cells, decimal, percent, span};
pub use whole::Report;
pub use words::{counted, grouped, listed};

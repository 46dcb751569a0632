//! Proposed changes as tables and text.

pub mod missions;
pub mod piece;

//! The commands that make things: `draft` and `generate`.

mod draft;
mod generate;

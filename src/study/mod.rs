//! One question each. A study returns plain data, and prints nothing.

mod effort;
mod load;

pub(crate) use effort::Effort;

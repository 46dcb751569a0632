use crate::bot::Values;
use crate::bot::eval::Lesson;
use crate::bot::learn::Course;
use std::sync::Arc;

pub(crate) const DEEPEST: u8 = 60;

/// A part of the search that can be switched off, to test that it pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Table,
    History,
    Futility,
    Extensions,
    StaticExchange,
    Aspiration,
    Reductions,
    NullMove,
    Continuations,
}

impl Feature {
    pub const NAMES: [(&str, Self); 9] = [
        ("table", Self::Table),
        ("history", Self::History),
        ("futility", Self::Futility),
        ("extensions", Self::Extensions),
        ("expectation", Self::Aspiration),
        ("exchanges", Self::StaticExchange),
        ("reductions", Self::Reductions),
        ("null", Self::NullMove),
        ("continuations", Self::Continuations),
    ];
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SearchSettings {
    pub nodes: Option<u64>,
    pub depth: Option<u8>,
    /// The chance, on each move, of not looking at replies.
    pub blunder: f64,
    /// The chance of overlooking a capture, for each thing that makes it hard to see.
    pub blind: f64,
    /// The largest error in judging a position, in hundredths of a pawn.
    pub noise: u16,
    /// The listed values if there are none.
    pub values: Option<Values>,
    pub without: Option<Feature>,
    /// What a learner takes before it plays, and what it has learned under the rules at hand.
    pub course: Option<Course>,
    pub lesson: Option<Arc<Lesson>>,
}

impl SearchSettings {
    /// A little noise makes nearly equal moves equal, so that games from one layout differ.
    pub const PLAIN: Self = Self {
        nodes: None,
        depth: None,
        blunder: 0.0,
        blind: 0.0,
        noise: 4,
        values: None,
        without: None,
        course: None,
        lesson: None,
    };
}

//! A balancing simulator for chess-like tactics games.
//!
//! Bots of several strengths play a game's missions, and show which missions are too hard and which
//! pieces are stronger than their price. The `evenmatch` program does that from the command line.
//! With this library, a Rust game does it in its own tests, and with its own bot:
//!
//! ```no_run
#![doc = include_str!("../examples/own_bot.rs")]
//! ```
//!
//! # Where to look
//!
//! | to | use |
//! |---|---|
//! | load missions and their rules | [`Campaign::load`], or [`Rules::load`] for rules alone |
//! | play a game move by move | [`Position::parse`], [`Game`], and [`Move::steps`] to animate a move |
//! | pick a built-in bot | [`Player::parse`], with a name such as `good` or `search:nodes=5000` |
//! | plug in your own | [`Bot`] and [`Player::custom`] |
//! | measure missions | [`study::difficulty`], [`study::faults`], [`study::solve`] |
//! | measure pieces and bots | [`study::pieces`], [`study::battle`] |
//! | set the seed, or keep finished games | [`Runner`] |
//!
//! A study returns plain data and prints nothing. Its results depend only on its inputs and the
//! runner's seed, so a test of them never flakes. An [`Error`]'s text gives the place and the remedy.
//!
//! The default `cli` feature holds the program, and with it the progress bar, the store of games and `route::Router`.
//! A game's tests need none of these, and build half as many packages with `default-features = false`.

// Much that is private serves only the program. The default build still finds what nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[macro_use]
mod hot;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

mod army;
pub mod board;
pub mod bot;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod game;
pub mod input;
pub mod mission;
pub mod route;
pub mod rules;
pub mod runner;
pub mod stats;
pub mod study;

mod error;
mod identity;
mod output;
#[cfg(feature = "cli")]
mod report;

pub use bot::{Bot, BotError, Player};
pub use error::Error;
pub use game::{Game, Move, Position};
pub use mission::{Campaign, Mission};
pub use rules::Rules;
pub use runner::Runner;
pub use stats::Dice;

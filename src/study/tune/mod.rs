//! Proposing the fix: the smallest change that meets a target, confirmed on games that did not choose it.

mod aim;
mod course;
mod edit;
mod game_change;
mod mend;
mod mission;
mod piece;
mod piece_search;
mod rewrite;
mod rule_search;
mod rules;
mod setup_edit;
mod terms;
mod tuner;

pub use mend::{Fate, Mend, RuleChange, Shift};
pub use mission::{Proposal, TuneSettings, Tuning, tune_mission, tune_start};
pub use piece::{Effect, Mending, Revision, tune_piece};
pub use rules::{MendSettings, RuleTuning, mend, tune_rules};

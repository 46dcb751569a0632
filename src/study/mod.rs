//! One question each. A study returns plain data, and prints nothing.

mod abandoned;
mod amount;
mod attempts;
mod battle;
mod bench;
mod calibrate;
mod diff;
mod difficulty;
mod draft;
mod duel;
mod faults;
mod forfeit;
mod generate;
mod id;
mod impact;
mod learning;
mod pieces;
mod positions;
mod race;
mod record;
mod replay;
mod showcase;
mod sides;
mod sitting;
mod solve;
mod tune;
mod worth;

pub use abandoned::Abandoned;
pub use amount::{Amount, Effort};
pub use battle::{Battle, BattleRow, BattleSettings, Rating, Sequential, battle};
pub(crate) use bench::{Lap, bench};
pub(crate) use calibrate::{Calibration, Forecast, Surprise, calibrate};
pub(crate) use diff::{Change, Diff, Edit, Setting, diff};
pub use difficulty::{
    Difficulty, DrawnPiece, Failure, HOPELESS_AFTER, Hardness, Level, MissionRow, RATINGS, Setups, USUAL_TARGET,
    WeakOpponent, compare_setups, difficulty, difficulty_against, rate,
};
pub(crate) use draft::{Draft, DraftSettings, GOOD_WITHIN_ELO, Market, Synergy, draft};
pub use faults::{Flaw, faults};
pub(crate) use generate::{
    GenerateSettings, Generated, Made, Puzzle, SKILL_GAIN, Shortfall, TOLERANCE, Task, Terrain, generate,
};
pub use id::{GameId, SIGNATURE};
pub(crate) use impact::{Charge, Culprit, Diagnosis, culprits};
pub use impact::{Holder, Impact, Shipped, impact};
pub use learning::{Learning, learning};
pub(crate) use pieces::pieces_of;
pub(crate) use pieces::strongest;
pub use pieces::{
    BiggestMove, Evidence, Fairness, Hand, Health, PieceSettings, PieceValue, Power, explain, pieces, pieces_against,
};
pub(crate) use positions::{Sample, Successor, positions};
pub(crate) use record::{Options, RECORD_FILE, Record};
pub use replay::{Replay, replay};
pub(crate) use showcase::replays;
pub use sides::{Balance, SelfPlay, Sides, Skill, sides};
pub(crate) use sitting::{ADVISER, Hint, Sitting};
pub(crate) use solve::MOST_MOVES_TO_SOLVE;
pub use solve::{Proof, Solution, solve};
pub(crate) use tune::{
    Effect, Mending, Proposal, Revision, RuleTuning, TuneSettings, Tuning, tune_mission, tune_piece, tune_rules,
    tune_start,
};
pub use tune::{Fate, Mend, MendSettings, RuleChange, Shift, mend};
pub use worth::{Worth, worth};

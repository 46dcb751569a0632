//! The general weights: the fit of a lesson's terms alone, to games under several rules at once.

use super::School;
use super::course::practising;
use super::fit::Fit;
use super::practice::Practice;
use super::samples::{Samples, scale_of};
use crate::army::ArmyBuilder;
use crate::bot::eval::{Lesson, TERMS};
use crate::{Error, Position, Rules};

/// Each round's share of the games.
const ROUNDS: [u64; 10] = [1, 1, 1, 1, 2, 2, 3, 3, 4, 6];
const ROUNDS_SEEN: usize = 4;
/// It starts from no weights at all, so it must be free to go far.
const CAUTION: f32 = 0.8;

/// The text of `general.csv`, from about this many games under each of the rules.
pub(crate) fn general_weights(rule_sets: &[Rules], games: u64, school: &dyn School) -> Result<String, Error> {
    let builders = Vec::from_iter(rule_sets.iter().map(ArmyBuilder::new));
    let (mut fit, mut rounds) = (Fit::new(&[], TERMS.len(), None, CAUTION), Vec::new());
    let (parts, mut scales) = (ROUNDS.iter().sum::<u64>(), vec![None; builders.len()]);
    school.expect(games.div_ceil(parts) * parts * builders.len() as u64);
    for (round, share) in (0..).zip(ROUNDS) {
        let player = practising(None, Some(Lesson::of_terms(fit.lesson().terms)));
        rounds.drain(..rounds.len().saturating_sub((ROUNDS_SEEN - 1) * builders.len()));
        for (builder, scale) in builders.iter().zip(&mut scales) {
            let start = Position::start(builder.rules).ok();
            let practice = Practice { builder, start, player: player.clone(), rival: None, round };
            let records = school.play(&practice, 0..share * games.div_ceil(parts))?;
            // The scale follows the results until the bots can finish their games.
            let scale = scale.filter(|_| share > 2).unwrap_or_else(|| *scale.insert(scale_of(&records)));
            rounds.push(Samples::of((&practice, &records, scale), &[], TERMS.len())?);
        }
        fit.improve(&rounds);
    }
    let row = |(name, [middle, end]): (&&str, [i16; 2])| format!("{name},{middle},{end}\n");
    Ok("term,middle,end\n".to_owned() + &String::from_iter(TERMS.iter().zip(fit.lesson().terms).map(row)))
}

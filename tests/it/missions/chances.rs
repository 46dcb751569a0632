//! Clear rates against chances worked out over the whole game tree, with the original bots written out again.

use super::campaign;
use evenmatch::game::Verdict;
use evenmatch::{Game, Move, Player, Position, Rules, Runner, study};

const GAMES: u64 = 10_000;

fn taken(rules: &Rules, position: &Position, mv: Move) -> f64 {
    mv.victims().iter().map(|square| rules.piece(position.piece_on(square).unwrap().1).value()).sum()
}

fn score(bot: &str, rules: &Rules, position: &Position, mv: Move) -> f64 {
    if bot != "good" {
        return if bot == "easy" { taken(rules, position, mv) } else { 0.0 };
    }
    let after = position.after(rules, mv);
    let replies = after.legal_moves(rules).unwrap();
    let Some(best_reply) = replies.iter().map(|reply| taken(rules, &after, reply)).reduce(f64::max) else {
        return f64::MAX;
    };
    let again = Position::parse(rules, &format!("{}{}", &position.text(rules)[..1], &after.text(rules)[1..]));
    let takes_royal = |mv: Move| (mv.victims() & after.royals(after.turn())).any();
    let threatens = again.is_ok_and(|again| again.legal_moves(rules).unwrap().iter().any(takes_royal));
    taken(rules, position, mv) - best_reply + f64::from(threatens)
}

fn chance(game: &Game, [player, opponent]: [&str; 2]) -> f64 {
    let objective = game.objective().unwrap();
    if let Some(outcome) = game.outcome() {
        return f64::from(objective.verdict(outcome) == Verdict::Cleared);
    }
    let bot = if game.position().turn() == objective.player { player } else { opponent };
    let scored: Vec<_> = game.moves().iter().map(|mv| (score(bot, game.rules(), game.position(), mv), mv)).collect();
    let best = scored.iter().map(|(score, _)| *score).fold(f64::MIN, f64::max);
    let follow = |&(_, mv): &(f64, Move)| {
        let mut next = game.clone();
        next.play(mv).unwrap();
        chance(&next, [player, opponent])
    };
    let chances: Vec<_> = scored.iter().filter(|(score, _)| *score == best).map(follow).collect();
    chances.iter().sum::<f64>() / chances.len() as f64
}

#[test]
fn clear_rates_equal_the_exact_chances() {
    let missions = [
        ("random", "layout = 'w,Kwa1,Nwb1,Kbd4,Sbb4'\nmove_limit = 3"),
        ("easy", "layout = 'w,Kwb1,Pwc2,Cbd4,Zba4'\ngoal = 'survive'\nmove_limit = 3"),
        ("good", "layout = 'w,Kwa1,Awb1,Cbd4,Kba4'\ngoal = 'survive'\nmove_limit = 3"),
        ("easy", "layout = 'w,Kwa1,Rwb1,Zbd4,Sba4,*c2'\ngoal = { capture = 'zombie' }\nmove_limit = 3"),
        ("good", "layout = 'w,Kwa1,Pwd2,Abc4,Sba4'\nplayer = 'black'\ngoal = { reach = ['b2', 'c2'] }\nmove_limit = 3"),
    ];
    let (bots, mut open) = (["random", "easy", "good"], 0);
    for (opponent, mission) in missions {
        let campaign = campaign("board = { files = 4, ranks = 4 }", &format!("opponent = '{opponent}'\n{mission}"));
        let players = bots.map(|bot| Player::parse(bot, &campaign.rules).unwrap());
        let difficulty = study::difficulty(&campaign, &players, GAMES.into(), &Runner::default()).unwrap();
        let game =
            Game::new(&campaign.rules, campaign.missions[0].start, Some(campaign.missions[0].objective)).unwrap();
        for (bot, row) in bots.into_iter().zip(&difficulty.levels[0].rows) {
            let exact = chance(&game, [bot, opponent]);
            let error = (exact * (1.0 - exact) / GAMES as f64).sqrt();
            assert!(
                (row.rate.value - exact).abs() <= 4.0 * error + 1e-9,
                "{bot}: {:?}, not {exact}\n{mission}",
                row.rate
            );
            open += usize::from((0.02..0.98).contains(&exact));
        }
    }
    assert!(open >= 10, "only {open} chances are far from 0 and 1");
}

use super::{assert_faults, extended, played};
use evenmatch::Rules;
use evenmatch::board::Side::{self, Black, White};
use evenmatch::game::Ending::{self, *};

fn end(base: &str, changes: &str, layout: &str, moves: &str) -> Option<(Ending, Option<Side>)> {
    played(&extended(base, changes), layout, moves).outcome().map(|outcome| (outcome.ending, outcome.winner))
}

const KINGS: &str = "w,Kwa1,Kbh8";
const THERE_AND_BACK: &str = "a1-a2 h8-h7 a2-a1 h7-h8 ";

#[test]
fn losing_the_last_royal_loses() {
    assert_eq!(end("zombies", "", "w,Rwa1,Kba8,Pbh7", "a1-a8"), Some((RoyalTaken, Some(White))));
    assert_eq!(end("zombies", "", "w,Rwa1,Kba8,Kbh7", "a1-a8"), None);
}

#[test]
fn checkmate_loses_whatever_no_moves_says() {
    let changes = "game.no_moves = 'win'";
    assert_eq!(end("chess", changes, "w,Kwg6,Rwa1,Kbg8", "a1-a8"), Some((Checkmate, Some(White))));
}

#[test]
fn no_moves_decides_for_a_stuck_side_and_for_one_without_pieces() {
    for (setting, stuck, wiped_out) in
        [("loss", Some(White), White), ("draw", None, White), ("win", Some(Black), Black)]
    {
        let changes = format!("game.no_moves = '{setting}'");
        assert_eq!(end("zombies", &changes, "w,Pwa3,Pba5", "a3-a4"), Some((NoMoves, stuck)));
        assert_eq!(end("zombies", &changes, "w,Rwa3,Pba5", "a3-a5"), Some((NoPieces, Some(wiped_out))));
    }
}

#[test]
fn the_limits_draw() {
    assert_eq!(end("zombies", "game.quiet_limit = 4", KINGS, THERE_AND_BACK), Some((QuietLimit, None)));
    assert_eq!(end("zombies", "game.ply_limit = 4", KINGS, THERE_AND_BACK), Some((PlyLimit, None)));
    assert_eq!(end("zombies", "", KINGS, &THERE_AND_BACK.repeat(2)), Some((Repetition, None)));
    assert_eq!(end("zombies", "game = { repetitions = 0, quiet_limit = 0 }", KINGS, &THERE_AND_BACK.repeat(30)), None);
}

#[test]
fn captures_and_moves_of_promoting_pieces_restart_the_quiet_count() {
    for moves in ["a1-a2 h8-h7 c2-c3 h7-h8", "a1-a2 h8-h7 a2-a3 h7-h8"] {
        assert_eq!(end("zombies", "game.quiet_limit = 3", "w,Kwa1,Pwc2,Bba3,Kbh8", moves), None);
    }
}

#[test]
fn royals_are_judged_first_then_moves_then_limits() {
    let changes = "game = { no_moves = 'win', ply_limit = 1 }";
    assert_eq!(end("zombies", changes, "w,Rwa1,Kba8", "a1-a8"), Some((RoyalTaken, Some(White))));
    assert_eq!(end("zombies", changes, "w,Pwa3,Pba5", "a3-a4"), Some((NoMoves, Some(Black))));
    assert_eq!(end("chess", "game.quiet_limit = 1", "w,Kwg6,Rwa1,Kbg8", "a1-a8"), Some((Checkmate, Some(White))));
}

#[test]
fn under_check_no_rule_may_add_or_lose_a_royal() {
    for change in ["pawn.promotes = 'king'", "rook.infects = 'king'", "king.en_passant = true"] {
        assert_faults(Rules::parse(&format!("extends = 'chess'\npieces.{change}")), &["`check = true`"]);
    }
}

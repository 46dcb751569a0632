use super::{assert_faults, extended, played};
use evenmatch::{Position, Rules};

#[test]
fn case_spaces_and_separators_change_nothing() {
    let rules = extended("zombies", "");
    for text in ["W;pWA2;kwa1;ZBE3;*E4;", " w ,\r\n P w a2, Kwa1,\n Zbe3, * e4,", "8/8/8/8/4*3/4z3/P7/K7 w"] {
        assert_eq!(Position::parse(&rules, text).unwrap().text(&rules), "w,Kwa1,Pwa2,Zbe3,*e4");
    }
}

#[test]
fn every_faulty_token_is_named_at_once() {
    assert_faults(
        Position::parse(&extended("zombies", "board.files = 6"), "w,Kwa1,Сbd8,Pwg2,Zba1,Xbb2"),
        &["token 3", "Cyrillic", "`g2` is off the board", "a1 is used twice", "no piece has the letter `X`"],
    );
}

#[test]
fn a_game_may_not_be_over_before_it_starts() {
    let rules = extended("chess", "");
    for layout in ["w,Kwa1", "w,Pwa4,Pba5", "b,Kwg6,Rwa8,Kbg8", "w,Kwg6,Rwa8,Kbg8"] {
        assert_faults(Position::parse(&rules, layout), &["over before it starts"]);
    }
}

#[test]
fn check_allows_one_royal_a_side() {
    assert_faults(Position::parse(&extended("chess", ""), "w,Kwa1,Kwc1,Kbh8"), &["more than one royal"]);
}

#[test]
fn rights_in_a_fen_need_their_rule_and_their_pieces() {
    let (zombies, chess) = (extended("zombies", ""), extended("chess", ""));
    assert_faults(Position::parse(&zombies, "4k3/8/8/8/8/8/8/4K2R w K - 0 1"), &["no castling"]);
    assert_faults(Position::parse(&zombies, "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1"), &["no en passant"]);
    assert_faults(Position::parse(&chess, "4k3/8/8/8/8/8/8/4K2R w Q - 0 1"), &["castles on a1"]);
    assert_faults(Position::parse(&chess, "4k3/8/8/3pP3/8/8/8/4K3 w - f6 0 1"), &["no piece has just passed"]);
}

#[test]
fn a_fen_says_which_piece_made_a_diagonal_double_step() {
    let rules = extended("chess", "pieces.pawn.moves = 'fmFfcWifmnA'");
    let position = *played(&rules, "w,Kwh1,Kbh8,Pwc2,Pwc4,Pbd4", "c2-e4").position();
    assert_eq!(position.text(&rules), "7k/8/8/8/2PpP3/8/8/7K b - d3e4 0 1");
    assert_eq!(Position::parse(&rules, &position.text(&rules)).unwrap(), position);
}

#[test]
fn a_fen_may_go_from_the_side_to_move_straight_to_its_counts() {
    let rules = Rules::load("breakthrough").unwrap();
    let position = Position::parse(&rules, "8/p7/8/8/8/8/P7/8 b 7 1").unwrap();
    assert_eq!(position.fen(&rules), "8/p7/8/8/8/8/P7/8 b - - 7 1");
}

#[test]
fn a_castling_right_is_written_so_that_it_reads_back() {
    let (usual, free) = (Rules::load("chess").unwrap(), extended("chess", "game.castles_to = 'c1 g1'"));
    for (rules, rank, given, written) in
        [(&usual, "1R2K2R", "HB", "KB"), (&free, "1R2K2R", "HB", "KQ"), (&free, "RR2K1RR", "GA", "GQ")]
    {
        let fen = |rights| format!("4k3/8/8/8/8/8/8/{rank} w {rights} - 0 1");
        for rights in [given, written] {
            assert_eq!(Position::parse(rules, &fen(rights)).unwrap().fen(rules), fen(written));
        }
    }
}

/// Black's partner stands on the fifth rank here, where no chess position has one.
#[test]
fn a_castling_right_on_any_rank_has_its_own_hash() {
    let rules = extended("chess", "board.ranks = 5");
    let hash = |rights| Position::parse(&rules, &format!("r3k3/8/8/8/4K3 {rights}")).unwrap().hash();
    assert_ne!(hash("w q"), hash("b -"));
}

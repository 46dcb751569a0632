use super::{assert_faults, extended, game, played};
use evenmatch::{Game, Rules};

/// The sorted texts of the moves from a square, or of all moves for "".
fn texts(game: &Game, from: &str) -> String {
    let mut texts: Vec<_> = game.moves().iter().map(|mv| game.move_text(mv)).collect();
    texts.retain(|text| text.starts_with(from));
    texts.sort();
    texts.join(" ")
}

fn moves_with(betza: &str, layout: &str, from: &str) -> String {
    let rules = extended("chess", &format!("pieces.x = {{ letter = 'X', value = 3, moves = '{betza}' }}"));
    texts(&game(&rules, layout), from)
}

#[test]
fn a_cube_takes_five_in_one_move() {
    let rules = extended("zombies", "");
    let game = played(&rules, "b,Kwh1,Pwd2,Nwd3,Bwd4,Rwd6,Qwd7,Cbd8", "d8-d1");
    assert_eq!(game.position().text(&rules), "w,Cbd1,Kwh1");
}

#[test]
fn a_limited_cube_stops_before_one_more_victim() {
    let rules = extended("zombies", "pieces.cube.max_captures = 1");
    assert_eq!(texts(&game(&rules, "w,Cwa1,*b1,Pba3,Pba5"), ""), "a1-a2 a1-a3 a1-a4");
}

#[test]
fn a_zombie_converts_its_victims_where_they_stood() {
    let rules = extended("zombies", "");
    let game = played(&rules, "b,Kwh1,Nwd4,Rwd2,Zbe5", "e5-c3-e1");
    assert_eq!(game.position().text(&rules), "w,Zbe1,Kwh1,Zbd2,Zbd4");
}

#[test]
fn a_victim_whose_square_is_taken_appears_where_the_mover_stood() {
    let rules = extended("zombies", "pieces.zombie.moves = 'K'\npieces.zombie.infects = 'peon'");
    assert_eq!(played(&rules, "b,Kwh1,Nwd4,Zbd5", "d5-d4").position().text(&rules), "w,Kwh1,Zbd4,Sbd5");
}

#[test]
fn moves_over_the_same_squares_have_different_texts() {
    let rules = extended("zombies", "pieces.zombie.moves = 'frA'\npieces.zombie.shoots = 'F'");
    assert_eq!(texts(&game(&rules, "w,Zwc3,Pbd4"), ""), "c3*d4 c3-e5 c3-e5xd4");
}

#[test]
fn the_left_half_of_a_knight() {
    assert_eq!(moves_with("lhN", "w,Kwh1,Kbh8,Xwe3", "e3"), "e3-c2 e3-c4 e3-d1 e3-d5");
}

#[test]
fn a_camel_rider_rides() {
    for spelling in ["L0", "CC", "LL", "C2"] {
        assert_eq!(moves_with(spelling, "w,Kwh1,Kbh8,Xwa1", "a1"), "a1-b4 a1-c7 a1-d2 a1-g3");
    }
}

#[test]
fn a_cannon_checks_over_one_screen_and_pins_two() {
    assert_eq!(moves_with("mRcpR", "w,Kwa1,Pba4,Rwh2,Xba8,Kbh8,*h7", "h2"), "h2-a2");
    assert_eq!(moves_with("mRcpR", "w,Kwa1,Rwa3,Pba5,Xba8,Kbh8", "a3"), "a3-a2 a3-a4");
}

#[test]
fn a_piece_may_not_become_the_screen_of_a_cannon() {
    assert_eq!(moves_with("mRcpR", "w,Kwa1,Bwb2,*c3,Xba8,Kbh8", "b2"), "b2-c1");
}

#[test]
fn a_grasshopper_checks_and_pins() {
    assert_eq!(moves_with("gQ", "w,Kwa1,Nba2,Rwh5,*h6,Xba8,Kbh8", "h5"), "h5-a5");
    assert_eq!(moves_with("gQ", "w,Kwa1,Nba2,Rwa6,Xba8,Kbh8", "a6"), "a6-a3 a6-a4 a6-a5 a6-a7 a6-a8");
}

#[test]
fn a_lame_leaper_checks_and_pins() {
    assert_eq!(moves_with("nN", "w,Kwa1,Rwh2,Xbb3,Kbg8", "h2"), "h2-b2");
    assert_eq!(moves_with("nN", "w,Kwa1,Rwb2,Xbb3,Kbg8", "b2"), "b2-b3");
}

#[test]
fn a_pawn_that_takes_by_a_slide_takes_en_passant() {
    let rules = extended("chess", "pieces.pawn.moves = 'fmWifmnDfcF2'");
    assert_eq!(texts(&played(&rules, "w,Kwh1,Kbh8,Pwd2,Pbe4,Pbb5", "d2-d4"), "e4"), "e4-d3 e4-e3");
}

#[test]
fn unsupported_betza_is_an_error() {
    for (key, betza) in [("moves", "fX"), ("moves", "nNN"), ("moves", "pW"), ("jumps", "N"), ("shoots", "mR")] {
        assert_faults(Rules::parse(&format!("extends = 'zombies'\npieces.cube.{key} = '{betza}'")), &["not supported"]);
    }
}

#[test]
fn a_promotion_is_declined_only_if_the_piece_could_move_again_within_its_confines() {
    let may_decline = |confined| {
        let pawn = format!("pieces.pawn = {{ may_decline = true, pushes = 'bW', confined = '{confined}' }}");
        let rules = extended("zombies", &pawn);
        game(&rules, "w,Pwa7,Kbh1").find_move("a7-a8").is_some()
    };
    assert_eq!(["*7 *8", "*8"].map(may_decline), [true, false]);
}

use super::{assert_faults, extended, files::load, game};
use evenmatch::{Position, Rules, stats::Dice};
use std::collections::BTreeSet;

#[test]
fn extends_goes_sixteen_files_deep() {
    let chain = |depth: usize| {
        let base = |level| if level == depth { "zombies".to_owned() } else { format!("{}.toml", level + 1) };
        load(&Vec::from_iter(
            (0..=depth).map(|level| (format!("{level}.toml"), format!("extends = '{}'", base(level)))),
        ))
    };
    assert!(chain(16).is_ok());
    assert_faults(chain(17), &["limit of 16"]);
}

#[test]
fn a_file_may_hold_one_mebibyte() {
    let padded = |size: usize| load(&[("rules.toml", format!("extends='chess'#{}", "-".repeat(size - 16)))]);
    assert!(padded(1 << 20).is_ok());
    assert_faults(padded((1 << 20) + 1), &["limit of 1 MiB"]);
}

#[test]
fn there_is_one_kind_for_each_letter() {
    let all: String =
        ('A'..='Z').map(|letter| format!("[pieces.{letter}]\nletter = '{letter}'\nvalue = 1\n")).collect();
    assert_eq!(Rules::parse(&all).unwrap().kinds().count(), 26);
    assert_faults(Rules::parse(&format!("{all}[pieces.more]")), &["more than 26 kinds"]);
}

#[test]
fn overlong_layouts_and_betza_strings_are_refused() {
    assert_faults(Position::parse(&extended("zombies", ""), &",".repeat(8193)), &["limit of 8192"]);
    assert_faults(Rules::parse(&format!("extends = 'chess'\npieces.rook.moves = '{}'", "W".repeat(201))), &["200"]);
}

/// Kings in the corners, and dames scattered over the other squares.
fn scattered_dames(white: usize, black: usize, dice: &mut Dice) -> String {
    let mut squares: Vec<_> = ('a'..='h').flat_map(|file| (1..=8).map(move |rank| format!("{file}{rank}"))).collect();
    squares.retain(|square| square != "a1" && square != "h8");
    dice.shuffle(&mut squares);
    let colours = "w".repeat(white) + &"b".repeat(black);
    colours.chars().zip(squares).fold("w,Kwa1,Kbh8".to_owned(), |text, (side, at)| format!("{text},D{side}{at}"))
}

fn flying_jumpers(check: bool) -> Rules {
    extended("zombies", &format!("game.check = {check}\npieces.dame.jumps = 'Q'"))
}

const TOO_MANY: &[&str] = &["limit of 20000 moves", "max_captures"];

#[test]
fn flying_jumpers_in_a_crowd_give_moves_or_give_up() {
    let (mut dice, mut listed) = (Dice::new(4), 0);
    for rules in [false, true].map(flying_jumpers) {
        for (white, black) in [(1, 30), (1, 30), (1, 30), (1, 20), (8, 24), (12, 12), (16, 16), (20, 20)] {
            match Position::parse(&rules, &scattered_dames(white, black, &mut dice)) {
                Ok(position) => listed += position.legal_moves(&rules).unwrap().len(),
                refused => assert_faults(refused, TOO_MANY),
            }
        }
    }
    assert!(listed > 1000, "only {listed} moves were listed");
}

#[test]
fn thirty_enemies_can_pass_the_limit_and_max_captures_is_the_remedy() {
    let crowd = "1p1pp1pp/1pp1pp1p/1p2p1p1/pp2p1pp/2ppp3/p4p2/p1p1p3/1p1Dp1pp w";
    for check in [false, true] {
        assert_faults(Position::parse(&flying_jumpers(check), crowd), TOO_MANY);
    }
    let tamed = extended("zombies", "pieces.dame = { jumps = 'Q', max_captures = 3 }");
    assert_eq!(game(&tamed, crowd).moves().iter().map(|mv| mv.victims().len()).max(), Some(3));
}

/// The dame has thousands of chains here, but is within the limit.
const THICKET: &str = "3p2pk/1p5p/1p2p1p1/1p4p1/3pp2p/pp3p2/p3p3/pp1Dp1pp";

#[test]
fn each_of_thousands_of_chains_has_its_own_text() {
    let rules = flying_jumpers(false);
    let game = game(&rules, &format!("{THICKET} w"));
    let texts: BTreeSet<_> = game.moves().iter().map(|mv| game.move_text(mv)).collect();
    assert_eq!(texts.len(), game.moves().len());
    assert!(texts.len() > 2000);
}

#[test]
fn the_replies_that_the_check_rule_tries_share_one_limit() {
    let black_to_move = format!("{} b", THICKET.replace('p', "q"));
    assert!(Position::parse(&flying_jumpers(false), &black_to_move).is_ok());
    assert_faults(Position::parse(&flying_jumpers(true), &black_to_move), TOO_MANY);
}

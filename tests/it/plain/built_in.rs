//! The built-in rule sets, described without reading their files.

use super::betza::{FAR, Lines, lines, term};
use super::description::{Condition, Description, Limits, Piece};
use super::zone::{Area, Spelling, Zone};

pub const BUILT_IN: [&str; 5] = ["zombies", "chess", "checkers", "russian", "brazilian"];
/// Those that need zones, ways to win, drops, blasts or a large board.
pub const BOARD_GAMES: [&str; 10] = [
    "international",
    "capablanca",
    "breakthrough",
    "horde",
    "antichess",
    "loop",
    "atomic",
    "kingofthehill",
    "threecheck",
    "tablut",
];

fn all_ways(modes: &'static str, atoms: &str, range: i8) -> Vec<Lines> {
    lines(atoms.chars().map(|atom| term(modes, "", atom, range)))
}

fn mover(letter: char, moves: Vec<Lines>) -> Piece {
    Piece { letter, moves, ..Piece::default() }
}

fn chessmen(promotes: &str, has_rights: bool) -> Vec<Piece> {
    let pawn = mover('P', lines([term("m", "f", 'W', 1), term("c", "f", 'F', 1), term("imn", "f", 'D', 1)]));
    vec![
        Piece { promotes: promotes.chars().collect(), en_passant: has_rights, ..pawn },
        mover('N', all_ways("", "N", 1)),
        mover('B', all_ways("", "F", FAR)),
        Piece { castles: has_rights, ..mover('R', all_ways("", "W", FAR)) },
        mover('Q', all_ways("", "WF", FAR)),
        Piece { royal: true, ..mover('K', all_ways("", "WF", 1)) },
    ]
}

fn man(letter: char, jump_directions: &'static str, crowned: char) -> Piece {
    let jumps = lines([term("", jump_directions, 'F', 1)]);
    Piece { jumps, promotes: vec![crowned], ..mover(letter, lines([term("m", "f", 'F', 1)])) }
}

fn dame(letter: char, range: i8) -> Piece {
    Piece { jumps: all_ways("", "F", range), ..mover(letter, all_ways("m", "F", range)) }
}

pub fn built_in(name: &str) -> Description {
    if BOARD_GAMES.contains(&name) {
        return board_game(name);
    }
    let (forced_capture, pieces) = match name {
        "chess" => ("no", chessmen("QRBN", true)),
        "checkers" => ("any", vec![man('M', "f", 'K'), dame('K', 1)]),
        "brazilian" => ("longest", vec![man('M', "", 'K'), dame('K', FAR)]),
        "russian" => ("any", vec![Piece { promotes_mid_chain: true, ..man('M', "", 'K') }, dame('K', FAR)]),
        _ => {
            let others = vec![
                mover('A', all_ways("", "WF", 1)),
                man('S', "", 'D'),
                dame('D', FAR),
                Piece { infects: Some('Z'), ..dame('Z', 1) },
                Piece { sweeps: all_ways("", "W", FAR), ..mover('C', all_ways("m", "W", FAR)) },
            ];
            ("no", [chessmen("Q", false), others].concat())
        }
    };
    let mut rules = Description { files: 8, ranks: 8, forced_capture, pieces, ..Description::default() };
    if name == "chess" {
        (rules.check, rules.both.no_moves) = (true, Some("draw"));
        rules.draws = ["K", "KN", "KB"].map(|more| [more, "K"].map(String::from)).into();
    }
    rules
}

fn zone(areas: &[Area]) -> Zone {
    Zone { white: areas.to_vec(), black: None, spelling: Spelling::Words }
}

fn reach(areas: &[Area], piece: Option<char>) -> Option<Vec<Condition>> {
    Some(vec![Condition::Reach { zone: zone(areas), piece, count: 1 }])
}

fn board_game(name: &str) -> Description {
    let quiet_limit = |quiet_limit| Some(Limits { quiet_limit, repetitions: 3, ply_limit: 400 });
    let bare = |files, pieces| Description { files, ranks: files, forced_capture: "no", pieces, ..Default::default() };
    let mut rules = built_in("chess");
    let draws = std::mem::take(&mut rules.draws);
    let [pawn, .., king] = &mut rules.pieces[..] else { unreachable!() };
    match name {
        "international" => {
            rules = Description { files: 10, ranks: 10, limits: quiet_limit(50), ..built_in("brazilian") };
        }
        "capablanca" => {
            pawn.promotes.extend(['A', 'C']);
            let compound = |letter, atom| mover(letter, [all_ways("", atom, FAR), all_ways("", "N", 1)].concat());
            rules.pieces.extend([compound('A', "F"), compound('C', "W")]);
            (rules.files, rules.castles_to, rules.draws) = (10, Some([(2, 0), (8, 0)]), draws);
        }
        "breakthrough" => {
            rules = bare(8, vec![mover('P', lines([term("m", "f", 'W', 1), term("", "f", 'F', 1)]))]);
            (rules.both.wins, rules.limits) = (reach(&[Area::Rank(7)], None), quiet_limit(0));
        }
        "horde" => {
            pawn.home = Some(Zone { black: Some(vec![Area::Rank(6)]), ..zone(&[Area::Rank(0), Area::Rank(1)]) });
            pawn.en_passant_from = Some(zone(&[Area::Rank(1)]));
        }
        "antichess" => {
            pawn.promotes.push('K');
            king.royal = false;
            (rules.check, rules.forced_capture, rules.both.no_moves) = (false, "any", Some("win"));
        }
        "loop" => (pawn.drops_in, rules.drops) = (Some(zone(&[Area::Rectangle((0, 1), (7, 6))])), true),
        "atomic" => {
            (pawn.blast_proof, rules.check) = (true, false);
            rules.pieces.iter_mut().for_each(|piece| piece.blasts = all_ways("", "WF", 1));
        }
        "kingofthehill" => rules.both.wins = reach(&[Area::Rectangle((3, 3), (4, 4))], Some('K')),
        "threecheck" => (rules.both.wins, rules.draws) = (Some(vec![Condition::Checks(3)]), draws[..1].to_vec()),
        _ => {
            let man = |letter| Piece { flanks: all_ways("", "W", 1), ..mover(letter, all_ways("m", "W", FAR)) };
            let off_throne = Vec::from_iter((0..9).filter(|&n| n != 4).flat_map(|n| [Area::Rank(n), Area::File(n)]));
            let soldier = Piece { confined: Some(zone(&off_throne)), ..man('S') };
            rules = bare(9, vec![soldier, Piece { royal: true, ..man('K') }]);
            rules.white.wins = reach(&[Area::Rank(0), Area::Rank(8), Area::File(0), Area::File(8)], Some('K'));
        }
    }
    rules
}

//! The built-in rule sets, described without reading their files.

use super::description::{Description, FAR, Lines, Piece, lines, term};

pub const BUILT_IN: [&str; 5] = ["zombies", "chess", "checkers", "russian", "brazilian"];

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
    Description { files: 8, ranks: 8, check: name == "chess", forced_capture, pieces }
}

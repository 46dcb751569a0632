//! Any text is either read or answered with a fault that names a remedy. None panics.

use super::{extended, seeded};
use evenmatch::{Position, Rules, input::Faults, rules::Patch};
use proptest::{collection::vec, prelude::*, sample::Index, sample::select};
use std::sync::LazyLock;

static CHESS: LazyLock<Rules> = LazyLock::new(|| extended("chess", ""));

const SCRAP: &str = "[-a-hKQRNPpkwm0-9*/,;=.'\"#\\[\\]{}\\\\ \t\r\nСé駒😀İ\u{301}\u{a0}\u{feff}\u{202e}\u{0}]{0,4}|\\PC{0,3}|[С駒😀 ]{60,130}";

/// Sound texts with a few stretches replaced, which get further into a parser than noise does.
pub fn damaged(texts: &'static [&'static str]) -> impl Strategy<Value = String> {
    (select(texts), vec((any::<Index>(), 0..4usize, SCRAP), 1..4)).prop_map(|(text, edits)| {
        let mut chars: Vec<_> = text.chars().collect();
        for (place, length, scrap) in edits {
            let start = place.index(chars.len() + 1);
            chars.splice(start..chars.len().min(start + length), scrap.chars());
        }
        chars.into_iter().collect()
    })
}

fn is_answered<T>(result: Result<T, Faults>) -> bool {
    result.err().is_none_or(|faults| faults.to_string().contains("help: "))
}

const LAYOUTS: &[&str] = &["", "w,Kwa1,Pwa2,*e4,Kbh8", "b;\n K w a1;\r\n Kbh8;"];
const FENS: &[&str] = &["r3k2r/8/8/3pP3/8/2*5/8/R3K2R w KQkq d6 0 1", "k7/8/8/8/8/8/8/K7 b"];
const BETZA: &[&str] = &["", "fmWfcFifmnD", "mRcpR gQ", "lhNN W0 R4"];
const SETTINGS: &[&str] = &["pieces.rook.moves=mR", "pieces.pawn.promotes=['rook']", "game={check=false}", "name=Я"];
const FILES: &[&str] = &[
    "",
    include_str!("../../../rules/checkers.toml"),
    "name = 'Я'\r\nboard.start = \"w,\\u0421wa1,Xbb2\"\r\npieces.'ш' = { letter = 'X', value = 1, infects = 'ш' }",
];

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn layouts(text in damaged(LAYOUTS)) {
        prop_assert!(is_answered(Position::parse(&CHESS, &text)));
    }

    #[test]
    fn fens(text in damaged(FENS)) {
        prop_assert!(is_answered(Position::parse(&CHESS, &text)));
    }

    #[test]
    fn betza_strings(text in damaged(BETZA), key in "moves|jumps|sweeps|shoots") {
        let file = format!("[pieces.x]\nletter = 'X'\nvalue = 1\n{key} = {}", toml_edit::Value::from(text));
        prop_assert!(is_answered(Rules::parse(&file)));
    }

    #[test]
    fn settings(text in damaged(SETTINGS)) {
        prop_assert!(is_answered(Patch::setting(&text).map_err(Faults::from).and_then(|patch| CHESS.with(patch))));
    }

    #[test]
    fn rule_files(text in damaged(FILES)) {
        prop_assert!(is_answered(Rules::parse(&text).and_then(|rules| Position::start(&rules))));
    }
}

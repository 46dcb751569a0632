use super::flowing;
use crate::program::{Row, Sandbox, number, rows};

fn of<'a>(table: &'a [Row], piece: &str) -> &'a Row {
    table.iter().rfind(|row| row["piece"] == piece).unwrap()
}

#[test]
fn the_flag_follows_the_moves_and_not_the_name() {
    let sandbox = Sandbox::new();
    let renamed =
        "[pieces.cube]\nremove = true\n[pieces.pebble]\nletter = 'X'\nvalue = 7\nmoves = 'mR'\nsweeps = 'R'\n";
    sandbox.write("renamed.toml", format!("extends = 'zombies'\n{renamed}"));
    sandbox.write("tame.toml", "extends = 'zombies'\n[pieces.cube]\nmoves = 'mK'\nsweeps = ''\njumps = 'K'\n");
    let measure =
        |rules| sandbox.table(&format!("pieces --rules {rules} --bots search:nodes=60 --games 700 --effort quick"));
    assert_eq!(of(&measure("renamed.toml"), "pebble")["verdict"], "overpowered");
    assert!(number(of(&measure("tame.toml"), "cube"), "high") < 1.25 * 7.0);
}

/// Pieces that move as a king does, at one price, with some keys each.
fn guards(keys: &[(char, &str)]) -> String {
    let guard = |&(letter, keys): &(char, &str)| {
        format!("[pieces.{letter}]\nletter = '{letter}'\nvalue = 3\nmoves = 'K'\n{keys}\n")
    };
    "[board]\nfiles = 6\nranks = 6\n".to_owned() + &String::from_iter(keys.iter().map(guard))
}

#[test]
fn more_health_is_measured_as_more_value() {
    let sandbox = Sandbox::new();
    sandbox.write("rules.toml", guards(&[('a', ""), ('b', "health = 2"), ('c', "health = 4")]));
    let table = sandbox.table("pieces --rules rules.toml --bots search:nodes=200 --games 120 --effort quick");
    assert!(table.windows(2).all(|two| number(&two[0], "high") < number(&two[1], "low")), "{table:?}");
}

#[test]
fn pieces_that_new_mechanics_make_strong_or_weak_are_flagged() {
    let sandbox = Sandbox::new();
    let planted = [('d', "leaves = 'a'"), ('e', "immune = ['a', 'b', 'c']"), ('f', "confined = 'a1-b1'")];
    sandbox.write("rules.toml", guards(&[&[('a', ""), ('b', ""), ('c', ""), ('g', "")], &planted[..]].concat()));
    let table = sandbox.table("pieces --rules rules.toml --bots search:nodes=40 --games 1200 --effort quick");
    let flagged = table.iter().filter(|row| row["verdict"].ends_with("powered"));
    let flagged = Vec::from_iter(flagged.map(|row| format!("{} {}", row["piece"], row["verdict"])));
    assert_eq!(flagged, ["d overpowered", "e overpowered", "f underpowered"], "{table:?}");
}

#[test]
fn a_search_bot_measures_the_same_whatever_is_listed() {
    let sandbox = Sandbox::new();
    let measure = |more| sandbox.table(&format!("pieces --rules chess --bots search:nodes=40 --games 40 {more}"));
    let (right, wrong) = (measure(""), measure("--set pieces.pawn.value=9 --set pieces.queen.value=1"));
    assert_eq!(right.len(), 5);
    assert!(right.iter().zip(&wrong).all(|(right, wrong)| right["elo"] == wrong["elo"]
        && right["elo"] != "0"
        && !right["practice_games"].is_empty()));
}

#[test]
fn identical_pieces_are_measured_and_come_out_alike() {
    let sandbox = Sandbox::new();
    let twin = |letter| format!("[pieces.{letter}]\nletter = '{letter}'\nvalue = 3\nmoves = 'R'\n");
    sandbox.write("twins.toml", ['a', 'b', 'c'].map(twin).concat() + &twin('k') + "royal = true");
    let table = sandbox.table("pieces --rules twins.toml --bots search:nodes=40 --games 400 --effort quick");
    assert!(table.len() == 3 && table.iter().all(|row| (0.8..1.25).contains(&number(row, "ratio"))), "{table:?}");
}

#[test]
fn a_game_of_the_usual_design_tells_twice_as_much_as_a_plain_one() {
    let sandbox = Sandbox::new();
    let doubt = |design: &str| -> f64 {
        let table = sandbox.table(&format!("pieces --rules zombies --bots search:nodes=60 --games 1500 {design}"));
        table.iter().map(|row| (number(row, "ratio_high") - number(row, "ratio_low")).powi(2)).sum()
    };
    let (usual, plain) = (doubt(""), doubt("--plain"));
    assert!(2.0 * usual < plain, "{usual} against {plain}");
}

#[test]
fn what_cannot_be_measured_is_unclear_and_says_why() {
    let sandbox = Sandbox::new();
    let piece = |name: &str, keys: &str| format!("[pieces.{name}]\nletter = '{}'\nvalue = 1\n{keys}\n", &name[..1]);
    let cases = [
        (piece("a", "moves = 'mW'") + &piece("b", "moves = 'mN'"), "nearly every game is drawn"),
        (piece("a", "moves = 'R'"), "there is no other kind of piece to compare it with"),
        (piece("b", "") + &piece("c", "moves = 'R'") + &piece("d", "moves = 'N'"), "it can never move"),
        (
            "[board]\nfiles = 2\nranks = 2\n".to_owned()
                + &piece("a", "moves = 'K'")
                + &piece("b", "moves = 'Q'")
                + &piece("k", "moves = 'K'\nroyal = true"),
            "the side that moves first nearly always wins",
        ),
    ];
    for (rules, cause) in cases {
        sandbox.write("rules.toml", &rules);
        for bot in ["good", "search:nodes=30"] {
            let row = &sandbox.table(&format!("pieces --rules rules.toml --bots {bot} --games 100 --effort quick"))[0];
            assert_eq!(
                ["verdict", "measured", "ratio", "cause"].map(|column| row[column].as_str()),
                ["unclear", "", "", cause],
                "{rules}"
            );
        }
    }
}

#[test]
fn precision_narrows_every_ratio_and_unclear_pieces_name_their_games() {
    let table = Sandbox::new().table("pieces --rules chess --bots easy --precision 0.25");
    assert!(table.iter().all(|row| number(row, "ratio_high") - number(row, "ratio_low") <= 0.501));
    let unclear = Vec::from_iter(table.iter().filter(|row| row["verdict"] == "unclear"));
    assert!(!unclear.is_empty() && unclear.iter().all(|row| number(row, "games_needed") > number(row, "games")));
}

#[test]
fn odds_keep_unequal_hands_close() {
    let sandbox = Sandbox::new();
    let text = flowing(&sandbox.ok("pieces --rules zombies --owner easy --opponent good --games 6000 --out out"));
    let score: f64 = text.split_once("more and scored ").unwrap().1.split('%').next().unwrap().parse().unwrap();
    assert!((30.0..70.0).contains(&score), "{text}");
    let table = rows(&sandbox.read("out/pieces.csv"));
    assert_eq!([&table[0]["bot"], &table[0]["opponent"]], ["easy", "good"]);
    assert!(number(of(&table, "queen"), "elo_low") > number(of(&table, "peon"), "elo_high"));
}

#[test]
fn the_evidence_is_borne_out_by_its_games() {
    let sandbox = Sandbox::new();
    sandbox.ok("pieces --rules zombies --bots good,search:nodes=40 --games 60 --out out");
    let evidence = rows(&sandbox.read("out/evidence.csv"));
    assert_eq!(evidence.len(), 20);
    for life in evidence.iter().filter(|life| life["piece"] == "cube" || life["piece"] == "dame") {
        let game = sandbox.table(&format!("replay {}", life["biggest_game"]));
        let ply = &game[number(life, "biggest_ply") as usize - 1];
        assert_eq!(
            (&ply["piece"], ply["takes"].split(", ").count() as f64),
            (&life["piece"], number(life, "biggest_victims"))
        );
        assert!(number(life, "lost_cheaply") <= number(life, "lost"));
    }
}

#[test]
fn the_health_of_chess_between_random_movers_matches_what_is_known() {
    let sandbox = Sandbox::new();
    sandbox.ok("pieces --rules chess --bots random --games 1000 --out out");
    let health = rows(&sandbox.read("out/health.csv"));
    let value = |measure: &str| number(health.iter().find(|row| row["measure"] == measure).unwrap(), "value");
    // About 15% of random games end in mate, for either side alike.
    assert!((0.11..0.19).contains(&value("ends by checkmate")));
    assert!((value("ends by checkmate") + value("draws") - 1.0).abs() < 1e-5);
    assert!((0.47..0.53).contains(&value("score of the first mover")));
}

//! Tuning waves, random pieces, health, turns and ways to win. Each case has one known cure.

use crate::program::{Row, Sandbox, number};

/// Nothing here takes. A runner goes one square forward, and a statue stays.
const RULES: &str = "[board]\nfiles = 8\nranks = 8\n[game]\nmay_pass = true\n[pieces]\n\
                     statue = { letter = 'T', value = 1 }\nrunner = { letter = 'R', value = 1, moves = 'mfW' }\n\
                     archer = { letter = 'A', value = 3, shoots = 'R' }\nogre = { letter = 'O', value = 5, health = 4 }\n";

/// The rows of `tune.csv`, and the tuned mission's file. The copy must clear as the table says.
fn tuned(rules: &str, mission: &str, options: &str) -> (Vec<Row>, String) {
    let sandbox = Sandbox::new();
    sandbox.write("c/rules.toml", RULES.replace("[pieces]", &format!("{rules}\n[pieces]")));
    sandbox
        .write("c/campaign.toml", "reference = 'search:nodes=300'\nopponent = 'search:nodes=300'\ntarget = [0.7, 1]");
    sandbox.write("c/m.toml", mission);
    let rows = sandbox.table(&format!("tune c --games 40 --out out --store none {options}"));
    let copy = sandbox.table("missions out --bots search:nodes=300 --games 20 --store none");
    let is_mended = rows.iter().any(|row| ["written", "confirmed"].contains(&&*row["status"]));
    assert_eq!(number(&copy[0], "clear_rate") >= 0.7, is_mended, "{rows:?}");
    (rows, sandbox.read("out/m.toml"))
}

const RAID: &str = "layout = 'w,Twa1'\ngoal = 'survive 6 moves'\nopponent_goal = 'reach rank 1'\n";

#[test]
fn a_wave_is_delayed_and_its_file_keeps_its_form() {
    for table in ["[[waves]]\nafter = 3 # soon\npieces = 'Rbh5'", "waves = [{ After = 3, pieces = 'Rbh5' }]"] {
        let mission = format!("lock = ['layout', 'move_limit']\n{RAID}{table}\n");
        let (rows, file) = tuned("", &mission, "");
        assert_eq!(rows[1]["change"], "change `after` of wave 1 from 3 to 4");
        assert_eq!(file, mission.replace("= 3", "= 4"));
        let (rows, _) = tuned("", &mission.replace("'layout',", "'layout', 'waves',"), "");
        assert_eq!(rows.len(), 1);
    }
}

#[test]
fn a_budget_is_lowered() {
    let mission = "layout = 'w,Twa1'\ngoal = 'survive 2 moves'\nopponent_goal = 'bring 2 runners to rank 1'\n\
                   lock = ['layout', 'move_limit']\n\
                   [[random]]\nside = 'black'\npieces = ['runner']\nbudget = 2\nzone = 'c2-h2'\n";
    assert_eq!(tuned("", mission, "").1, mission.replace("budget = 2", "budget = 1"));
}

#[test]
fn a_boss_is_wounded_or_its_kind_is_weakened() {
    let mission = "layout = 'w,Awa1,Oba8,Tbh8'\ngoal = 'capture the ogre in 3 moves'\nlock = ['add', 'move_limit']\n";
    assert_eq!(tuned("", mission, "").0[1]["layout"], "w,Awa1,Oba8:3,Tbh8");
    let (rows, _) = tuned("", mission, "--by rules --piece ogre");
    assert!(rows[0]["settings"].starts_with("pieces.ogre.health="), "{rows:?}");
    let (rows, _) = tuned("", mission, "--by rules --piece archer");
    assert!(rows[0]["settings"].starts_with("pieces.archer.damage="), "{rows:?}");
}

#[test]
fn a_turn_is_shortened_and_a_way_to_win_asks_for_more() {
    let mission = format!("lock = ['white', 'black']\n{}", RAID.replace("Twa1", "Twa1,Rbh8"));
    assert_eq!(tuned("black.turn = 2", &mission, "--by rules").0[0]["settings"], "game.black.turn=1");
    let mission = "layout = 'w,Twa1,Twb1,Rbg2,Rbh2'\ngoal = 'survive 4 moves'\nlock = ['white', 'black']";
    for wins in ["black.wins = [{ reach = '*8', count = 2 }]", "wins = { reach = { black = '*1' }, count = 2 }"] {
        let (rows, _) = tuned(wins, mission, "--by rules");
        assert!(rows[0]["change"].contains("from \"bring 2 pieces to"), "{rows:?}");
    }
}

#[test]
fn the_piece_that_the_opponent_hunts_is_neither_removed_nor_doubled() {
    let mission = "layout = 'w,Twa1,Rwh1,Aba8'\ngoal = 'survive 3 moves'\nopponent_goal = 'capture every statue'\n\
                   lock = ['shift', 'black', 'move_limit']\n";
    let (rows, _) = tuned("", mission, "");
    assert!(rows.len() > 1 && rows.iter().all(|row| row["layout"].matches("Tw").count() == 1), "{rows:?}");
}

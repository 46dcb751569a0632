//! `tune --by rules`, on campaigns whose culprit is known.

use crate::program::{Row, Sandbox, number};
use evenmatch::study::{self, Fate, MendSettings};
use evenmatch::{Bot, BotError, Campaign, Dice, Game, Move, Player, Runner};

const QUICK: &str = "--games 200 --store none --threads 1";
/// Spelled out, so that these campaigns keep their known answers when a named bot is fitted anew.
const PLAYER: &str = "search:depth=2:nodes=400:blunder=0.04:blind=0.2:noise=30";
const CUBE: &str = "[pieces.cube]\nmoves = 'mK'\nsweeps = false\njumps = 'R'\n";
const CUBE_LAYOUTS: [&str; 4] = [
    "w,Kwe1,Rwa1,Nwg1,Pwb2,Pwd2,Pwf2,Cbd8,Sbc7,Sbe7",
    "w,Kwe1,Rwh1,Bwc1,Pwc2,Pwe2,Pwg2,Cbe8,Sbb7,Sbf7",
    "w,Kwd1,Rwa1,Nwb1,Bwf1,Pwd2,Pwe2,Cbc8,Zbd7,Sbg7",
    "w,Kwe1,Rwa1,Nwg1,Pwd2,Pwe2,Zbc7,Zbe7,Zbd8,Zbf8",
];
/// The invented piece is X. The last layout lacks it.
const ENEMY_LAYOUTS: [&str; 4] = [
    "w,Kwe1,Rwa1,Nwg1,Pwd2,Pwe2,Xbd8,Xbe8,Sbc7,Sbf7",
    "w,Kwd1,Bwc1,Nwb1,Awe1,Pwc2,Xbe8,Sbb7,Sbg7",
    "w,Kwe1,Rwh1,Bwf1,Pwf2,Pwg2,Xbb8,Xbg8,Zbd7",
    CUBE_LAYOUTS[3],
];
const OWN_LAYOUTS: [&str; 4] = [
    "w,Kwe1,Xwd1,Pwe2,Zbd8,Zbf8,Sbc7,Sbe7",
    "w,Kwd1,Xwa1,Pwc2,Sbb7,Sbd7,Sbe7,Sbg7",
    "w,Kwd1,Xwa1,Pwc2,Zbb8,Sbd7,Sbg7",
    // Stronger pawns would mend the others too, and spoil this one.
    "w,Kwe1,Awd1,Pwd2,Pwe2,Zbd8,Zbf8,Sbc7,Sbe7",
];

fn invented(keys: &str) -> String {
    format!("[pieces.stranger]\nletter = 'X'\nvalue = 5\n{keys}\n")
}

fn rates(sandbox: &Sandbox, path: &str, seed: u64) -> Vec<Row> {
    sandbox.table(&format!("missions {path} --bots {PLAYER} --games 400 --seed {seed} --store none --threads 1"))
}

/// A campaign in `c` whose targets suit the `meant` rules, and which has the `planted` ones.
fn planted(layouts: &[&str], meant: &str, planted: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let mission = |layout| format!("layout = '{layout}'\nmove_limit = 25\n");
    sandbox.write("c/campaign.toml", format!("reference = '{PLAYER}'"));
    sandbox.write("c/rules.toml", format!("extends = 'zombies'\n{meant}"));
    (1..).zip(layouts).for_each(|(id, layout)| sandbox.write(&format!("c/{id}.toml"), mission(layout)));
    for (row, layout) in rates(&sandbox, "c", 50).iter().zip(layouts) {
        let rate = number(row, "clear_rate");
        let target = format!("target = [{:.2}, {:.2}]\n", (rate - 0.15).max(0.0), (rate + 0.15).min(1.0));
        sandbox.write(&format!("c/{}.toml", row["mission"]), mission(layout) + &target);
    }
    sandbox.write("c/rules.toml", format!("extends = 'zombies'  # ours\n{planted}"));
    sandbox
}

fn cube() -> Sandbox {
    planted(&CUBE_LAYOUTS, &format!("{CUBE}max_captures = 1"), &format!("{CUBE}max_captures = 5"))
}

fn on_target(rows: &[Row]) -> usize {
    rows.iter().filter(|row| row["verdict"] == "ok").count()
}

/// The culprit's three missions are off target. On a new seed, the copy has most of them back, as predicted.
fn assert_mended(sandbox: &Sandbox, culprit: &str) {
    assert_eq!(on_target(&rates(sandbox, "c", 77)), 1, "{:?}", rates(sandbox, "c", 77));
    let rows = sandbox.table(&format!("tune c --by rules --out mended {QUICK}"));
    assert!(rows[0]["settings"].starts_with(&format!("pieces.{culprit}.")), "{rows:?}");
    assert!(rows.iter().all(|row| !row["settings"].contains(".value")), "{rows:?}");
    let again = rates(sandbox, "mended", 77);
    assert!(on_target(&again[..3]) >= 2 && again[3]["verdict"] == "ok", "{rows:?}\n{again:?}");
    for (predicted, row) in rows.iter().zip(&again) {
        assert!(number(predicted, "low") <= number(row, "high") && number(row, "low") <= number(predicted, "high"));
    }
    assert!(sandbox.read("mended/rules.toml").contains("# ours"));
}

#[test]
fn a_cube_with_long_chains_is_tamed() {
    assert_mended(&cube(), "cube");
}

#[test]
fn an_overlong_range_is_cut() {
    let archer = |shots| invented(&format!("moves = 'mK'\nshoots = '{shots}'"));
    assert_mended(&planted(&ENEMY_LAYOUTS, &archer("R1"), &archer("R")), "stranger");
}

#[test]
fn extra_directions_are_taken_away() {
    assert_mended(&planted(&ENEMY_LAYOUTS, &invented("moves = 'B'"), &invented("moves = 'QN'")), "stranger");
}

#[test]
fn a_piece_of_the_player_is_weakened_or_strengthened() {
    let (weak, strong) = (invented("moves = 'R2'"), invented("moves = 'Q'"));
    assert_mended(&planted(&OWN_LAYOUTS, &weak, &strong), "stranger");
    assert_mended(&planted(&OWN_LAYOUTS, &invented("moves = 'R'"), &invented("moves = 'W'")), "stranger");
}

#[test]
fn two_culprits_get_two_changes_and_one_gets_one() {
    let layouts = [CUBE_LAYOUTS[0], CUBE_LAYOUTS[1], ENEMY_LAYOUTS[0], ENEMY_LAYOUTS[2]];
    let rules = |most, shots| {
        format!("{CUBE}max_captures = {most}\n{}", invented(&format!("moves = 'mK'\nshoots = '{shots}'")))
    };
    let changed = |sandbox: &Sandbox| {
        let campaign = Campaign::load(sandbox.path("c")).unwrap();
        let player = campaign.reference_player().unwrap();
        let mend =
            study::mend(&campaign, &MendSettings::new(&player, 200.into()), &Runner::default()).unwrap().unwrap();
        let mut names: Vec<_> =
            mend.changes.iter().map(|change| campaign.rules.piece(change.piece.unwrap()).name()).collect();
        names.sort_unstable();
        (names.join(" "), mend.shifts.len(), mend.with_fate(Fate::Harmed).count())
    };
    assert_eq!(changed(&planted(&layouts, &rules(1, "W"), &rules(5, "R"))), ("cube stranger".into(), 4, 0));
    assert_eq!(changed(&planted(&layouts, &rules(1, "W"), &rules(5, "W"))), ("cube".into(), 2, 0));
}

#[test]
fn the_suggested_command_plays_the_change_and_nothing_is_written_without_out() {
    let sandbox = cube();
    let text = sandbox.ok(&format!("tune c --by rules --piece cube {QUICK}"));
    let command = text.lines().find_map(|line| line.trim().strip_prefix("evenmatch ")).unwrap();
    assert!(command.contains("--set") && on_target(&sandbox.table(command)) >= 3, "{text}");
    assert!(!sandbox.read("c/rules.toml").contains("max_captures = 1") && !sandbox.path("mended").exists());
}

#[test]
fn a_sound_campaign_needs_nothing_and_a_hopeless_mission_gets_nothing() {
    let sandbox = planted(&CUBE_LAYOUTS, CUBE, CUBE);
    assert!(sandbox.ok(&format!("tune c --by rules {QUICK}")).contains("Nothing needs mending"));
    // Three pieces cannot be taken in one move, whatever the range.
    sandbox.write("c/5.toml", "layout = 'w,Kwe1,Nwb1,Sba7,Sbd6,Sbh7'\nmove_limit = 1\ntarget = [0.4, 0.7]");
    let text = sandbox.ok("tune c --by rules --out mended --games 60 --store none --threads 1");
    assert!(text.contains("none is proposed") && text.contains("--mission 5"), "{text}");
    assert_eq!(sandbox.read("mended/rules.toml"), sandbox.read("c/rules.toml"));
}

#[test]
fn a_lock_in_one_mission_keeps_a_piece_or_a_kind_of_change_out_of_the_rules() {
    let (sandbox, tune) = (cube(), "tune c --by rules --games 100 --store none --threads 1");
    let (first, last) = (sandbox.read("c/1.toml"), sandbox.read("c/4.toml"));
    sandbox.write("c/1.toml", format!("{first}lock = ['Cube']"));
    assert!(sandbox.table(tune).iter().all(|row| !row["settings"].contains("cube")));
    assert!(sandbox.ok(&format!("{tune} --piece cube")).contains("`lock` of 1 forbids"));
    sandbox.write("c/1.toml", format!("{first}lock = 'max captures, directions'"));
    let rows = sandbox.table(&format!("{tune} --piece cube"));
    assert!(rows[0]["change"].contains("range") && !rows[0]["change"].contains(", and"), "{rows:?}");
    // A change to the cube cannot touch a mission without one.
    sandbox.write("c/1.toml", first);
    sandbox.write("c/4.toml", format!("{last}lock = ['rules']"));
    assert_eq!(sandbox.table(tune)[0]["status"], "confirmed");
}

/// Plays as `good`, and forfeits under rules that hold this text.
struct Stubborn(&'static str, Option<Box<dyn Bot>>);

impl Bot for Stubborn {
    fn choose(&mut self, game: &Game, dice: &mut Dice) -> Result<Move, BotError> {
        if self.1.is_none() && !game.rules().patch().to_string().contains(self.0) {
            self.1 = Some(Player::parse("good", game.rules()).unwrap().bot(game));
        }
        self.1.as_mut().ok_or(BotError::Forfeit("not these rules".into()))?.choose(game, dice)
    }
}

#[test]
fn a_change_that_makes_the_opponent_forfeit_is_no_mend() {
    let mut campaign = Campaign::load(cube().path("c")).unwrap();
    let (player, only) = (campaign.reference_player().unwrap(), campaign.rules.kind_named("cube").ok());
    let settings = MendSettings { only, ..MendSettings::new(&player, 100.into()) };
    let mut against = |refused| {
        campaign.set_opponent(Player::custom("stubborn", move || Stubborn(refused, None)));
        study::mend(&campaign, &settings, &Runner::default()).unwrap()
    };
    assert!(!against("max_captures = 1").unwrap().patch.to_string().contains("max_captures = 1"));
    assert!(against("cube").is_none());
}

use super::{assert_faults, extended, game, seeded};
use crate::plain::{self, BUILT_IN};
use evenmatch::rules::Patch;
use evenmatch::{Rules, stats::Dice};
use proptest::{collection::vec, prelude::*, sample::select};
use std::collections::BTreeSet;

fn zombies_with(setting: &str) -> Rules {
    Rules::load("zombies").unwrap().with(Patch::setting(setting).unwrap()).unwrap()
}

#[test]
fn a_setting_is_a_line_of_a_file_that_needs_no_quotes() {
    for (setting, line) in [
        ("pieces.cube.max_captures=1", "pieces.cube.max_captures = 1"),
        ("Pieces.Cube.moves = mR2", "pieces.cube.moves = 'mR2'"),
        ("pieces.pawn.promotes=[\"rook\"]", "pieces.pawn.promotes = ['rook']"),
        ("name=a = b", "name = 'a = b'"),
    ] {
        assert_eq!(zombies_with(setting).patch(), extended("zombies", line).patch());
    }
    assert_faults(Patch::setting("game.check"), &["KEY=VALUE"]);
}

#[test]
fn false_or_empty_text_clears_a_key() {
    for nothing in ["false", "''"] {
        let moves = |base, key, layout| game(&extended(base, &format!("{key} = {nothing}")), layout).moves().len();
        assert_eq!(moves("zombies", "pieces.cube.sweeps", "w,Cwa1,*b1,Pba3"), 1);
        assert_eq!(moves("zombies", "pieces.cube.max_captures", "w,Cwa1,*b1,Pba3"), 7);
        assert_eq!(moves("chess", "pieces.pawn.promotes", "w,Pwa7,Kbh8"), 1);
        assert_eq!(moves("checkers", "game.forced_capture", "w,Mwc3,Mbd4"), 2);
        assert_faults(Rules::parse(&format!("extends = 'chess'\npieces.rook.value = {nothing}")), &["is missing"]);
    }
}

#[test]
fn a_removed_piece_is_gone() {
    assert_faults(zombies_with("pieces.cube.remove=true").kind_named("cube"), &["unknown piece"]);
    assert_faults(Rules::parse("extends = 'zombies'\npieces.dame.remove = true"), &["unknown piece `dame`"]);
}

/// Complete rules, some with cleared keys, removed pieces and empty tables.
fn whole_rules() -> impl Strategy<Value = Patch> {
    let random = any::<u64>().prop_map(|seed| plain::random_rules(&mut Dice::new(seed)).toml());
    let changes = ["", "[game]", "[board]", "[pieces.king]", "name = false", "pieces.knight.remove = true"];
    let changed = (select(&BUILT_IN[..]), select(changes.to_vec()))
        .prop_map(|(base, change)| format!("extends = '{base}'\n{change}"));
    let patches = prop_oneof![random, changed].prop_map(|text| Patch::parse(&text).unwrap());
    patches.prop_filter("it must compile", |patch| Rules::compile(patch.clone()).is_ok())
}

fn small_patch() -> impl Strategy<Value = Patch> {
    let setting = "(name|game\\.check|pieces\\.(cube|rook)\\.(value|moves|remove))=(1|2|true|false|R|)";
    vec(setting, 0..5)
        .prop_map(|all| all.iter().map(|one| Patch::setting(one).unwrap()).fold(Patch::default(), Patch::then))
}

/// The settings that take effect, in no order: a patch cannot reorder the pieces that it inherits.
fn live_settings(rules: &Rules) -> BTreeSet<String> {
    let is_live = |setting: &String| {
        let piece = setting.strip_prefix("pieces.").and_then(|rest| rest.split('.').next());
        !setting.ends_with("=false") && piece.is_none_or(|name| rules.kind_named(name).is_ok())
    };
    rules.patch().settings().into_iter().filter(is_live).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn patches_combine_associatively(a in small_patch(), b in small_patch(), c in small_patch()) {
        prop_assert_eq!(a.clone().then(b.clone()).then(c.clone()), a.then(b.then(c)));
    }

    #[test]
    fn the_default_patch_changes_nothing(a in small_patch()) {
        prop_assert_eq!(&a.clone().then(Patch::default()), &a);
        prop_assert_eq!(&Patch::default().then(a.clone()), &a);
    }

    #[test]
    fn the_difference_leads_from_one_rule_set_to_the_other(a in whole_rules(), b in whole_rules()) {
        let reached = Rules::compile(a.clone().then(a.difference(&b))).unwrap_or_else(|faults| panic!("{faults}"));
        prop_assert_eq!(live_settings(&reached), live_settings(&Rules::compile(b).unwrap()));
    }

    #[test]
    fn a_written_patch_reads_back(a in whole_rules()) {
        let settings = |patch: &Patch| BTreeSet::from_iter(patch.settings());
        prop_assert_eq!(settings(&Patch::parse(&a.to_string()).unwrap()), settings(&a));
    }
}

use crate::program::{Row, Sandbox, number, rows};

/// Three pieces that move alike, so that their fair prices are known to be equal.
const TRIPLETS: &str = r#"
[board]
files = 5
ranks = 5
[game]
ply_limit = 60
[pieces]
king = { letter = "K", value = 100, moves = "K", royal = true }
ann = { letter = "A", value = 4, moves = "K" }
bob = { letter = "B", value = 4, moves = "K" }
cid = { letter = "C", value = 4, moves = "K" }
"#;
const QUICKLY: &str = "--bots search:nodes=40 --effort quick";

fn triplets() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/rules.toml", TRIPLETS);
    sandbox
}

fn piece<'r>(prices: &'r [Row], name: &str) -> &'r Row {
    prices.iter().find(|row| row["piece"] == name).unwrap()
}

#[test]
fn a_piece_at_half_price_fills_the_best_army_until_it_is_repriced() {
    let sandbox = triplets();
    let command = format!("draft game --budget 16 --set pieces.bob.value=2 {QUICKLY} --games 1200 --out out");
    let text = sandbox.ok(&command);
    let [armies, repriced, prices] =
        ["draft", "repriced", "prices"].map(|name| rows(&sandbox.read(&format!("out/{name}.csv"))));
    assert_eq!((&armies[0]["army"][..], &armies[0]["cost"][..]), ("BBBBBBBB", "16"), "{text}");
    assert!(armies.is_sorted_by(|a, b| number(a, "rating") >= number(b, "rating")));
    assert!(armies.iter().chain(&repriced).all(|row| number(row, "cost") <= 16.0));
    let bob = piece(&prices, "bob");
    assert!((3.2..5.0).contains(&number(bob, "worth")) && number(bob, "proposed") >= 4.0, "{text}");
    assert!(repriced[0]["army"].matches('B').count() < 4, "{text}");
    assert!(rows(&sandbox.read("out/pairs.csv")).iter().all(|row| row["sure"] == "false"), "{text}");
    // The second run takes its games from the store.
    assert_eq!(sandbox.ok(&format!("{command} --threads 1")), text);
    let suggested = text.lines().find_map(|line| line.strip_prefix("    evenmatch ")).unwrap();
    assert!(suggested.contains(&format!("pieces.bob.value={}", bob["proposed"])) && !suggested.contains("value=2 "));
    sandbox.ok(&suggested.replace("1200", "50"));
}

#[test]
fn a_budget_that_cannot_be_met_gets_the_nearest_army_and_the_reason() {
    let sandbox = triplets();
    let ran = sandbox.run(&format!("draft game --budget 1 --set pieces.cid.value=3 {QUICKLY} --games 40 --format csv"));
    assert_eq!(Vec::from_iter(rows(&ran.out).iter().map(|row| row["army"].clone())), ["C"]);
    assert!(ran.err.contains("buys nothing") && ran.err.contains("cannot buy the ann and the bob"), "{ran:?}");
    let ran =
        sandbox.run(&format!("draft game --budget 999 --pieces ann,bob --copies 2 {QUICKLY} --games 40 --format csv"));
    assert_eq!(rows(&ran.out)[0]["army"], "AABB");
    assert!(ran.err.contains("the dearest army costs 16"), "{ran:?}");
}

#[test]
fn bad_options_and_a_file_of_the_users_are_refused() {
    let sandbox = triplets();
    sandbox.write("out/prices.csv", "mine");
    for (options, complaint) in [
        ("--budget 0", "above 0"),
        ("--budget NaN", "above 0"),
        ("--budget 9 --pieces king", "royal"),
        ("--budget 9 --pieces anne", "ann"),
        ("--budget 9 --bots good,hard", "one bot"),
        ("--budget 9 --opponent good", "--bots"),
        ("--budget 9 --out out", "was not written by this command"),
    ] {
        assert!(sandbox.refused(&format!("draft game {options}")).contains(complaint), "{options}");
    }
    assert_eq!(sandbox.read("out/prices.csv"), "mine");
}

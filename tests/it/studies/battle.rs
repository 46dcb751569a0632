use super::{flowing, small_campaign};
use crate::program::{Sandbox, number, rows};

#[test]
fn every_pair_plays_both_sides_of_every_layout_and_ratings_follow_strength() {
    let sandbox = small_campaign();
    let table = sandbox.table("battle --bots easy,good,random --games 200 --out out");
    assert_eq!(table.len(), 3 * 6);
    assert_eq!([0, 6, 12].map(|row| table[row]["layout"].as_str()), ["1-lesson", "2-cube", "10-horde"]);
    for row in &table {
        let [wins, draws, losses] = ["white_wins", "draws", "black_wins"].map(|column| number(row, column));
        assert_eq!(wins + draws + losses, 200.0);
        assert!((number(row, "white_score") - (wins + draws / 2.0) / 200.0).abs() < 1e-6);
        assert!(number(row, "low") < number(row, "high"));
    }
    let ratings = rows(&sandbox.read("out/ratings.csv"));
    assert_eq!(Vec::from_iter(ratings.iter().map(|row| &row["bot"])), ["good", "easy", "random"]);
    assert!(ratings[..2].iter().all(|row| number(row, "lead_low") > 0.0));
}

#[test]
fn a_clean_sweep_gives_a_finite_and_clear_lead() {
    let sandbox = Sandbox::new();
    let table = sandbox.table("battle --rules chess --bots random,search:nodes=300 --games 10 --out out");
    assert_eq!([&table[0]["black_wins"], &table[1]["white_wins"]], ["10", "10"]);
    let best = &rows(&sandbox.read("out/ratings.csv"))[0];
    assert!(number(best, "lead_low") > 0.0 && number(best, "lead_high") < 2000.0, "{best:?}");
}

#[test]
fn games_depend_on_neither_names_nor_order_nor_company_nor_threads() {
    let sandbox = small_campaign();
    sandbox.write("other.txt", "w,Zbg7,Cbd8,Pwe2,Nwb1,Rwa1,Kwe1\n");
    let crowd = sandbox.table("battle --bots random,good,easy --games 300 --store none --threads 3");
    for alone in sandbox.table("battle other.txt --bots easy,good --games 300 --store none --threads 1") {
        let is_same = |row: &&crate::program::Row| {
            row["layout"] == "2-cube" && row["white"] == alone["white"] && row["black"] == alone["black"]
        };
        let mut same = crowd.iter().find(is_same).unwrap().clone();
        same.insert("layout".to_owned(), "other:1".to_owned());
        assert_eq!(same, alone);
    }
}

#[test]
fn a_single_bot_plays_itself_and_repeated_games_are_pointed_out() {
    let table = Sandbox::new().table("battle --layout b,Pwa2,Kwb2,Sbc3 --bots easy --games 50");
    let cells = ["white", "black", "black_wins", "distinct_games", "note"].map(|column| table[0][column].as_str());
    assert_eq!((table.len(), cells), (1, ["easy", "easy", "50", "1", "few distinct games"]));
}

#[test]
fn both_games_of_a_pair_share_a_random_opening() {
    let sandbox = Sandbox::new();
    let table = sandbox.table("battle --rules chess --bots good,search:depth=1 --games 2");
    let opening = |id: &str| {
        Vec::from_iter(sandbox.table(&format!("replay {id}")).into_iter().take(6).map(|row| row["move"].clone()))
    };
    assert_eq!(opening(&table[0]["first_game"]), opening(&table[1]["first_game"]));
    assert_ne!(opening(&table[0]["first_game"]), opening(&table[0]["first_game"].replace("/0+", "/1+")));
}

#[test]
fn a_sequential_test_stops_at_the_right_bound_on_any_number_of_threads() {
    let sandbox = small_campaign();
    let test =
        |bots: &str, more: &str| flowing(&sandbox.ok(&format!("battle --bots {bots} --sprt 0,30 --store none {more}")));
    assert!(test("good,easy", "").contains("H1 accepted"));
    assert!(test("random,easy", "").contains("H0 accepted"));
    assert!(test("good,easy", "--games 1").contains("Not settled"));
    assert_eq!(test("easy,random", "--threads 1"), test("easy,random", "--threads 4"));
}

use evenmatch::{Position, Rules, game::perft};
use std::ops::RangeBounds;

fn check_counts(sizes: impl RangeBounds<u64>) {
    let mut checked = 0;
    for row in csv::Reader::from_reader(&include_bytes!("../data/perft.csv")[..]).deserialize() {
        let (rules, case, layout, counts): (String, String, String, String) = row.unwrap();
        let rules = Rules::load(&rules).unwrap();
        let position =
            if layout.is_empty() { Position::start(&rules) } else { Position::parse(&rules, &layout) }.unwrap();
        for (depth, count) in (1..).zip(counts.split(' ').map(|count| count.parse().unwrap())) {
            if sizes.contains(&count) {
                assert_eq!(perft(&rules, &position, depth), Ok(count), "{}: {case}, depth {depth}", rules.name());
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}

#[test]
fn known_counts() {
    check_counts(..5_000_000);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn deep_known_counts() {
    check_counts(5_000_000..);
}

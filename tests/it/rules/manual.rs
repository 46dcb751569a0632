use evenmatch::{Position, Rules};

#[test]
fn every_example_compiles() {
    let blocks = include_str!("../../../docs/rules.md").split("```toml").skip(1);
    let examples: Vec<_> = blocks.map(|block| block.split_once("```").unwrap().0).collect();
    assert!(examples.len() >= 8);
    for example in examples {
        let rules = Rules::parse(example).unwrap_or_else(|faults| panic!("{faults}"));
        assert!(!example.contains("start =") || Position::start(&rules).is_ok(), "{example}");
    }
}

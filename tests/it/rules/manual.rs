use evenmatch::{Position, Rules};

#[test]
fn every_example_compiles() {
    let pages = [include_str!("../../../docs/rules.md"), include_str!("../../../docs/language.md")];
    let blocks = pages.iter().flat_map(|page| page.split("```toml").skip(1));
    let examples: Vec<_> = blocks.map(|block| block.split_once("```").unwrap().0).collect();
    assert!(examples.len() >= 10);
    for example in examples {
        let rules = Rules::parse(example).unwrap_or_else(|faults| panic!("{faults}"));
        assert!(!example.contains("start =") || Position::start(&rules).is_ok(), "{example}");
    }
}

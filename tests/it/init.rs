use crate::program::Sandbox;

#[test]
fn the_starter_campaign_may_ship() {
    let sandbox = Sandbox::new();
    sandbox.ok("init new/game");
    let checks = sandbox.table("check new/game --games 60 --bots casual,search:nodes=100");
    assert_eq!(checks.iter().filter(|check| check["check"] == "target").count(), 3);
    assert!(checks.iter().all(|check| ["clearable", "target", "price"].contains(&check["check"].as_str())));
}

#[test]
fn init_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("game/rules.toml", "mine");
    assert!(sandbox.refused("init game").contains("rules.toml already exists"));
    assert_eq!(sandbox.read("game/rules.toml"), "mine");
    assert_eq!(sandbox.path("game").read_dir().unwrap().count(), 1);
    assert!(sandbox.refused("init game/rules.toml").contains("cannot write"));

    sandbox.write("other/notes.md", "mine");
    sandbox.ok("init other");
    assert_eq!(sandbox.read("other/notes.md"), "mine");
}

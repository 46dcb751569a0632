use crate::program::Sandbox;
use crate::rules::{damaged, seeded};
use evenmatch::Campaign;
use proptest::prelude::*;

const MISSION: &str = "# Куб и 駒\nname = 'Куб'\nlayout = '''\nw,Kwe1,Rwa1,\nCbd8,*c3'''\nplayer = 'white'\nopponent = 'easy'\n\
                       goal = { reach = ['h8', 'a8'], piece = 'king' }\nmove_limit = 30\ntarget = [0.4, 0.7]\n";
const LIST: &str = "# Список\nw,Kwe1,Sbd6\n\n\"b,Kwe1,Zbd6\",  # 駒\n";
const HEADER: &str = "name = 'Поход'\nrules = 'правила.toml'\nreference = 'good'\naccepted = ['cube', 'шашка']\n";
const RULES: &str = "extends = 'zombies'\n[pieces.'шашка']\nletter = 'X'\nvalue = 2\n";

/// All that was read from a campaign whose every file is saved in some way.
fn read_as(save: impl Fn(&str) -> Vec<u8>) -> String {
    let sandbox = Sandbox::new();
    for (name, text) in [("куб.toml", MISSION), ("list.TXT", LIST), ("Campaign.toml", HEADER), ("правила.toml", RULES)]
    {
        sandbox.write(name, save(text));
    }
    let campaign = Campaign::load(sandbox.path("")).unwrap_or_else(|error| panic!("{error}"));
    let missions = campaign.missions.iter().map(|mission| {
        let layout = mission.start.text(&campaign.rules);
        format!("{:?}", (&mission.id, &mission.title, layout, mission.objective, &mission.opponent, mission.target))
    });
    format!("{:?}", (&campaign.name, &campaign.reference, &campaign.accepted, missions.collect::<Vec<_>>()))
        .to_lowercase()
}

#[test]
fn the_way_files_are_saved_changes_nothing() {
    let clean = read_as(|text| text.into());
    assert!(["list:2", "list:4", "куб", "поход"].iter().all(|name| clean.contains(name)), "{clean}");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    assert_eq!(read_as(|text| format!("\u{feff}{text}").into()), clean);
    assert_eq!(read_as(|text| text.replace('\n', "\r\n").into()), clean);
    assert_eq!(read_as(|text| utf16(text, u16::to_le_bytes)), clean);
    assert_eq!(read_as(|text| utf16(text, u16::to_be_bytes)), clean);
    assert_eq!(read_as(|text| text.to_uppercase().replace("ПРАВИЛА.TOML", "правила.toml").into()), clean);
}

#[test]
fn the_examples_of_the_manual_are_read() {
    let (sandbox, manual) = (Sandbox::new(), include_str!("../../../docs/missions.md"));
    for (name, fence) in [("a.toml", "```toml"), ("b.txt", "```text")] {
        sandbox.write(name, manual.split_once(fence).unwrap().1.split_once("```").unwrap().0);
    }
    assert_eq!(Campaign::load(sandbox.path("")).unwrap().missions.len(), 3);
    sandbox.write("c.csv", manual.split_once("```csv").unwrap().1.split_once("```").unwrap().0);
    assert_eq!(Campaign::load(sandbox.path("c.csv")).unwrap().missions[1].target, Some((0.4, 0.7)));
    assert!(Campaign::built_in().unwrap().missions.iter().all(|mission| manual.contains(&mission.id)));
}

#[test]
fn missions_come_in_natural_order() {
    let sandbox = Sandbox::new();
    ["10-c", "2-b", "1-a"].iter().for_each(|stem| sandbox.write(&format!("{stem}.toml"), "layout = 'w,Kwe1,Sbd6'"));
    let ids: Vec<_> =
        Campaign::load(sandbox.path("")).unwrap().missions.into_iter().map(|mission| mission.id).collect();
    assert_eq!(ids, ["1-a", "2-b", "10-c"]);
}

#[test]
fn all_faults_of_a_campaign_come_at_once() {
    let sandbox = Sandbox::new();
    sandbox.write("c/campaign.toml", "referense = 'good'\naccepted = ['cub']");
    sandbox.write("c/1.toml", "layout = 'w,Kwe1,Sbd9'\nopponent = 'god'\ntarget = [0.7, 0.4]");
    sandbox.write("c/2.toml", "layout = 'w,Kwe1,Sbd6'\ngoal = 'survive'");
    sandbox.write("c/3.txt", "w,Kwe1,Sbd6\nw,Kwe1,Сbd6\nw,Kwe1");
    sandbox.write("c/4.toml", b"name = '\xca\xf3\xe1'");
    sandbox.write("c/5.toml", "layout = 'w,Kwe1,Sbd6'\ngoal = { capture = 'cube' }");
    sandbox.write("c/6.toml", "layout =\u{a0}'w,Kwe1,Sbd6'");
    let message = sandbox.refused("solve c");
    let phrases = [
        "did you mean `reference`",
        "did you mean `cube`",
        "`d9` is off the board",
        "did you mean `good`",
        "3 | target = [0.7, 0.4]",
        "`move_limit` is missing",
        "Cyrillic",
        "no-break",
        "3.txt:3",
        "save it as UTF-8",
        "the goal is met before",
    ];
    phrases.iter().for_each(|phrase| assert!(message.contains(phrase), "`{phrase}` is not in:\n{message}"));
}

fn is_answered(name: &str, text: &str) -> bool {
    let sandbox = Sandbox::new();
    sandbox.write("sound.txt", LIST);
    sandbox.write(name, text);
    Campaign::load(sandbox.path("")).err().is_none_or(|error| error.to_string().contains("help: "))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_mission_panics(text in damaged(&["", MISSION, "layout = 'w,Kwe1,Cbd8'\n[goal]\ncapture = 'cube'"])) {
        prop_assert!(is_answered("mission.toml", &text));
    }

    #[test]
    fn no_set_up_panics(text in damaged(&[super::setups::WAVES, super::setups::RANDOM])) {
        prop_assert!(is_answered("mission.toml", &text));
    }

    #[test]
    fn no_list_panics(text in damaged(&["", LIST])) {
        prop_assert!(is_answered("list.txt", &text));
    }

    #[test]
    fn no_campaign_file_panics(text in damaged(&["name = 'Я'\nreference = 'search:nodes=9'\naccepted = ['cube']"])) {
        prop_assert!(is_answered("campaign.toml", &text));
    }
}

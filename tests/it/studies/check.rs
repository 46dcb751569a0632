use crate::program::{Sandbox, rows};

const CHECK: &str = "check --bots easy --games 20000 --format csv";

fn campaign(header: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("missions/campaign.toml", format!("reference = 'easy'\n{header}"));
    sandbox.write(
        "missions/rules.toml",
        "extends = 'zombies'\npieces.cube.value = 3\npieces.rook.value = 9\npieces.bishop.value = 6",
    );
    sandbox.write("missions/gift.toml", "layout = 'w,Kwa1,Qwd1,Sbd5'\ntarget = [0.9, 1]");
    sandbox
}

fn failures(sandbox: &Sandbox, more: &str) -> Vec<String> {
    let ran = sandbox.run(&format!("{CHECK} {more}"));
    let failed = rows(&ran.out).into_iter().filter(|row| row["status"] == "fail");
    let failed = Vec::from_iter(failed.map(|row| format!("{} {}", row["subject"], row["check"])));
    assert_eq!(ran.status, i32::from(!failed.is_empty()), "{ran:?}");
    failed
}

#[test]
fn an_overpowered_piece_fails_unless_it_is_accepted() {
    assert_eq!(failures(&campaign(""), ""), ["cube price"]);
    assert_eq!(failures(&campaign("accepted = ['cube']"), ""), [""; 0]);
}

#[test]
fn missions_fail_when_they_cannot_be_cleared_or_miss_their_target() {
    let sandbox = campaign("accepted = ['cube']");
    sandbox.write("missions/doom.toml", "layout = 'w,Kwa1,Cba8,Cbb8'");
    sandbox.write("missions/soft & easy.toml", "layout = 'w,Kwb1,Qwd1,Sbd5'\ntarget = [0.2, 0.6]");
    assert_eq!(failures(&sandbox, "--junit out/check.xml"), ["doom clearable", "soft & easy target"]);
    let junit = sandbox.read("out/check.xml");
    assert!(junit.contains("failures=\"2\"") && junit.contains("name=\"soft &amp; easy\""), "{junit}");
    let text = sandbox.run(&CHECK.replace("csv", "table")).out;
    assert_eq!(text.lines().filter(|line| line.starts_with("FAIL ")).count(), 2, "{text}");
}

//! Follows docs/tutorial.md: it writes its files, runs its commands, and looks for the output that it quotes.

use crate::program::Sandbox;

#[test]
fn the_tutorial_works_as_written() {
    let (sandbox, mut output, mut commands) = (Sandbox::new(), String::new(), 0);
    let parts: Vec<_> = include_str!("../../docs/tutorial.md").split("```").collect();
    for [prose, block] in parts.as_chunks().0 {
        let (language, text) = block.split_once('\n').unwrap();
        match language.trim() {
            // A file is named just before its text, which is added to whatever it holds.
            "toml" => {
                let name = prose.rsplit('`').nth(1).unwrap();
                sandbox.write(name, std::fs::read_to_string(sandbox.path(name)).unwrap_or_default() + "\n" + text);
            }
            "sh" => {
                for line in text.lines() {
                    let (command, status) = line.split_once("# exits with ").unwrap_or((line, "0"));
                    let ran = sandbox.run(command.strip_prefix("evenmatch ").unwrap());
                    assert_eq!(ran.status.to_string(), status, "{line}\n{}{}", ran.out, ran.err);
                    (output, commands) = (ran.out, commands + 1);
                }
            }
            "text" => text.lines().for_each(|quote| assert!(shows(&output, quote), "{quote}\nis not in\n{output}")),
            other => panic!("a block of {other} is not followed"),
        }
    }
    assert!(commands >= 10);
}

/// Whether one line holds the quote. Spacing does not matter, and `…` stands for any text.
fn shows(output: &str, quote: &str) -> bool {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    output.lines().any(|line| quote.split('…').all(|part| squeezed(line).contains(&squeezed(part))))
}

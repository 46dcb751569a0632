//! Numbers and lists in sentences.

/// Digits in groups of three.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// "1 game" or "1,200 games".
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// "a, b and c". Past the sixth, names are only counted.
pub fn listed(names: impl IntoIterator<Item = impl Into<String>>) -> String {
    const MOST: usize = 6;
    let mut names: Vec<String> = names.into_iter().map(Into::into).collect();
    if names.len() > MOST + 1 {
        let rest = names.drain(MOST..).count();
        names.push(format!("{} more", grouped(rest as u64)));
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

//! Which mission of one report is which of another, whatever its file or line is called now.

use crate::board::Side;
use crate::{Campaign, Mission};
use std::collections::{BTreeSet, HashMap, VecDeque};

/// Past this many pairs of missions that are left over, likeness is not measured.
const MOST_COMPARISONS: usize = 250_000;

/// A mission in words, which mean the same under other rules.
pub(super) struct Profile<'c> {
    pub mission: &'c Mission,
    /// Such as "white king on e1" and "wall on d4".
    pub pieces: BTreeSet<String>,
    /// The values that decide its games, by key.
    pub play: [(&'static str, Option<String>); 9],
    /// The values that do not.
    pub labels: [(&'static str, Option<String>); 2],
    /// The keys in which it follows the campaign.
    pub defaults: Vec<&'static str>,
}

impl<'c> Profile<'c> {
    pub fn all(campaign: &'c Campaign) -> Vec<Self> {
        campaign.missions.iter().map(|mission| Self::new(campaign, mission)).collect()
    }

    fn new(Campaign { rules, defaults, .. }: &Campaign, mission: &'c Mission) -> Self {
        let (start, objective) = (mission.layout(), mission.objective);
        let piece = |(square, side, kind)| {
            let health =
                start.wounded().contains(square).then(|| format!(" at health {}", start.health_on(rules, square)));
            format!("{side} {} on {square}{}", rules.piece(kind).name(), health.unwrap_or_default())
        };
        let terrain = [("wall", start.walls() ^ start.water()), ("water", start.water()), ("mud", start.mud())];
        let terrain = terrain.into_iter().flat_map(|(name, all)| all.iter().map(move |at| format!("{name} on {at}")));
        let held = Side::BOTH.into_iter().flat_map(|side| {
            start.hand(side).map(move |(kind, count)| format!("{count} {side} {} in hand", rules.piece(kind).name()))
        });
        let pieces = start.pieces().map(piece).chain(terrain).chain(held);
        let quoted = |texts: Vec<String>| (!texts.is_empty()).then(|| format!("\"{}\"", texts.join("; ")));
        let goal = mission.goal_text_without_limit(rules);
        let rights = start.fen(rules).split(' ').skip(2).take(3).collect::<Vec<_>>().join(" ");
        let play = [
            ("the side to move", Some(start.turn().to_string())),
            ("the end of its FEN", Some(rights)),
            ("player", Some(objective.player.to_string())),
            ("opponent", Some(mission.opponent.clone())),
            ("goal", Some(format!("\"{goal}\""))),
            ("opponent_goal", quoted(Vec::from_iter(mission.opponent_goal_text(rules)))),
            ("waves", quoted(mission.waves.iter().map(|wave| wave.text(rules)).collect())),
            ("random", quoted(mission.pools.iter().map(|pool| pool.text(rules)).collect())),
            ("move_limit", objective.move_limit.map(|moves| moves.to_string())),
        ];
        let is_named = mission.title != mission.line_id().unwrap_or_else(|| mission.id.clone());
        let labels = [
            ("name", is_named.then(|| format!("\"{}\"", mission.title))),
            ("target", mission.target.map(|(low, high)| format!("[{low}, {high}]"))),
        ];
        let follows = [
            ("player", objective.player == defaults.player.unwrap_or(Side::White)),
            ("opponent", mission.opponent == defaults.opponent),
            ("target", mission.target == defaults.target),
        ];
        let defaults = follows.into_iter().filter_map(|(key, follows)| follows.then_some(key)).collect();
        Self { mission, pieces: pieces.collect(), play, labels, defaults }
    }

    /// Its id, unless that is only a line's number.
    pub fn own_id(&self) -> Option<&str> {
        Some(self.mission.id.as_str()).filter(|id| self.mission.line_id().as_deref() != Some(id))
    }

    fn identity(&self) -> String {
        format!("{:?}", (&self.pieces, &self.play))
    }

    /// The share of its pieces that stand the same in another.
    fn likeness(&self, other: &Self) -> f64 {
        self.pieces.intersection(&other.pieces).count() as f64 / self.pieces.len().max(other.pieces.len()).max(1) as f64
    }
}

/// For each new mission, the index of the old one that it continues.
pub(super) fn pair(old: &[Profile], new: &[Profile]) -> Vec<Option<usize>> {
    // The surest signs come first.
    let signs: [fn(&Profile) -> Option<String>; 5] = [
        |one| Some(format!("{} {}", one.own_id()?, one.identity())),
        |one| Some(one.identity()),
        |one| one.own_id().map(str::to_owned),
        |one| one.labels[0].1.clone(),
        |one| Some(format!("{:?}", one.pieces)),
    ];
    let (mut earlier, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    for sign in signs {
        let mut waiting: HashMap<_, VecDeque<_>> = HashMap::new();
        for index in (0..old.len()).filter(|&index| !is_taken[index]) {
            sign(&old[index]).into_iter().for_each(|sign| waiting.entry(sign).or_default().push_back(index));
        }
        for (profile, earlier) in new.iter().zip(&mut earlier).filter(|(_, earlier)| earlier.is_none()) {
            *earlier = sign(profile).and_then(|sign| waiting.get_mut(&sign)?.pop_front());
            earlier.iter().for_each(|&index| is_taken[index] = true);
        }
    }
    for (from, to) in edited(old, new, &earlier, &is_taken) {
        if earlier[to].is_none() && !is_taken[from] {
            (earlier[to], is_taken[from]) = (Some(from), true);
        }
    }
    earlier
}

/// Pairs of the missions left over that may be edits of one another, the likeliest first.
fn edited(old: &[Profile], new: &[Profile], earlier: &[Option<usize>], is_taken: &[bool]) -> Vec<(usize, usize)> {
    let lost: Vec<_> = (0..old.len()).filter(|&index| !is_taken[index]).collect();
    let found: Vec<_> = (0..new.len()).filter(|&index| earlier[index].is_none()).collect();
    let candidates: Vec<_> = match lost.len().saturating_mul(found.len()) {
        ..=MOST_COMPARISONS => lost.iter().flat_map(|&from| found.iter().map(move |&to| (from, to))).collect(),
        _ => lost.into_iter().zip(found).collect(),
    };
    let score = |(from, to): (usize, usize)| {
        let (old, new) = (&old[from], &new[to]);
        // A mission with a name of its own that is gone was removed, unless it is nearly the same.
        let least = if old.own_id().and(new.own_id()).is_some() { 0.75 } else { 0.5 };
        let score = old.likeness(new) + if old.mission.id == new.mission.id { 0.2 } else { 0.0 };
        (score >= least).then_some((score, from, to))
    };
    let mut scored: Vec<_> = candidates.into_iter().filter_map(score).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, from, to)| (from, to)).collect()
}

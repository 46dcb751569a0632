use crate::plain;
use crate::program::Sandbox;
use evenmatch::board::Square;
use evenmatch::route::{Route, Router};
use evenmatch::{Dice, Position, Rules};
use std::collections::BTreeMap;

/// A piece's square and letter, which changes when it promotes.
type Stop = (plain::Square, char);

/// The cheapest cost of every square, by relaxing steps of the plain generator until nothing changes.
fn one_shot(board: &plain::Board, from: plain::Square, danger: u32) -> BTreeMap<plain::Square, u32> {
    let mut rest = plain::Board { castling: Default::default(), crowned: Vec::new(), ..board.clone() };
    let man = rest.men.remove(&from).unwrap();
    let standing = |(square, letter): Stop, moves: bool| {
        let mut board = plain::Board { white_to_move: man.white == moves, ..rest.clone() };
        board.men.insert(square, plain::Man { letter, ..man });
        board
    };
    let (mut costs, mut open) = (BTreeMap::from([((from, man.letter), 0)]), vec![(from, man.letter)]);
    while let Some(stop) = open.pop() {
        for mv in standing(stop, true).legal_moves().iter().filter(|mv| mv.from == stop.0 && mv.victims.is_empty()) {
            let next = (mv.to, mv.promotion.unwrap_or(stop.1));
            let is_exposed = || standing(next, false).legal_moves().iter().any(|reply| reply.victims.contains(&mv.to));
            let cost = costs[&stop] + 1 + danger * u32::from(danger > 0 && is_exposed());
            if costs.get(&next).is_none_or(|&known| cost < known) {
                costs.insert(next, cost);
                open.insert(0, next);
            }
        }
    }
    let mut by_square = BTreeMap::new();
    for ((square, _), cost) in costs {
        by_square.entry(square).and_modify(|known: &mut u32| *known = cost.min(*known)).or_insert(cost);
    }
    by_square
}

#[test]
fn routes_equal_a_one_shot_search_in_any_order() {
    let (mut dice, mut long_routes) = (Dice::new(1), 0);
    for _ in 0..120 {
        // The plain generator then lists every move that a piece's own keys give it.
        let description = plain::Description { check: false, forced_capture: "no", ..plain::random_rules(&mut dice) };
        let rules = Rules::parse(&description.toml()).unwrap();
        let Some(board) = plain::random_board(&description, &mut dice) else { continue };
        let position = Position::parse(&rules, &board.fen()).unwrap();
        let (from, danger) =
            (dice.pick(&position.occupied().iter().collect::<Vec<_>>()).unwrap(), [0, 3][dice.below(2)]);
        let expected = one_shot(&board, (from.file(), from.rank()), danger.into());
        let router = || Router::new(&rules, &position, from, danger).unwrap();
        let (mut reused, mut goals) =
            (router(), (0..64).map(|index| Square::new(index % 8, index / 8).unwrap()).collect::<Vec<_>>());
        dice.shuffle(&mut goals);
        for goal in goals {
            let (search, context) =
                (reused.to(goal).unwrap(), || format!("{}{} {from} {goal}", description.toml(), board.fen()));
            assert_eq!(search, router().to(goal).unwrap(), "{}", context());
            match (search.route, expected.get(&(goal.file(), goal.rank()))) {
                (Route::Found(steps), Some(&cost)) => {
                    assert_eq!(steps.iter().map(|step| step.1).sum::<u32>(), cost, "{}", context());
                    long_routes += usize::from(steps.len() > 3);
                }
                (Route::Outside, None) => assert!(!rules.squares().contains(goal)),
                (Route::Blocked, None) => assert!((position.occupied() | position.walls()).contains(goal)),
                (Route::Unreachable, None) => {
                    assert!((rules.squares() & !position.occupied() & !position.walls()).contains(goal))
                }
                (route, cost) => panic!("{route:?}, not {cost:?}\n{}", context()),
            }
        }
    }
    assert!(long_routes > 200, "{long_routes}");
}

#[test]
fn on_an_open_board_a_one_step_mover_explores_only_its_path() {
    let rules = Rules::parse("extends = 'zombies'\npieces.adviser.moves = 'W'").unwrap();
    let position = Position::parse(&rules, "w,Awc3,Sbh8").unwrap();
    let mut router = Router::new(&rules, &position, Square::parse("c3").unwrap(), 0).unwrap();
    for goal in rules.squares() & !position.occupied() {
        let search = router.to(goal).unwrap();
        let Route::Found(steps) = search.route else { panic!("{goal} is open") };
        assert_eq!(search.explored, steps.iter().map(|step| step.0).collect(), "{goal}");
    }
}

#[test]
fn the_command_tells_its_four_answers_apart() {
    let sandbox = Sandbox::new();
    let rows = sandbox.table("route w,Bwc1,Sbf6,*e3 c1 A3 g5 c2 e3 f6 i9 c1");
    let answers: Vec<_> = rows.iter().map(|row| format!("{} {}", row["status"], row["cost"])).collect();
    assert_eq!(answers, ["found 1", "found 4", "unreachable ", "blocked ", "blocked ", "outside ", "found 0"]);
    assert_eq!(rows[0]["path"], "c1-a3");
    assert_eq!(sandbox.table("route w,Kwd2,Sbd5 d2 e4 --danger 7")[0]["cost"], "9");
    assert!(sandbox.refused("route w,Kwd2,Sbd5 d3 e4").contains("no piece stands on d3"));
    assert!(sandbox.refused("route w,Kwd2,Sbd5 d2 north").contains("not a square"));
}

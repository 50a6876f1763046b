use super::*;
use crate::Monitor;

fn lines(goal: &str) -> Vec<String> {
    let found = query(goal, 5000, None, Monitor::default()).unwrap();
    assert_eq!((found.has_more, found.cut_short), (false, None), "{goal}");
    found.lines
}

#[test]
fn each_goal_works_in_each_mode() {
    for (goal, wanted) in [
        ("solve([+], [1,2], 3, [+,2,1]).", "true"),
        ("solve([+], [1,2], 3, [+,1,1])", ""),
        ("solve(['-'], [1,2], N, T)", "N = -1, T = [-,1,2]; N = 1, T = [-,2,1]"),
        ("solve([+,*], [2,2,3], N, [*,A,[+,A,B]])", "N = 10, A = 2, B = 3"),
        ("solve([+,*], [2,2], N, _)", "N = 4"),
        ("solve([/], [7,2], 3, [Op|Sides])", "Op = /, Sides = [7,2]"),
        ("?- tree([*,+], [1,2], T)", "T = [*,1,2]; T = [+,1,2]"),
        ("tree([+], [1,2,3], [+,[+,1,2],X])", "X = 3"),
        ("tree([+], [1,2], [+,2,1])", ""),
        ("eval([/,-7,2], -3)", "true"),
        ("eval([/,1,[-,2,2]], V)", ""),
        ("valid([[1],[2],[]], M, [[],P,Q])", "M = 12, P = [1,2], Q = []; M = 13, P = [2], Q = [1]"),
        ("hanoi([[1],[],[]], Ms)", "Ms = [13]; Ms = [12,23]"),
        ("hanoi([[1],[],[]], [13,32,23])", "true"),
        ("hanoi([[1],[],[]], [A,B])", "A = 12, B = 23"),
        ("hanoi([[1],[],[]], [12|Rest])", "Rest = [23]"),
        ("lightsOut([1,1], Ms)", "Ms = [0]; Ms = [1]"),
        ("lightsOut([1,0], Ms)", ""),
        ("lightsOut([1,1], [7])", ""),
        (
            "validmove([[spam,spampede,alien,mudder],[]], M, [[spam,alien],[spampede,mudder]])",
            "M = mudder_takes_spampede_right",
        ),
        ("solve([[spampede,mudder],[alien,spam]], [M])", "M = mudder_takes_spampede_right"),
    ] {
        assert_eq!(lines(goal).join("; "), wanted, "{goal}");
    }
}

#[test]
fn listing_by_shape_and_by_the_solver_give_the_same_trees() {
    let sorted = |goal| itertools::sorted(lines(goal)).collect::<Vec<_>>();
    let by_shape = sorted("solve([+,-,*,/], [2,2,3,9], 4, [Op|T])");
    assert!(by_shape.len() > 50);
    assert_eq!(sorted("solve([+,-,*,/], [2,2,3,9], 4, T)").len(), by_shape.len());
    // Each order of 4 numbers has 5 shapes, with 3 operators from 2.
    assert_eq!(lines("solve([+,*], [1,2,3,4], _, T)").len(), 24 * 5 * 8);
}

#[test]
fn plans_come_shortest_first_and_never_loop() {
    let plans = lines("hanoi([[1,2,3],[],[]], Ms)");
    assert!(plans.is_sorted_by_key(String::len));
    // The number of paths between two corners of the third Sierpiński graph.
    assert_eq!(plans.len(), 1872);
}

#[test]
fn a_bad_goal_is_refused_at_its_place() {
    for (goal, column, says) in [
        ("sort([2,1],X)", 1, "`sort/2`"),
        ("solve(Ops,[1],1,T)", 7, "given in full"),
        ("tree([^],[1],T)", 7, "one of + - * /"),
        ("eval([+,1,X],V)", 11, "a number"),
        ("hanoi([[1],[],[]],M", 20, "`)`"),
    ] {
        let error = query(goal, 1, None, Monitor::default()).unwrap_err();
        assert!(error.column == Some(column) && error.to_string().contains(says), "{error}");
    }
}

#[test]
fn a_board_goes_to_facts_and_comes_back_from_atoms() {
    assert_eq!(
        yin_yang_facts("1.\n.0").unwrap(),
        "gridsize(2).\ngiven(0,0,black).\ngiven(1,1,white).\n"
    );
    assert!(yin_yang_facts("1..\n.0.").unwrap_err().message.contains("square"));
    let board = |atoms: &str| yin_yang_board(atoms.split(' ')).map_err(|error| error.message);
    assert_eq!(board("x(1) _drawcircle(0,0,black) gridsize(1)"), Ok("1".into()));
    for (atoms, says) in [
        ("_drawcircle(0,0,black)", "gridsize"),
        ("gridsize(1)", "(0,0) no colour"),
        ("gridsize(1) _drawcircle(1,1,white)", "counted from 0"),
        ("gridsize(1) _drawcircle(0,0,white) _drawcircle(0,0,black)", "both colours"),
    ] {
        assert!(board(atoms).unwrap_err().contains(says), "{atoms}");
    }
}

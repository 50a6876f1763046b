use super::*;

#[test]
fn an_error_has_its_place_and_a_hint() {
    for (rest, column, says) in [
        ("rule \"r\": xs > 3", 11, "did you mean `x`?"),
        ("rule \"r\": x == 3", 13, "write `=`"),
        ("rule \"r\": 1 < x < 3", 17, "a < b and b < c"),
        ("rule \"r\": (x > 3", 17, "`)`"),
        ("rule \"r {y}\": x > 3", 10, "`y` is not declared"),
        ("rule r: x > 3", 6, "in quotes"),
        ("rul \"r\": x > 3", 1, "did you mean `rule`?"),
        ("rule \"r\": x", 11, "compare it"),
        ("rule \"r\": c + 1 = 2", 11, "a number is needed"),
        ("rule \"r\": c = up", 15, "`red` or `blue`"),
        ("rule \"r\": x[1] = 2", 11, "no index"),
        ("rule \"r\": sum(x > i for i in 1..3) = 2", 15, "`count`"),
        ("rule \"r\" for i in 1..3 if x > i: true", 27, "`implies`"),
        ("rule \"r\": any(x = 1 for a in Cell)", 30, "needs a grid"),
        ("let f(a) = f(a)", 12, "itself"),
        ("find y: int", 9, "not a type"),
        ("find y: 1..x", 9, "must not depend"),
        ("find y: 3..1", 9, "no values"),
        ("given y: 1..3 = 7", 17, "it takes 1..3"),
        ("state s: 1..3 = 1", 7, "not both"),
        ("rule \"r\": 6 / (x - 1) = 3", 16, "divides by zero"),
        ("rule \"r\": x * 9223372036854775807 > 1", 11, "overflow"),
        ("rule \"r\": all(x != i for i in 1..9000000000)", 31, "too large"),
    ] {
        let rules = format!("type C = red | blue\nfind x: 1..9\nfind c: C\n{rest}");
        assert_refused(&with_verb(&file(&rules, ""), Verb::Count), (4, column), says);
    }
}

#[test]
fn several_errors_come_in_one_run() {
    let error = run(&file("find x: 1..9\nrule \"a\": y = 1\nrule \"b\": x\nrule \"c\": z", ""))
        .error
        .unwrap();
    assert_eq!(error.more.iter().map(|it| it.line).collect::<Vec<_>>(), [Some(3), Some(4)]);
}

#[test]
fn a_fault_that_a_rule_guards_against_is_no_error() {
    for rules in ["rule \"a\": x != 0 and 6 / x = 3", "rule \"a\": 6 / x = 3\nrule \"b\": x != 0"] {
        assert_eq!(count(&file(&format!("find x: 0..9\n{rules}"), "")), 1);
    }
}

#[test]
fn a_bad_move_is_an_error_and_is_never_dropped() {
    for (action, says) in [
        ("move \"m\": x := x + 2", "`x` cannot be 4; it takes 0..3"),
        ("move \"m\": x := 1; x := 2", "two values"),
        ("move \"m\" cost x: x := 1", "costs 0"),
        ("move \"m\" for i in 2..3: x := i", "both called `m`"),
    ] {
        let request = file(&format!("state x: 0..3 = 0\n{action}\ngoal \"g\": x = 3"), "");
        for reply in [run(&request), check(&request, "m\nm")] {
            assert!(
                reply
                    .error
                    .as_ref()
                    .is_some_and(|it| it.line == Some(2) && it.message.contains(says)),
                "{reply:?}"
            );
        }
    }
}

#[test]
fn deep_and_huge_files_are_refused() {
    let chain = |body: &str| {
        (1..400)
            .map(|n| format!("let f{n}(a) = {}\n", body.replace('F', &format!("f{}", n - 1))))
            .collect::<String>()
    };
    for rest in [
        format!("rule \"r\": {}x", "(".repeat(100_000)),
        format!("rule \"r\": {}true", "not ".repeat(100_000)),
        format!("rule \"r\": {}true", "true implies ".repeat(50_000)),
        format!("rule \"r\": x{} = 1", " % x".repeat(50_000)),
        format!("let f0(a) = a\n{}rule \"r\": f399(x) = 1", chain("F(a) + 1")),
        format!("let f0(a) = a\n{}rule \"r\": f40(x) = 1", chain("F(a % a % a)")),
        "find y[1..1000000000]: 1..2".into(),
    ] {
        let reply = run(&file(&format!("find x: 1..9\n{rest}"), ""));
        assert!(reply.error.is_some_and(|it| it.line.is_some()), "{}", &rest[..27]);
    }
}

#[test]
fn a_broken_expectation_is_named_as_a_rule_and_not_stated_as_a_fact() {
    for (words, message) in [
        ("{c} has a number", "the puzzle breaks the rule that (0,1) has a number"),
        ("Full grid", "the puzzle breaks the rule “Full grid”"),
    ] {
        let rules = format!(
            "clue n[Cell]: 0..1\nfind x[Cell]: Bool\nexpect \"{words}\" for c in Cell: c in n"
        );
        assert_eq!(run(&file(&rules, "1 . 0")).error.unwrap().message, message);
    }
}

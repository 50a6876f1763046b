//! Kinds that no shipped file has, written with no advice at all.

use super::*;

#[rustfmt::skip]
const FILES: [(usize, &str); 10] = [
    (5, r#"
find digit[Cell]: 1..9
rule "{r} holds each number up to its size" for r in Region:
    distinct(digit[c] for c in cells(r)) and all(digit[c] <= count(cells(r)) for c in cells(r))
rule "{a} and {b} differ" for a in Cell, b in touching(a) if a < b: digit[a] != digit[b]
"#),
    (5, r#"
find shaded[Cell]: Bool
rule "{r} has two shaded cells" for r in Region: count(shaded[c] for c in cells(r)) = 2
rule "{c} is in a domino" for c in Cell: shaded[c] implies count(shaded[a] for a in neighbours(c)) = 1
"#),
    (5, r#"
clue number[Cell]: 0..8
find mine[Cell]: Bool as symbol
rule "{c} has no mine" for c in number: not mine[c]
rule "{c} touches {number[c]} mines" for c in number: count(mine[a] for a in touching(c)) = number[c]
"#),
    (5, r#"
clue number[Corner]: 0..4
find shaded[Cell]: Bool
rule "the water is connected": connected(shaded, false)
rule "{p} has {number[p]} shaded" for p in number: count(shaded[c] for c in cells(p)) = number[p]
"#),
    (5, r#"
clue block[Cell] as shade
find line[Edge]: Bool
rule "one loop": loop(line)
rule "{c} is visited unless it is a block" for c in Cell: visits(line, c) = (not c in block)
"#),
    (5, r#"
board square
type Letter = a | b | c
type Mark = blank | Letter
clue first_seen[Margin]: Letter
find letter[Cell]: Mark
rule "{line} has one {v}" for line in lines, v in Letter: count(letter[x] = v for x in line) = 1
rule "{m} sees its letter first" for m in first_seen: sees_first(letter, cells(m), first_seen[m])
"#),
    (5, r#"
type Colour = white | black
clue circle[Cell]: Colour
clue number[Cell]: 2..99 on circle
find line[Edge]: Bool
rule "one loop": loop(line)
rule "the loop suits {c}" for c in circle: if circle[c] = white then straight(line, c) else turns(line, c)
rule "the arms at {c} are {number[c]} long" for c in number: sum(arm(line, c, d) for d in Dir) = number[c]
"#),
    (5, r#"
board square
clue bar[Edge] as circle
find digit[Cell]: 1..width
rule "{line} has no repeats" for line in lines: distinct(digit[c] for c in line)
rule "{e} has a dot just if its cells differ by one" for e in Edge:
    (abs(digit[first(cells(e))] - digit[last(cells(e))]) = 1) = (e in bar)
"#),
    (4, r#"
type Pole = empty | north | south
clue norths[Top | Left]: 0..99
clue souths[Bottom | Right]: 0..99
find pole[Cell]: Pole as symbol "N" north, "S" south
expect "{r} is a domino" for r in Region: count(cells(r)) = 2
rule "{r} is empty or a magnet" for r in Region: count(pole[c] = north for c in cells(r)) = count(pole[c] = south for c in cells(r))
rule "no like poles at {e}" for e in Edge, p in [north, south]: not all(pole[c] = p for c in cells(e))
rule "{m} counts north" for m in norths: count(pole[c] = north for c in cells(m)) = norths[m]
rule "{m} counts south" for m in souths: count(pole[c] = south for c in cells(m)) = souths[m]
"#),
    (5, r#"
board square
type Parity = e | o
clue parity[Cell]: Parity
find digit[Cell]: 1..width
rule "{line} has no repeats" for line in lines: distinct(digit[c] for c in line)
rule "{c} has its parity" for c in parity: (digit[c] % 2 = 0) = (parity[c] = e)
"#),
];

fn order_for(rules: &str, size: usize) -> Request {
    new("rules", size).rules(rules)
}

#[test]
fn a_kind_is_generated_from_its_rules_alone() {
    for (size, rules) in FILES {
        made(&order_for(rules, size));
    }
}

const MINES: &str = FILES[2].1;

#[test]
fn advice_gives_the_size_the_density_and_the_numbers() {
    let rules =
        format!("{MINES}generate size 4 by 6 up to 8, mine 20%, number in 1..2, every number");
    let order = Request::new(Verb::Generate, "rules").rules(&rules).option("seed", 1);
    let made = made(&order);
    let puzzle = made.puzzle.unwrap();
    let answer = made.answer.unwrap();
    assert_eq!((clue_cells(&puzzle).len(), clue_cells(&puzzle)[0].len()), (4, 6));
    assert!(puzzle.chars().all(|it| " \n.12".contains(it)), "{puzzle}");
    assert!((3..=7).contains(&answer.matches('*').count()), "{answer}");
    assert!(!asked(&order, Verb::Audit, &puzzle).redundant.unwrap().is_empty(), "{puzzle}");
    assert_not_made(&order.option("size", 9), "from 1 to 8");
}

#[test]
fn a_wish_binds_new_puzzles_and_no_others() {
    let rules =
        format!("{MINES}wish \"no mine is on the rim\" for c in Cell if on_rim(c): not mine[c]");
    let answer = made(&order_for(&rules, 5)).answer.unwrap();
    let rows: Vec<&str> = answer.lines().collect();
    assert!(!rows[0].contains('*') && !rows[4].contains('*') && answer.contains('*'), "{answer}");
    assert_eq!(count(&request(Verb::Count, "rules", "1 .").rules(&rules)), 1);
}

#[test]
fn bad_advice_is_an_error_in_its_place() {
    let line = MINES.lines().count() as u32 + 1;
    for (advice, column, says) in [
        ("size 0", 15, "from 1 to 100"),
        ("size 9 up to 8", 23, "from 9 to 100"),
        ("mine 120%", 15, "a percentage"),
        ("mines 20%", 10, "did you mean `mine`?"),
        ("symmetry half-tern", 19, "did you mean `half-turn`?"),
        ("regions of 2..5", 21, "no regions"),
        ("mine in 1..2", 10, "only numbers"),
        ("mine = 3", 10, "only a `given`"),
        ("quickly", 10, "is no advice"),
    ] {
        assert_refused(&order_for(&format!("{MINES}generate {advice}"), 5), (line, column), says);
    }
}

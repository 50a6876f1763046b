//! Fingerprints and prompts, on puzzles whose texts are turned here by other means.

use itertools::Itertools;

use crate::budget::Budget;
use crate::framework::Puzzle;
use crate::ordered::IndexMap;
use crate::protocol::Options;
use crate::rules::syntax::Program;
use crate::text::Text;
use crate::{Kind, Source, Verb, run};

fn read(kind: &Kind, text: &str) -> Puzzle {
    let read =
        kind.read(Text::whole(text, Source::Puzzle), &Options::default(), &Budget::unlimited());
    read.unwrap_or_else(|why| panic!("{kind:?}\n{text}\n{why:?}"))
}

fn print(kind: &Kind, text: &str) -> u64 {
    read(kind, text).for_data_set().fingerprint(&Budget::unlimited()).unwrap()
}

fn pencil_kinds() -> impl Iterator<Item = &'static Kind> {
    let is_pencil = |source| Program::parse(source).unwrap().0.is_pencil;
    crate::kinds().iter().filter(move |kind| kind.source().is_some_and(is_pencil))
}

/// A puzzle's text, as rows of words by label. A margin has a row for each entry.
struct Parts(IndexMap<String, Vec<Vec<String>>>);

const MARGINS: [&str; 4] = ["top", "bottom", "left", "right"];

impl Parts {
    fn new(text: &str) -> Self {
        let words = |line: &str| line.split_whitespace().map(String::from).collect_vec();
        let mut parts = IndexMap::<String, Vec<_>>::default();
        let mut label = "grid";
        for line in text.lines() {
            let rest;
            (label, rest) = line.split_once(':').unwrap_or((label, line));
            let rows = parts.entry(label.into()).or_default();
            match MARGINS.contains(&label) {
                true if rest.contains('/') => rows.extend(rest.split('/').map(words)),
                true => rows.extend(rest.split_whitespace().map(words)),
                false => rows.extend(Some(words(rest)).filter(|it| !it.is_empty())),
            }
        }
        Self(parts)
    }

    fn text(&self) -> String {
        let part = |(label, rows): (&String, &Vec<Vec<String>>)| {
            let mut rows = rows.iter().map(|row| row.join(" "));
            match label.as_str() {
                "grid" | "regions" | "corners" | "edges" => {
                    format!("{label}:\n{}", rows.join("\n"))
                }
                _ => format!("{label}: {}", rows.join(" / ")),
            }
        };
        self.0.iter().map(part).join("\n")
    }

    fn has(&self, symbol: char) -> bool {
        self.0.get("grid").into_iter().flatten().flatten().any(|token| token.contains(symbol))
    }

    /// Exchanges the symbols of each pair in the grid.
    fn exchange(&mut self, pairs: &[(char, char)]) {
        let other = |it: char| {
            let both = pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
            both.filter(|&(from, _)| from == it).map(|(_, to)| to).next().unwrap_or(it)
        };
        for token in self.0.get_mut("grid").into_iter().flatten().flatten() {
            *token = token.chars().map(other).collect();
        }
    }

    fn move_edges(&mut self, moved: impl Fn(usize, usize) -> (usize, usize)) {
        for word in self.0.get_mut("edges").into_iter().flatten().flatten() {
            if let Some((row, col)) = word.trim_matches(['(', ')']).split_once(',') {
                let (row, col) = moved(row.parse().unwrap(), col.parse().unwrap());
                *word = format!("({row},{col})");
            }
        }
    }

    fn relabel(&mut self, pairs: &[(&str, &str)]) {
        let other = |label: String| {
            let mut both = pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
            both.find(|&(from, _)| from == label).map_or(label, |(_, to)| to.into())
        };
        self.0 = self.0.drain(..).map(|(label, rows)| (other(label), rows)).collect();
    }

    fn transpose(&mut self) {
        for label in ["grid", "regions", "corners"] {
            if let Some(rows) = self.0.get_mut(label) {
                let column = |at: usize| rows.iter().map(|row| row[at].clone()).collect();
                *rows = (0..rows[0].len()).map(column).collect();
            }
        }
        for token in self.0.get_mut("grid").into_iter().flatten().flatten() {
            *token = token.rsplit('\\').join("\\");
        }
        let has_strokes = self.has('h');
        self.exchange(if has_strokes { &[('h', 'v')] } else { &[('^', '<'), ('v', '>')] });
        self.exchange(&[('↑', '←'), ('↓', '→'), ('─', '│'), ('┐', '└'), ('╵', '╴'), ('╷', '╶')]);
        self.move_edges(|row, col| (col, row));
        self.relabel(&[("top", "left"), ("bottom", "right")]);
    }

    fn mirror(&mut self) {
        let width = self.0.get("grid").map_or(0, |rows| rows[0].len());
        for (label, rows) in &mut self.0 {
            match label.as_str() {
                "top" | "bottom" => rows.reverse(),
                "edges" => {}
                _ => {
                    for row in rows.iter_mut() {
                        row.reverse();
                    }
                }
            }
        }
        self.exchange(&[('<', '>'), ('←', '→'), ('┌', '┐'), ('└', '┘'), ('╴', '╶')]);
        self.move_edges(|row, col| (row, width - 1 - col));
        if self.0.contains_key("right") {
            self.relabel(&[("left", "right")]);
        }
    }
}

#[test]
fn each_example_keeps_its_fingerprint_through_all_eight_turnings() {
    let mut prints = vec![];
    // Its sums are at the bottom alone, so its text cannot be turned.
    for kind in pencil_kinds().filter(|kind| kind.name() != "tenner-grid") {
        let example = kind.example().puzzle.unwrap();
        let source = kind.source().unwrap();
        let mut parts = Parts::new(&example);
        for step in 0..8 {
            // To mirror sums is to move them, which the next test does.
            if step % 2 == 0 || source.contains("down_sum") {
                parts.transpose();
            } else {
                parts.mirror();
            }
            let turned = parts.text();
            assert_eq!(print(kind, &turned), print(kind, &example), "{kind:?}\n{turned}");
            // That it is still sound shows that it was turned rightly. Boxes need not be square,
            // and some rules tell one end of a row from the other.
            let solved = run(&kind.request(Verb::Solve).puzzle(&turned));
            let is_one_way_up =
                source.contains("boxes(") || ["kakurasu", "magnets"].contains(&kind.name());
            assert!(solved.unique == Some(true) || is_one_way_up, "{kind:?}\n{turned}");
        }
        prints.push(print(kind, &example));
    }
    assert!(prints.len() >= 90 && prints.iter().all_unique());
}

#[test]
fn a_fingerprint_ignores_names_and_where_a_clue_is_written_but_not_what_it_says() {
    let caged = |grid: &str, regions: &str| format!("grid:\n{grid}\nregions:\n{regions}");
    let thirds = "a a b\na b b\nc c c";
    let kakuro = "# 4\\ 6\\ #\n\\3 . . 2\\\n\\9 . . .";
    let cases: [(&str, [String; 3]); 13] = [
        ("slitherlink", ["3 . 1\n. . .", ". . .\n1 . 3", "2 . 1\n. . ."].map(From::from)),
        ("masyu", ["w . .\n. b .", ". . w\n. b .", "b . .\n. w ."].map(From::from)),
        ("numberlink", ["1 2 .\n. 1 2", "7 3 .\n. 7 3", "1 2 .\n. 2 1"].map(From::from)),
        ("yajilin", ["1→ . .\n. . .", ". . 1←\n. . .", "1↓ . .\n. . ."].map(From::from)),
        ("tapa", [". . .\n. 13 .", ". . .\n. 31 .", ". . .\n. 22 ."].map(From::from)),
        ("hitori", ["112\n231\n323", "332\n213\n121", "112\n231\n333"].map(From::from)),
        ("star-battle", ["112\n122\n333", "ccc\nbba\nbaa", "112\n112\n333"].map(From::from)),
        (
            "kakuro",
            [kakuro, "# # 6\\ 4\\\n# 2\\3 . .\n\\9 . . .", &kakuro.replace('9', "8")]
                .map(From::from),
        ),
        (
            "nonogram",
            ["1 2 / 1 / 0", "2 1 / 1 / 0", "1 2 / 0 / 1"]
                .map(|it| format!("top: {it}\nleft: 1 / 1 / 1 / 1")),
        ),
        (
            "battleships",
            [("2 1", '<'), ("1 2", '<'), ("2 1", '>')]
                .map(|(ships, end)| format!("ships: {ships}\ngrid:\n. {end} . .\n. . . .")),
        ),
        (
            "futoshiki",
            ["(0,0) < (0,1)", "(1,0) > (0,0)", "(0,0) > (0,1)"]
                .map(|it| format!("grid:\n. . .\n. . .\n. . .\nedges:\n{it}")),
        ),
        (
            "calcudoku",
            [
                caged("6x . 7+\n. . .\n6+ . .", thirds),
                caged(". 6x .\n. . 7+\n. . 6+", "z z 1\nz 1 1\nq q q"),
                caged("6+ . 7+\n. . .\n6+ . .", thirds),
            ],
        ),
        (
            "jigsaw-sudoku",
            ["1 . 2", "3 . 1", "1 2 ."].map(|it| caged(&format!("{it}\n. . .\n. . ."), thirds)),
        ),
    ];
    for (name, [first, alike, other]) in cases {
        let kind = Kind::named(name).unwrap();
        assert_eq!(print(kind, &first), print(kind, &alike), "{name}");
        assert_ne!(print(kind, &first), print(kind, &other), "{name}");
    }
}

#[test]
fn a_list_in_a_margin_has_an_order() {
    let nonogram =
        |top| print(Kind::named("nonogram").unwrap(), &format!("top: {top}\nleft: 2 / 1 / 1 / 1"));
    assert_ne!(nonogram("1 2 / 1 / 0"), nonogram("2 1 / 1 / 0"));
}

#[test]
fn a_user_s_own_layers_turn_by_their_declarations() {
    let rules = "type Slope = rising | falling
clue mirror[Cell]: Slope as symbol \"/\" rising, \"\\\\\" falling
clue wind[Cell]: Dir as symbol \"N\" up, \"S\" down, \"W\" left, \"E\" right
clue vase[Cell] as symbol \"v\"
clue in_column[Top]: 0..9
clue in_row[Right]: 0..9
find shaded[Cell]: Bool
rule \"column\" for m in in_column: count(shaded[c] for c in cells(m)) = in_column[m]
rule \"row\" for m in in_row: count(shaded[c] for c in cells(m)) = in_row[m]";
    let kind = Kind::from_rules(rules).unwrap();
    let first = print(&kind, "top: 1 2 .\nright: 3 .\ngrid:\n/ N v\n. . .");
    assert_eq!(first, print(&kind, "top: . 2 1\nright: 3 .\ngrid:\nv N \\\n. . ."));
    assert_eq!(first, print(&kind, "top: 3 .\nright: 1 2 .\ngrid:\n/ .\nW .\nv ."));
    assert_ne!(first, print(&kind, "top: 1 2 .\nright: 3 .\ngrid:\n\\ N v\n. . ."));
    assert_ne!(first, print(&kind, "top: 1 2 .\nright: 3 .\ngrid:\n/ S v\n. . ."));
    assert_ne!(first, print(&kind, "top: 2 1 .\nright: 3 .\ngrid:\n/ N v\n. . ."));
}

#[test]
fn a_prompt_names_each_part_and_each_symbol_of_its_puzzle_and_its_answer() {
    for kind in pencil_kinds() {
        let example = kind.example().puzzle.unwrap();
        let brief = read(kind, &example).for_data_set().rules_for_prompt(&Budget::unlimited());
        let is_symbol = |it: &char| !it.is_ascii_digit() && !it.is_whitespace();
        for (label, rows) in Parts::new(&example).0 {
            assert!(label == "grid" || brief.contains(&format!("`{label}:`")), "{brief}");
            if label == "grid" {
                let mut symbols = rows.iter().flatten().flat_map(|it| it.chars()).filter(is_symbol);
                assert!(symbols.all(|it| brief.contains(&format!("`{it}`"))), "{brief}");
            }
        }
        let answer = run(&kind.example()).answer.unwrap();
        let mut found = answer.chars().filter(is_symbol).filter(|&it| !example.contains(it));
        assert!(found.all(|it| kind.answer_format().contains(it)), "{kind:?}");
    }
}

#[test]
fn a_prompt_tells_what_only_a_picture_would_show() {
    let killer = Kind::named("killer-sudoku").unwrap();
    let brief = read(killer, &killer.example().puzzle.unwrap())
        .for_data_set()
        .rules_for_prompt(&Budget::unlimited());
    assert!(brief.contains("A box is 2 cells high and 3 wide."), "{brief}");
}

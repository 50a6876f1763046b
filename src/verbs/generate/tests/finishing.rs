//! Finishing a setter's puzzle, and suggesting clues for one.

use super::*;
use crate::Source;

fn finishing(kind: &str, option: &str, text: &str) -> Request {
    Request::new(Verb::Generate, kind).option(option, text).option("seed", 1)
}

#[test]
fn clues_stand_just_where_a_pattern_has_them() {
    for (kind, pattern) in [
        ("sudoku", "x..x.x\n.x..x.\nx....x\nx....x\n.x..x.\nx.x..x"),
        ("yin-yang", "x.x.x\n.x.x.\nx...x\n.x.x.\nx.x.x"),
        ("slitherlink", "x.x.x\n.xxx.\nxx.xx\n.xxx.\nx.x.x"),
        ("hashi", "x.x.x\n.....\nx.x.x\n.....\nx...x"),
        ("shikaku", "x...x\n..x..\n.x.x.\n.....\nx...x"),
    ] {
        let puzzle = made(&finishing(kind, "pattern", pattern)).puzzle.unwrap();
        assert_eq!(clue_cells(&puzzle), clue_cells(pattern), "{kind}\n{puzzle}");
    }
}

#[test]
fn the_clues_of_a_start_stay() {
    for (kind, start) in [
        ("sudoku", "1 2 3 4\n. . . .\n. . . .\n. . . ."),
        ("slitherlink", "3 . . . .\n. . . . .\n. . 0 . .\n. . . . .\n. . . . ?"),
        ("nurikabe", "4 . . . .\n. . . . .\n. . . . .\n. . . . .\n. . . . ?"),
        ("akari", ". . . . .\n. 4 . . .\n. . . . .\n. . . . .\n. . . . #"),
    ] {
        let puzzle = made(&finishing(kind, "start", start)).puzzle.unwrap();
        let tokens = |text: &str| text.replace([' ', '\n'], "").chars().collect::<Vec<_>>();
        for (given, token) in tokens(start).into_iter().zip(tokens(&puzzle)) {
            let fits = match given {
                '.' => true,
                '?' => token.is_ascii_digit(),
                '#' => token != '.',
                _ => token == given,
            };
            assert!(fits, "{kind}\n{puzzle}");
        }
    }
}

#[test]
fn the_regions_of_a_start_stay() {
    let start = "regions:\nq q . . .\nq q . . .\nq . . . .\n. . . . .\n. . . . .";
    for kind in ["calcudoku", "jigsaw-sudoku"] {
        let puzzle = made(&finishing(kind, "start", start)).puzzle.unwrap();
        let labels: Vec<&str> =
            puzzle.split_once("regions:").unwrap().1.split_whitespace().collect();
        let first: Vec<usize> = (0..25).filter(|&cell| labels[cell] == labels[0]).collect();
        assert_eq!(first, [0, 1, 5, 6, 10], "{puzzle}");
    }
}

#[test]
fn the_answer_is_the_picture() {
    let shaded = |text: &str| -> Vec<bool> {
        let cells = |line: &str| match line.contains(' ') {
            true => line.split_whitespace().map(|it| it == "#").collect::<Vec<_>>(),
            false => line.chars().map(|it| it == '#').collect(),
        };
        text.lines().flat_map(cells).collect()
    };
    for (kind, picture) in [
        ("nonogram", ".#.#.\n#####\n#####\n.###.\n..#.."),
        ("tapa", "#####\n..#..\n..#..\n..#..\n.###."),
        ("nurikabe", "#####\n#.#.#\n#####\n#...#\n#####"),
    ] {
        let answer = made(&finishing(kind, "picture", picture)).answer.unwrap();
        assert_eq!(shaded(&answer), shaded(picture), "{kind}\n{answer}");
    }
    let hook = "┌──┐\n│┌─┘\n│└─┐\n└──┘";
    assert_eq!(made(&finishing("slitherlink", "picture", hook)).answer.unwrap(), hook);
}

#[test]
fn what_cannot_be_finished_is_said() {
    for (kind, option, text, says) in [
        ("sudoku", "start", "11..\n....\n....\n....", "the start has no solution"),
        ("tapa", "picture", "##.\n##.\n...", "the picture breaks the rules"),
        ("nonogram", "picture", "#.\n.#", "could not be finished"),
        ("sudoku", "pattern", "x...\n....\n....\n...x", "could not be finished"),
        ("lits", "pattern", "x...\n....\n....\n...x", "no clues in its cells"),
    ] {
        assert_not_made(&finishing(kind, option, text), says);
    }
    assert_not_made(
        &finishing("sudoku", "pattern", "x...\n....\n....\n...x").option("size", 9),
        "4×4",
    );
    let error = run(&finishing("masyu", "start", ". . .\n. z .\n. . .")).error.unwrap();
    assert_eq!((error.source, error.line, error.column), (Source::Puzzle, Some(2), Some(3)));
}

#[test]
fn the_clues_that_audit_suggests_settle_a_puzzle() {
    for (kind, puzzle) in [
        ("sudoku", "1 2 3 4\n3 4 1 2\n. 1 . 3\n. 3 . 1"),
        ("sudoku", ". . . .\n. . . .\n. . . .\n. . . ."),
        ("slitherlink", ". . .\n. 3 .\n. . ."),
        ("akari", ". . .\n. # .\n. . ."),
        ("shikaku", "2 .\n. 2"),
        ("nurikabe", "3 . .\n. . .\n. . ."),
    ] {
        let audit = run(&request(Verb::Audit, kind, puzzle));
        assert_eq!(audit.status, Status::Ambiguous, "{kind}");
        let Some(suggested) = &audit.suggested else {
            // Its two numbers take up the whole board, so no third can help.
            assert_eq!(kind, "shikaku");
            continue;
        };
        let mut rows: Vec<Vec<&str>> =
            puzzle.lines().map(|line| line.split(' ').collect()).collect();
        for clue in suggested {
            let cell = crate::text::cells::cell(&clue.places[0]).unwrap().0.cell.unwrap();
            rows[cell.row][cell.col] = clue.text.split('`').nth(1).unwrap();
        }
        let settled = rows.iter().map(|row| row.join(" ") + "\n").collect::<String>();
        assert_eq!(count(&request(Verb::Count, kind, &settled)), 1, "{kind}\n{settled}");
    }
}

#[test]
fn audit_suggests_one_clue_where_one_will_do() {
    let grid = "pet: cat, dog\nowner: Ann, Bob\n";
    let suggested = run(&request(Verb::Audit, "logic-grid", grid)).suggested.unwrap();
    let [only] = &suggested[..] else { panic!("{suggested:?}") };
    let clue = only.text.strip_prefix("the clue that ").unwrap();
    assert_eq!(count(&request(Verb::Count, "logic-grid", &format!("{grid}1. {clue}"))), 1);
}

use itertools::Itertools;
use kurbo::{Rect, Size};

use super::packing::Packing;
use super::*;
use crate::budget::Monitor;
use crate::protocol::{Difficulty, Error};
use crate::testing::cases;

fn recipe(text: &str) -> Result<Recipe, Error> {
    Recipe::read(text, &Kind::named).map_err(|it| it.into_error())
}

fn made(text: &str) -> Book {
    let book = recipe(text).unwrap().make(2, &Monitor::default(), &|_| {});
    book.unwrap_or_else(|it| panic!("{}", it.error))
}

fn puzzles(section: &Section) -> Vec<&str> {
    section.puzzles.iter().filter_map(|it| it.1.puzzle.as_deref()).collect()
}

#[test]
fn a_section_has_its_levels_in_order_and_the_book_s_counts_serve_where_it_has_none() {
    let book = made("hard = 1\neasy = 2\n[lights-out]\n[hanoi]\nmedium = { count = 3, size = 4 }");
    let levels =
        |at: usize| book.sections[at].puzzles.iter().map(|it| it.1.difficulty).collect_vec();
    assert_eq!(levels(0), [Difficulty::Easy, Difficulty::Easy, Difficulty::Hard].map(Some));
    assert_eq!(levels(1), [Some(Difficulty::Medium); 3]);
    assert!(puzzles(&book.sections[1]).iter().all(|it| it.contains('4') && !it.contains('5')));
    assert_eq!(book.sections[0].heading, "Lights Out");
}

#[test]
fn a_heading_is_spelt_as_the_rule_file_spells_its_name() {
    let source = "# Also called: Endview, Easy as ABC\nfind digit[Cell]: 1..3\ngrid digit";
    let kind = Kind::from_rules(source).unwrap();
    assert_eq!(heading_of(&kind, "easy-as-abc"), "Easy as ABC");
    assert_eq!(heading_of(&kind, "three_digits"), "Three Digits");
}

#[test]
fn no_puzzle_appears_twice_even_in_two_sections() {
    // Three disks have 13 positions that differ, and the example is one.
    let two = |count| {
        format!("[hanoi]\nsize = 3\ncount = 6\n[more]\nkind = 'hanoi'\nsize = 3\ncount = {count}")
    };
    assert_eq!(made(&two(6)).sections.iter().flat_map(puzzles).unique().count(), 12);
    let outcome = recipe(&two(8)).unwrap().make(2, &Monitor::default(), &|_| {});
    assert!(outcome.err().unwrap().error.message.contains("that differ"));
}

#[test]
fn a_section_keeps_its_puzzles_when_another_is_added() {
    let alone = made("count = 2\n[lights-out]");
    let second = made("count = 2\n[hanoi]\n[lights-out]");
    let reseeded = made("count = 2\n[lights-out]\nseed = 1");
    assert_eq!(puzzles(&alone.sections[0]), puzzles(&second.sections[1]));
    assert_ne!(puzzles(&alone.sections[0]), puzzles(&reseeded.sections[0]));
}

#[test]
fn a_bad_recipe_is_refused_at_its_fault() {
    let many = (0..201).map(|it| format!("[s{it}]\nkind = 'hanoi'\n")).join("");
    for (text, place, says) in [
        ("title = Mine", (1, 9), "quoted"),
        ("titel = 'Mine'", (1, 1), "did you mean `title`?"),
        ("title = 3\n[hanoi]", (1, 9), "text in quotes"),
        ("paper = 'a3'\n[hanoi]", (1, 9), "\"a5\""),
        ("easy = 1", (1, 1), "no section"),
        ("[hanoi]", (1, 2), "asks for no puzzle"),
        ("[hanio]\neasy = 1", (1, 2), "did you mean `hanoi`?"),
        ("[jugs]\neasy = 1", (1, 2), "no verb `generate`"),
        ("[hanoi]\neasy = -1", (2, 8), "from 0 to 2,000"),
        ("[hanoi]\neasy = 1\nEasy = 2", (3, 1), "twice"),
        ("[hanoi]\neasy = 1\nsise = 2", (3, 1), "did you mean `size`?"),
        ("[hanoi]\neasy = 1\ntitle = 'Mine'", (3, 1), "above the first section"),
        ("[hanoi]\neasy = 1\nper_page = 0", (3, 12), "from 1 to 12"),
        ("[hanoi]\neasy = { size = 3 }", (2, 8), "count = 4"),
        ("[hanoi]\ncount = 1\ndifficulty = 'evil'", (3, 14), "no value `evil`"),
        ("[hanoi]\neasy = 1\ndifficulty = 'hard'", (1, 2), "use `count`"),
        ("easy = 1001\n[hanoi]\n[river]", (3, 2), "at most 2,000 puzzles"),
        (&many, (401, 2), "at most 200 sections"),
    ] {
        let error = recipe(text).err().expect(text);
        assert_eq!(error.line.zip(error.column), Some(place), "{error}");
        assert!(error.to_string().contains(says), "{error}");
    }
}

#[test]
fn every_page_keeps_within_its_margins_and_the_parts_are_in_order() {
    let long = "A long rule. ".repeat(380);
    let mut book = made(&format!(
        "title = '{}'\ncount = 3\n[sudoku]\nsize = 4\nrules = '{long}'\n[logic-grid]\nsize = 3\n[hanoi]\nsize = 9\n[numbers]",
        "W".repeat(120)
    ));
    for paper in [Paper::A4, Paper::Letter, Paper::A5] {
        book.paper = paper;
        let leaves = book.leaves(&Budget::unlimited()).unwrap();
        let room = paper.body().inflate(1.0, 36.0);
        assert!(leaves[1..].iter().all(|it| room.contains_rect(it.drawing.bounds())), "{paper:?}");
        let parts = leaves.iter().filter_map(|it| it.bookmark.as_deref()).collect_vec();
        assert_eq!(parts, ["Contents", "Sudoku", "Logic Grid", "Hanoi", "Numbers", "Answers"]);
    }
}

#[test]
fn a_plan_has_each_puzzle_once_and_overfills_no_page() {
    for mut dice in cases(200) {
        let count = dice.roll(1, 20);
        let mut side = || dice.pick(&[32.0, 200.0, 200.0, 320.0, 1600.0]);
        let packing = Packing {
            pictures: (0..count).map(|_| Rect::new(-20.0, 0.0, side(), side())).collect(),
            largest_scale: 1.3,
            roomy_scale: 0.7,
            page: Size::new(490.0, 720.0),
            first_height: dice.pick(&[-5.0, 100.0, 550.0]),
            caption: Size::new(110.0, 24.0),
            gap: Size::new(32.0, 20.0),
            per_page: dice.pick(&[None, Some(1), Some(4), Some(7)]),
        };
        let plan = packing.plan();
        assert!(plan.pages.iter().flatten().flat_map(|row| row.pictures.clone()).eq(0..count));
        for (at, rows) in plan.pages.iter().enumerate().filter(|it| !it.1.is_empty()) {
            let room = if at == 0 { packing.first_height } else { packing.page.height };
            let used: f64 =
                rows.iter().map(|row| packing.height(row, plan.scale) + packing.gap.height).sum();
            assert!(used - packing.gap.height <= room + 1e-6);
            let on_page: usize = rows.iter().map(|row| row.pictures.len()).sum();
            assert!(on_page <= packing.per_page.unwrap_or(count));
            let width =
                |row: &packing::Row| row.pictures.len() as f64 * plan.scale * row.frame.width();
            assert!(rows.iter().all(|row| width(row) <= packing.page.width));
        }
    }
}

#[test]
fn a_full_page_has_as_many_as_are_asked_for() {
    for per_page in [1, 2, 4, 6, 9, 12] {
        let packing = Packing {
            pictures: vec![Rect::new(0.0, 0.0, 288.0, 288.0); 40],
            largest_scale: 1.3,
            roomy_scale: 0.7,
            page: Size::new(495.0, 720.0),
            first_height: 550.0,
            caption: Size::new(110.0, 24.0),
            gap: Size::new(32.0, 20.0),
            per_page: Some(per_page),
        };
        let rows = &packing.plan().pages[1];
        assert_eq!(rows.iter().map(|row| row.pictures.len()).sum::<usize>(), per_page);
    }
}

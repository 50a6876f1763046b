use super::*;
use crate::protocol::Options;
use crate::testing::request;
use crate::{Kind, Verb, run};

/// The words on each page of a solved puzzle, all of which must lie on the paper.
fn printed(kind: &str, text: &str, paper: Paper) -> Vec<Vec<String>> {
    let budget = Budget::unlimited();
    let text = Text::whole(text, Source::Puzzle);
    let puzzle = Kind::named(kind).unwrap().read(text, &Options::default(), &budget).unwrap();
    let options = DrawOptions { solved: true, title: Some("Mine".into()), ..Default::default() };
    let (_, pages) = print(&puzzle, None, &options, paper, &budget).unwrap();
    assert!(pages.iter().all(|page| paper.size().to_rect().contains_rect(page.bounds())));
    pages.iter().map(Drawing::words).collect()
}

#[test]
fn every_move_is_listed_and_drawn() {
    for paper in [Paper::A4, Paper::Letter, Paper::A5] {
        let pages = printed("hanoi", "[[1,2,3,4,5,6,7],[],[]]", paper);
        assert!(pages.len() > 2 && pages[0][0] == "Mine");
        let words = pages.concat();
        for number in 1..=127 {
            assert!(words.iter().any(|it| it.starts_with(&format!("{number}. peg "))));
            assert!(words.contains(&format!("Move {number}")));
        }
    }
}

#[test]
fn a_puzzle_of_clues_takes_one_page() {
    assert_eq!(printed("yin-yang", "1.\n.0\n..", Paper::A5).len(), 1);
}

#[test]
fn paper_is_for_a_pdf() {
    let on_paper = request(Verb::Draw, "hanoi", "[[1],[],[]]").option("paper", "letter");
    assert_eq!(run(&on_paper).error.unwrap().source, Source::Option);
    assert!(run(&on_paper.option("format", "pdf")).picture.is_some());
}

#[test]
fn a_title_stands_above_the_picture_and_stays_text() {
    let plain = request(Verb::Draw, "yin-yang", "1.");
    let titled = plain.clone().option("title", "<b>A</b> & \u{1b}B");
    let svg = run(&titled).picture.unwrap();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(svg.descendants().any(|it| it.text().is_some_and(|it| it.starts_with("<b>A</b> &"))));
    let text = |request: &crate::Request| run(&request.clone().option("format", "text")).picture;
    assert_eq!(text(&titled).unwrap(), format!("<b>A</b> &  B\n\n{}", text(&plain).unwrap()));
    assert!(run(&plain.option("title", "x".repeat(201))).error.is_some());
}

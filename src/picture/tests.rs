use super::*;
use crate::testing::*;
use crate::{Kind, Request, Status, Verb, kinds, run};

fn draw(request: &Request, format: &str) -> String {
    let reply = run(&with_verb(request, Verb::Draw).option("format", format));
    reply.picture.clone().unwrap_or_else(|| panic!("{request:?}: {reply:?}"))
}

#[test]
fn every_kind_is_drawn_in_every_format_and_its_answer_shows() {
    for example in kinds().iter().map(Kind::example) {
        let solved = example.clone().option("solved", true);
        for format in ["svg", "text", "png", "pdf"] {
            assert_ne!(draw(&example, format), draw(&solved, format), "{example:?}");
        }
        let start = |format| BASE64_STANDARD.decode(draw(&solved, format)).unwrap()[..4].to_vec();
        assert_eq!([start("png"), start("pdf")], [b"\x89PNG", b"%PDF"]);
        assert!(!draw(&solved, "text").contains('\x1b') && draw(&solved, "ansi").contains('\x1b'));
        roxmltree::Document::parse(&draw(&solved, "svg")).unwrap();
    }
}

#[test]
fn axes_count_from_one_outside_the_clues_and_leave_marks_in_place() {
    let with_axes = |kind, puzzle| request(Verb::Draw, kind, puzzle).option("axes", true);
    let wrong = with_axes("yin-yang", "1..\n...").answer("110\n110");
    let wanted = "  │ 1 2 3\n──┼──────\n1 │ ●!●!○\n2 │ ●!●!○\n\nthe 2×2 block at r1c1 is all black";
    assert_eq!(draw(&wrong, "text"), wanted);
    let margins = with_axes("nonogram", "top: 1 / 0\nleft: 1");
    assert_eq!(draw(&margins, "text"), "  │    1 2\n──┼───────\n  │    1 0\n1 │ 1  . .");
    let wide = draw(&with_axes("yin-yang", "..........."), "text");
    assert!(wide.starts_with("  │                   1 1\n  │ 1 2 3 4 5 6 7 8 9 0 1\n"), "{wide}");
    let svg = draw(&margins, "svg");
    assert!([">r1<", ">c1<", ">c2<"].iter().all(|it| svg.contains(it)), "{svg}");
    let table = kinds().iter().find(|it| it.name() == "logic-grid").unwrap().example();
    assert_eq!(draw(&table.clone().option("axes", true), "svg"), draw(&table, "svg"));
}

#[test]
fn a_wrong_answer_is_marked_where_check_found_it() {
    let board = request(Verb::Draw, "yin-yang", "1..\n...").answer("110\n110");
    let wanted = "●!●!○\n●!●!○\n\nthe 2×2 block at r1c1 is all black";
    assert_eq!(draw(&board, "text"), wanted);
    assert_eq!(draw(&board, "svg").matches("stroke-dasharray").count(), 4);
    assert_eq!(run(&board.answer("1?0\n110")).status, Status::Error);
}

#[test]
fn any_position_along_a_plan_is_drawn() {
    let lights = request(Verb::Draw, "lights-out", "10100").answer("1 0 0");
    let at = |step: u64| draw(&lights.clone().option("step", step), "text");
    assert!(
        at(0).contains("■ · ■ · ·") && at(1).contains("· ■ · · ·") && at(2).contains("■ · · · ·")
    );
    assert!(run(&lights.clone().option("step", 4)).error.unwrap().message.contains("3 presses"));
    assert_eq!(draw(&lights.option("strip", true), "text").matches("0 1 2 3 4").count(), 4);
}

#[test]
fn names_stay_text_and_show_without_fonts() {
    let names = "name: \"<script>&\", 山田, שלום\npet: a, b, c\n1. \"<script>&\" is a";
    let svg = draw(&request(Verb::Draw, "logic-grid", names), "svg");
    let tree = roxmltree::Document::parse(&svg).unwrap();
    assert!(tree.descendants().all(|node| node.tag_name().name() != "script"));
    assert!(tree.descendants().any(|node| node.text() == Some("<script>&")));
    for text in ["Ω", "山", "한", "ש"] {
        let (runs, width) = font::layout(text, false);
        let (glyph, _) = runs[0].glyphs[0];
        assert!(
            width > 0.0
                && !glyph.path().is_empty()
                && glyph != font::Glyph::Outline { id: 0, is_bold: false }
        );
    }
}

#[test]
fn a_paragraph_keeps_to_its_room() {
    let pen = Pen::new(10.0);
    let text = format!("some words, then {} and more", "x".repeat(90));
    let lines = pen.wrap(&text, 100.0);
    assert!(lines.iter().all(|line| pen.width(line) <= 100.5));
    assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
}

#[test]
fn a_picture_past_the_limit_is_refused() {
    let board = format!("{}\n", ".".repeat(400)).repeat(400);
    assert!(
        run(&request(Verb::Draw, "yin-yang", &board))
            .error
            .unwrap()
            .message
            .contains("at most 100,000")
    );
}

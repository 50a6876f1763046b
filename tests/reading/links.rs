//! puzz.link addresses.

use quandary::{Kind, Status};
use serde_json::json;

use super::*;

const MASYU: &str = "b . .\n. . w\n. . .";

fn at(query: &str) -> String {
    format!("https://puzz.link/p?{query}")
}

fn with_verb(mut request: Request, verb: Verb) -> Request {
    request.verb = verb;
    request
}

fn export(kind: &str, puzzle: &str) -> Reply {
    run(&Request::new(Verb::Export, kind).puzzle(puzzle).option("to", "url"))
}

#[test]
fn an_address_comes_with_any_host_page_mode_or_old_name() {
    assert_eq!(export("masyu", MASYU).text, Some(at("mashu/3/3/i10")));
    for written in [
        "http://pzv.jp/p.html?mashu/3/3/i10",
        "puzz.link/p?masyu_edit/3/3/i10/",
        "https://example.org/x/p?type=editor&pearl/3/3/i10&id=4",
        "My first puzzle\r\n\r\n  https://puzz.link/p?MASHU/3/3/i10  # by me\r\n",
    ] {
        assert_alike(&solve("masyu", written), &solve("masyu", MASYU));
    }
}

#[test]
fn an_address_ends_at_the_quotes_markup_or_delimiters_round_it() {
    let address = at("mashu/3/3/i10");
    for written in [
        format!("'{address}'"),
        format!("`{address}`"),
        format!("“{address}”"),
        format!("[\"{address}\"]"),
        format!("<a href=\"{address}\">Monday</a>"),
        format!("{address};easy"),
        format!("url,level\n{address},easy"),
        format!("{address}\u{200b}"),
    ] {
        assert_alike(&solve("masyu", &written), &solve("masyu", MASYU));
    }
    assert_refused(&solve("masyu", &format!("{address},{address}")), 1, "a second address");
}

#[test]
fn an_address_picks_its_own_kind() {
    for (query, name) in
        [("mashu/3/3/i10", "masyu"), ("lightup/1/1/g", "akari"), ("yinyang/2/2/f", "yin-yang")]
    {
        assert_eq!(Kind::of_address(&at(query)).unwrap().unwrap().name(), name);
    }
    assert!(Kind::of_address(MASYU).unwrap().is_none());
    let request = Request::try_from(json!({"verb": "solve", "puzzle": at("mashu/3/3/i10")}));
    assert_alike(&request.unwrap(), &solve("masyu", MASYU));
    assert_refused(&solve("", &at("icebarn/3/3/i10")), 1, "type `icebarn`");
}

#[test]
fn a_list_of_addresses_is_a_collection_and_one_above_a_grid_is_a_title() {
    let list = format!("{}\n{}\n", at("mashu/2/2/00"), at("mashu/3/3/i10"));
    assert_alike(&solve("masyu", &list).option("level", 2), &solve("masyu", MASYU));
    assert_alike(
        &solve("masyu", &format!("{}\n{MASYU}", at("mashu/2/2/00"))),
        &solve("masyu", MASYU),
    );
}

#[test]
fn no_rule_file_takes_a_saved_file_for_a_grid() {
    let saved = "pzprv3.1\nlightup\n4\n4\n. . - . \n. 1 . . \n. . . 0 \n. - . . \n";
    for kind in ["akari", "kakuro", "nurikabe", "sudoku", "skyscrapers"] {
        assert_refused(&solve(kind, saved), 1, "not read from a pzprv3 file");
    }
}

#[test]
fn each_fault_of_an_address_is_named() {
    for (kind, query, says) in [
        ("masyu", "slither/3/3/i10", "a `slither` puzzle, not `mashu`"),
        ("suguru", "mashu/3/3/i10", "have no `link`"),
        ("masyu", "mashu/v:/3/3/i10", "`v:` marks a variant"),
        ("masyu", "mashu/f/3/3/i10", "`f` marks a variant"),
        ("masyu", "mashu/3", "cut off before its height"),
        ("masyu", "mashu/3/3/i1", "cut off in its clues"),
        ("heyawake", "heyawake/3/3/0", "cut off in its regions"),
        ("heyawake", "heyawake/3/3/0000", "cut off in its clues"),
        ("nurikabe", "nurikabe/2/2/i-1", "cut off"),
        ("masyu", "mashu/3/3/i100", "goes on past"),
        ("nurikabe", "nurikabe/2/2/1z", "goes on past"),
        ("masyu", "mashu/3/3/i1é", "`é` cannot be part"),
        ("masyu", "mashu/99999/99999/0", "cells"),
        ("masyu", "pzprv3/mashu/3/3/.", "saved game"),
        ("norinori", "norinori/2/2/g0", "inside a region"),
        ("sudoku", "sudoku/4/4/9u", "in the address's puzzle"),
    ] {
        assert_refused(&solve(kind, &at(query)), 1, says);
    }
}

#[test]
fn a_border_inside_a_region_is_kept_where_the_rules_heed_it() {
    let walled = "regions:\na a a\na a a\nedges:\n(0,0) | (0,1)\n(0,1) | (0,2)";
    assert_eq!(export("heyawake", walled).text, Some(at("heyawake/3/2/o0g")));
    let count = |puzzle: &str| run(&Request::new(Verb::Count, "heyawake").puzzle(puzzle)).count;
    assert_eq!(count(&at("heyawake/3/2/o0g")), count(walled));
    assert_ne!(count(&at("heyawake/3/2/00g")), count(walled));
}

#[test]
fn large_and_hidden_numbers_come_back_as_they_were() {
    let regions = "regions:\n1 2 3 4 5 6 7\n8 9 10 11 12 13 14";
    let products = format!(
        "grid:\n15 16 255 256 4095 4096 8191\n8192 12239 12240 77775 77776 1000000 ?\n{regions}"
    );
    let rules =
        "clue n[Region]: 1..9999999\nfind x[Cell]: Bool\nlink \"mine\": borders; hex regions";
    let draw = |request: Request| run(&with_verb(request, Verb::Draw)).picture.unwrap();
    let own = |puzzle: &str| solve("rules", puzzle).rules(rules);
    let address = run(&with_verb(own(&products), Verb::Export).option("to", "url")).text.unwrap();
    assert_eq!(draw(own(&address)), draw(own(&products)));
    for (kind, puzzle) in [
        ("yajilin", "16→ ? .\n?↑ . 0←"),
        ("castle-wall", "w b17↓ #\n3← w?↑ ."),
        ("tapa", "1111 ? 0\n1?2 ?5 ?11?"),
        ("kakuro", "# 45\\ 20\\\n\\19 . .\n# . 3\\"),
        ("battleships", "ships: 6 2 2\ntop: 1 . 0\ngrid:\n~ < +\no . v"),
        ("balance-loop", "w b w12\nb2 . ."),
    ] {
        let address = export(kind, puzzle).text.unwrap_or_else(|| panic!("{kind}"));
        assert_eq!(draw(solve(kind, &address)), draw(solve(kind, puzzle)), "{address}");
    }
}

#[test]
fn what_an_address_cannot_hold_is_refused_or_said() {
    for (kind, puzzle, says) in [
        ("futoshiki", "1 .\n. .", "no form for the `1` at r1c1"),
        ("kakurasu", "top: 1 .\nleft: 1 0", "needs a clue at the top of column 2"),
        ("palisade", "area: 2\ngrid:\n. .", "only with `area: 5` or `area: 4`"),
        ("suguru", "regions:\na", "cannot be exported to url"),
    ] {
        let error = export(kind, puzzle).error.unwrap();
        assert!(error.message.contains(says), "{error}");
    }
    let counted = export("minesweeper", "mines: 1\ngrid:\n1 . .");
    assert!(counted.status == Status::Exported && counted.summary.contains("no place for `mines`"));
    assert_eq!(export("minesweeper", "1 . .").summary, "");
}

#[test]
fn a_fault_in_a_link_is_shown_in_the_rule_file() {
    let with = |link: &str| {
        solve("rules", "").rules(format!("clue n[Cell]: 0..9\nfind x[Cell]: Bool\nlink {link}"))
    };
    for (link, says) in [
        ("mine: hex grid", "name in quotes"),
        ("\"My?\": hex grid", "small letters"),
        ("\"mine\": hexx grid", "no code"),
        ("\"mine\": hex cells", "a part of the puzzle"),
        ("\"mine\": hex top", "no part `top`"),
        ("\"mine\": setting n", "no `given`"),
    ] {
        assert_refused(&with(link), 3, says);
    }
}

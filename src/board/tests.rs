use itertools::{Itertools, iproduct};

use super::{Board, SpotKind, shapes};
use crate::budget::Budget;

#[test]
fn each_spot_is_found_again_by_its_point_and_by_its_name() {
    for (height, width) in iproduct!(1..4, 1..4) {
        let mut board = Board::new(height, width);
        board.set_regions(vec![("a".into(), board.all(SpotKind::Cell).collect())]);
        for kind in SpotKind::ALL {
            for spot in board.all(kind) {
                assert_eq!(board.kind(spot), kind);
                assert_eq!(board.named(&board.place(spot).to_string()), Some(spot));
                if kind as usize <= SpotKind::Corner as usize {
                    assert_eq!(board.at(kind, board.point(spot)), Some(spot));
                }
            }
        }
    }
}

#[test]
fn spots_have_the_neighbours_that_their_names_say() {
    let board = Board::new(2, 3);
    let spot = |name| board.named(name).unwrap();
    let names = |spots: Vec<usize>| spots.into_iter().map(|it| board.place(it)).join(", ");
    assert_eq!(names(board.cells_of(spot("right 1"))), "(1,2), (1,1), (1,0)");
    assert_eq!(names(board.cells_of(spot("corner (1,0)"))), "(0,0), (1,0)");
    assert_eq!(names(board.cells_of(spot("(0,1)-(1,1)"))), "(0,1), (1,1)");
    assert_eq!(
        names(board.ends(spot("right of (0,2)")).unwrap().into()),
        "corner (0,3), corner (1,3)"
    );
    assert_eq!(
        names(board.beside(spot("(1,0)"), SpotKind::Side).collect()),
        "top of (1,0), left of (1,0), left of (1,1), bottom of (1,0)"
    );
}

#[test]
fn sentences_name_spots_from_one() {
    let board = Board::new(2, 3);
    for (place, name) in [
        ("(1,2)", "r2c3"),
        ("(0,0)-(0,1)", "r1c1–r1c2"),
        ("(0,2)-(1,2)", "r1c3–r2c3"),
        ("top of (1,0)", "the top of r2c1"),
        ("bottom of (1,0)", "the bottom of r2c1"),
        ("left of (0,2)", "the left of r1c3"),
        ("right of (0,2)", "the right of r1c3"),
        ("corner (1,2)", "the top left corner of r2c3"),
        ("corner (0,3)", "the top right corner of r1c3"),
        ("corner (2,3)", "the bottom right corner of r2c3"),
        ("left 1", "the left of row 2"),
        ("bottom 0", "the bottom of column 1"),
    ] {
        assert_eq!(board.name(board.named(place).unwrap()), name);
    }
}

#[test]
fn pieces_and_shapes_come_in_their_known_numbers() {
    let budget = Budget::unlimited();
    let counts = (1..=6).map(|size| shapes::all_shapes(size, &budget).unwrap().len());
    assert_eq!(counts.collect_vec(), [1, 1, 2, 5, 12, 35]);
    let board = Board::new(3, 3);
    assert_eq!(board.pieces(3, &(0..9).collect_vec(), &budget).unwrap().len(), 22);
    assert_eq!(board.rectangles(4, Some(2), &budget).unwrap().len(), 4);
    assert_eq!(board.rectangles(4, None, &budget).unwrap().len(), 16);
}

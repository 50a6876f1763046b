use crate::{SUDOKU, assert_alike, assert_refused, solve};

#[test]
fn a_grid_is_the_same_however_it_is_set_out() {
    for written in [
        "1 _ _ 4\n_ 4 _ _\n_ _ 4 _\n4 _ 2 _",
        "1--4\n-4--\n--4-\n4-2-",
        "1\t\t\t4\r\n\t4\t\t\r\n\t\t4\t\r\n4\t\t2\t\r\n",
        "1\t\t\t4\n\t4\n\t\t4\n4\t\t2",
        "1,,,4\n,4,,\n,,4,\n4,,2,",
        "Monday;;;\n1;;;4\n;4;;\n;;4;\n4;;2;",
        "*-----*\n|1.|.4|\n|.4|..|\n|--+--|\n|..|4.|\n|4.|2.|\n*-----*",
        "┌───┬───┐\n│1 .│. 4│\n│. 4│. .│\n├───┼───┤\n│. .│4 .│\n│4 .│2 .│\n└───┴───┘",
        "1 . | . 4\n. 4 | . .\n---------\n. . | 4 .\n4 . | 2 .",
        "1. .4\n.4 ..\n\n.. 4.\n4. 2.",
        "|   | A | B | C | D |\n|---|---|---|---|---|\n| 1 | 1 |   |   | 4 |\n| 2 |   | 4 |   |   |\n\
         | 3 |   |   | 4 |   |\n| 4 | 4 |   | 2 |   |",
        "| 1 | . | . | 4 |\n|---|---|---|---|\n| . | 4 | . | . |\n| . | . | 4 | . |\n| 4 | . | 2 | . |",
        ",0,1,2,3\n0,1,0,0,4\n1,0,4,0,0\n2,0,0,4,0\n3,4,0,2,0\n",
        "\tA\tB\tC\tD\n1\t1\t\t\t4\n2\t\t4\t\t\n3\t\t\t4\t\n4\t4\t\t2\t\n",
        "  1 2 3 4\n1 1 . . 4\n2 . 4 . .\n3 . . 4 .\n4 4 . 2 .",
        "A,B,C,D\n1,,,4\n,4,,\n,,4,\n4,,2,",
        "c1,c2,c3,c4\n1,,,4\n,4,,\n,,4,\n4,,2,",
        "0,1,2,3\n1,,,4\n,4,,\n,,4,\n4,,2,",
        "```text\n1..4\n.4..\n..4.\n4.2.\n```\n",
        "Easy\n1..4\n.4..\n..4.\n4.2.",
        "HARD\nClues: 6\n1..4\n.4..\n..4.\n4.2.",
        "puzzle,solution\n1004040000404020,1234341221434321\n",
        "The Monday puzzle\nLevel: 3\n4x4\n\n1..4\n.4..\n..4.\n4.2.",
        "[[1,0,0,4],[0,4,0,0],[0,0,4,0],[4,0,2,0]]",
    ] {
        assert_alike(&solve("sudoku", written), &solve("sudoku", SUDOKU));
    }
}

#[test]
fn a_line_that_may_matter_is_never_taken_for_a_title() {
    for (kind, puzzle, line, says) in [
        ("sudoku", "1 ? ? ?\n. 4 . .\n. . 4 .\n4 . 2 .", 1, "`?` is not a cell"),
        ("yin-yang", "1xxx\n....\n.0..", 1, "`x` is not a cell"),
        ("sudoku", "diagonals: yes\n1..4\n.4..\n..4.\n4.2.", 1, "no setting `diagonals`"),
        ("sudoku", "6x6\n1..4\n.4..\n..4.\n4.2.", 1, "does not have this size"),
        ("numbers", "goal: 10\n1 2 3 4", 1, "no setting `goal`"),
        ("numbers", "variant: countdown\n1 2 3 4", 1, "is an option"),
        ("numbers", "Make 4\n1 1 1 1", 1, "may be the target"),
        ("numbers", "nums,target\n\"[44, 19, 35]\",98", 1, "column `target`"),
        ("numbers", "id,a,b,c,d\n1,3,3,8,8", 1, "column `id`"),
        ("star-battle", "puzzle,stars\n1122112233443344,2", 1, "column `stars`"),
        ("star-battle", "Monday (2 stars)\n1122\n1122\n3344\n3344", 1, "may set `stars`"),
        ("hitori", "1,2,3,4\n1,1,2,3\n2,3,4,1\n3,4,1,2\n4,2,3,1", 1, "number the columns"),
        ("sudoku", "1xx4\nx4xx\nxx4x\n4x2x", 1, "`x` is not a cell"),
        ("hanoi", "pegs: 4\n[[1],[],[]]", 1, "no setting `pegs`"),
        ("yin-yang", "v:\npzprv3\nyinyang\n1\n2\n. 1", 1, "variant"),
        ("logic-grid", "https://example.org/p?loop/6/6/0i90", 1, "web address"),
        ("numbers", "1,000 2 3 = 2003", 1, "one number or several"),
    ] {
        assert_refused(&solve(kind, puzzle), line, says);
    }
}

#[test]
fn other_kinds_have_their_usual_forms() {
    for (kind, written, clean) in [
        ("yin-yang", "\t\t\n\t1\t\n0\t\t", "...\n.1.\n0.."),
        (
            "yin-yang",
            "https://puzz.link/p?yinyang_edit/3/3/063",
            "https://puzz.link/p?yinyang/3/3/063",
        ),
        ("yin-yang", "https://puzz.link/p?pzprv3/yinyang/2/2/.%202%20/1%20.%20/", ".1\n0."),
        ("yin-yang", "Easy\n----\n..01\n..0.\n....\n.0.1", "..01\n..0.\n....\n.0.1"),
        ("star-battle", "Hard\nAABB\nAABB\nCCDD\nCCDD", "AABB\nAABB\nCCDD\nCCDD"),
        ("numbers", "Make 24\n1. 3 3 8 8", "3 3 8 8"),
        ("sliding", "1,2\n3,4\n0,5", "12\n34\n.5"),
        ("binairo", "1 _ _ _\n. . 0 .\n. 0 . .\n0 . . 0", "1...\n..0.\n.0..\n0..0"),
        ("binairo", "1.....0..0..0..0", "1...\n..0.\n.0..\n0..0"),
        ("sliding", "1 2 3 4 0 6 7 5 8", "123\n4.6\n758"),
        ("sokoban", "######\n#pb .#\n# B  #\n######", "######\n#@$ .#\n# *  #\n######"),
        ("paganitzu", "A\t\tK\n\t%\tE", "A K\n %E"),
    ] {
        assert_alike(&solve(kind, written), &solve(kind, clean));
    }
}

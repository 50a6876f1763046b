use crate::testing::*;
use crate::{Request, Status, Verb, run};

const HEAD: &str = "There are 2 houses, numbered 1 to 2 from left to right.
 - Each person has a unique name: `Ida`, `Joe`
 - Each parent has a child: `Ida`, `Max`
 - People have unique heights: `tall`, `very tall`
 - People have unique hair colors: `red`, `gray`
 - Each person has a favorite color: `red`, `blue`
 - The people keep unique animals: `cat`, `fly`
 - Each person has a unique type of pet: `cat`, `dog`
 - The people are of nationalities: `pole`, `finn`
 - Each person has a unique birthday month: `oct`, `dec`
 - Each person owns a unique car: `saab 900`, `mx5`

## Clues:
";

fn puzzle(clues: &str) -> Request {
    request(Verb::Solve, "logic-grid", &format!("{HEAD}{clues}"))
}

#[test]
fn each_phrase_names_its_item() {
    let clues = "1. Ida is in the first house.
2. The person whose child is named Ida is not in the first house.
3. The person who is very tall is somewhere to the left of the person who is tall.
4. The person who has red hair is Joe.
5. The person whose favorite color is red is directly left of Joe.
6. The cat  lover\u{a0}IS Ida.
7. The person who keeps flies is the person who has a cat.
8. Joe is somewhere to the right of the Polish person.
9. The person whose birthday is in December is the person who is tall.
10. The person who drives an MX-5 and Ida are next to each other.

Answer in JSON.";
    let reply = run(&puzzle(clues));
    let table = "\
house | name | child | height    | hair color | color | animal | pet | nationality | birthday month | car
1     | Ida  | Max   | very tall | gray       | red   | cat    | dog | pole        | oct            | saab 900
2     | Joe  | Ida   | tall      | red        | blue  | fly    | cat | finn        | dec            | mx5";
    assert_eq!((reply.answer.as_deref(), reply.unique), (Some(table), Some(true)), "{reply:?}");
    assert_eq!(count(&puzzle("1. There is one house between Ida and Joe.")), 0);
}

#[test]
fn a_phrase_is_never_guessed_at() {
    for (clue, column, says) in [
        ("1. Ida is the person who likes red.", 11, "fits `hair color` and `color`"),
        ("1. Ida is the person who likes green.", 11, "names no value"),
        ("1. Joe is the tall dog owner.", 11, "several"),
        ("1. Joe is the neighbour of the dog owner.", 11, "`neighbour`"),
        ("1. Joe is the person who isn't tall.", 11, "`n't`"),
        ("1. Joe is far from the dog owner.", 4, "no form"),
        ("1. Joe is in the third house.", 18, "no `third` house"),
    ] {
        assert_refused(&puzzle(clue), (14, column), says);
    }
}

#[test]
fn answers_are_read_as_the_benchmark_asks_for_them() {
    let houses = request(
        Verb::Check,
        "logic-grid",
        "There are 2 houses.\n - Each has a name: `Ida`, `Joe`\n1. Ida is in the first house.",
    );
    for (answer, status) in [
        ("House 1 | Ida\nHouse 2 | Joe", Status::Correct),
        (
            r#"{"reasoning": "So.", "solution": {"House 1": {"Name": "Ida"}, "House 2": {"Name": "Joe"}}}"#,
            Status::Correct,
        ),
        (r#"{"House 1": {"Name": "Joe"}, "House 2": {"Name": "Ida"}}"#, Status::Wrong),
        ("1 | Ida\n2 | Joe\n3 | Bob", Status::Wrong),
    ] {
        assert_judged(&houses, answer, status, "");
    }
}

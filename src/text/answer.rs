//! Finds the answer in what a person or a language model wrote around it.

use super::{Text, offset, split_digits};

/// Wrappers are unwrapped this deep, as for a label in a fence in tags.
const NESTING: usize = 6;

const LABELS: [&str; 4] = ["answer:", "answer**:", "answer is:", "solution:"];

const NO_SOLUTION: [&str; 8] = [
    "no solution",
    "no solutions",
    "no solution exists",
    "there is no solution",
    "the puzzle has no solution",
    "unsolvable",
    "the puzzle is unsolvable",
    "impossible",
];

/// The part of `text` that is meant as the answer: the last `<answer>` or code fence, or what
/// follows the last `Answer:`, or a list that is given a name; failing those, all of it.
pub(crate) fn find(mut text: Text<'_>) -> Text<'_> {
    for _ in 0..NESTING {
        match unwrap(text) {
            Some(inner) => text = text.narrow(inner),
            None => break,
        }
    }
    text
}

/// Whether [`find`] would cut an answer that holds this text.
pub(crate) fn is_wrapping(text: &str) -> bool {
    text.contains([':', '`', '<'])
        && LABELS
            .iter()
            .chain(&["```", "<answer>", "</answer>", "</think>"])
            .any(|it| text.to_ascii_lowercase().contains(it))
}

fn unwrap(text: Text<'_>) -> Option<&str> {
    let all = text.as_str();
    let lower = all.to_ascii_lowercase();
    let tags = last_tagged(all, &lower);
    if tags.is_none()
        && let Some((_, reply)) = all.rsplit_once("</think>")
        && !reply.trim().is_empty()
    {
        return Some(reply);
    }
    let end = |slice: &str| offset(all, slice) + slice.len();
    let label_ends = LABELS.iter().filter_map(|label| Some(lower.rfind(label)? + label.len()));
    let labelled = label_ends.max().and_then(|start| {
        let rest = all[start..].strip_prefix("**").unwrap_or(&all[start..]);
        let rest = rest.trim_start_matches([' ', '\t']);
        // The label in "No solution: the clues clash" belongs to the claim.
        (!rest.trim().is_empty() && !lower[..start].ends_with("no solution:")).then_some(rest)
    });
    let listed = named_list(all, &lower);
    let labelled = labelled.or(listed);
    match (tags, last_fence(all)) {
        (Some(tags), Some(fence)) if offset(all, fence) > end(tags) => Some(fence),
        (Some(tags), _) => Some(tags),
        (None, Some(fence)) => {
            let mut later = [labelled, listed].into_iter().flatten();
            later.find(|rest| offset(all, rest) > end(fence)).or(Some(fence))
        }
        (None, None) => {
            let before_closing_tag = lower.rfind("</answer>").map(|end| &all[..end]);
            before_closing_tag.or(labelled).or_else(|| inside_markup(all))
        }
    }
}

/// The inside of the last tags. `lower` is the text in lower case.
fn last_tagged<'a>(all: &'a str, lower: &str) -> Option<&'a str> {
    let mut starts = lower.rmatch_indices("<answer>").map(|(at, tag)| at + tag.len());
    // An open tag after the last closing one is prose about tags, unless no tag was ever closed. So is
    // "between <answer> and </answer>".
    let Some(end) = lower.rfind("</answer>") else {
        return starts.next().map(|start| &all[start..]);
    };
    let closed = |start: usize| Some(&all[start..start + lower[start..].find("</answer>")?]);
    starts
        .filter(|&start| start <= end)
        .take(NESTING)
        .filter_map(closed)
        .find(|it| it.trim() != "and")
}

/// The list in the last `moves = [...]`; or in `X = [...]`, if that ends the text as in Prolog.
fn named_list<'a>(all: &'a str, lower: &str) -> Option<&'a str> {
    let binding = |(at, _): (usize, &str)| {
        let list = all[at + 1..].trim_start_matches(' ');
        let before = lower[..at].trim_end_matches(' ');
        let name = before.rsplit(|it: char| !it.is_alphanumeric() && it != '_').next()?;
        (list.starts_with('[') && name.starts_with(char::is_alphabetic)).then_some((name, list))
    };
    let mut bindings = lower.rmatch_indices('=').filter_map(binding);
    if let Some((_, list)) = bindings.clone().find(|(name, _)| *name == "moves") {
        return Some(to_closing_bracket(list));
    }
    let (name, rest) = bindings.next()?;
    let list = to_closing_bracket(rest);
    let mut words_after =
        rest[list.len()..].split(|it: char| it.is_whitespace() || ";.?".contains(it));
    let is_last = words_after.all(|word| ["", "false", "true", "no", "yes"].contains(&word));
    (is_last && bindings.all(|(other, _)| other == name)).then_some(list)
}

/// The list that a text starts with; all of it, if that is never closed.
fn to_closing_bracket(text: &str) -> &str {
    let mut depth = 0;
    let closes = |symbol: char| {
        depth += i64::from(symbol == '[') - i64::from(symbol == ']');
        depth == 0
    };
    text.find(closes).map_or(text, |end| &text[..=end])
}

/// The text as far as its last tags, for when those have been asked for.
pub(crate) fn up_to_tags(text: &str) -> &str {
    let tagged = last_tagged(text, &text.to_ascii_lowercase());
    tagged.map_or(text, |inside| {
        &text[..text.len().min(offset(text, inside) + inside.len() + "</answer>".len())]
    })
}

/// The inside of an answer that is wholly bold, code or a LaTeX box.
fn inside_markup(text: &str) -> Option<&str> {
    const PAIRS: [(&str, &str); 7] = [
        ("**", "**"),
        ("`", "`"),
        ("$$", "$$"),
        ("$", "$"),
        ("\\[", "\\]"),
        ("\\boxed{", "}"),
        ("\\text{", "}"),
    ];
    PAIRS.iter().find_map(|&(open, close)| {
        let inside = text.trim().strip_prefix(open)?.strip_suffix(close)?;
        let is_whole = if close == "}" {
            inside.find('{') <= inside.find('}')
        } else {
            !inside.contains(close)
        };
        // Stars may also be the cells of a grid.
        let may_be_cells = open == "**" && inside.contains('\n');
        (is_whole && !may_be_cells && inside.contains(char::is_alphanumeric)).then_some(inside)
    })
}

/// The inside of the last code fence, without the name of its language.
fn last_fence(text: &str) -> Option<&str> {
    let inside = text.split("```").skip(1).step_by(2).filter(|it| !it.trim().is_empty()).last()?;
    let inside = inside.trim_matches('`');
    let (first_line, rest) = inside.split_at(inside.find(['\n', '\r']).unwrap_or(0));
    let is_language = ["", "text", "txt", "plaintext", "markdown", "md", "csv", "json", "python"]
        .iter()
        .any(|name| first_line.trim().eq_ignore_ascii_case(name));
    Some(if is_language { rest } else { inside })
}

/// Whether the answer's last line claims that the puzzle cannot be solved.
pub(crate) fn claims_no_solution(text: Text<'_>) -> bool {
    let last = text.lines().rfind(|line| !line.is_empty()).unwrap_or_default();
    let claim = last.split([':', ';']).next().unwrap_or_default();
    let claim = claim.rsplit('{').next().unwrap_or_default();
    let claim = claim.trim_matches(|it: char| it.is_whitespace() || "*_`\"'.!{}$".contains(it));
    let is_prologs = text.as_str().trim() == "false.";
    is_prologs || NO_SOLUTION.iter().any(|words| words.eq_ignore_ascii_case(claim))
}

/// A line of an answer, split from its list marker.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    /// The number in a marker such as `3.`, `3)` or `Row 3:`.
    pub number: Option<&'a str>,
    pub text: &'a str,
}

/// The lines of an answer, without bullets, and without numbers that count up as a list's do.
pub(crate) fn entries(text: Text<'_>) -> impl Iterator<Item = Entry<'_>> + Clone {
    let numbers = text.lines().filter_map(numbered).map(|(number, _)| number.parse::<usize>().ok());
    let first = numbers.clone().next().flatten().filter(|&first| first <= 1);
    let is_list = first.is_some_and(|first| numbers.zip(first..).all(|(it, due)| it == Some(due)));
    text.lines().map(move |line| match numbered(line) {
        Some((number, text)) if is_list => Entry { number: Some(number), text },
        _ => {
            let bulleted =
                ["- ", "* ", "• "].iter().find_map(|it| line.trim_start().strip_prefix(it));
            Entry { number: None, text: bulleted.unwrap_or(line) }
        }
    })
}

fn numbered(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start();
    let is_bold = line.starts_with("**");
    let line = line.strip_prefix("**").unwrap_or(line);
    // The number in `Disk 2: A -> C` is part of the move.
    let is_noun =
        |word: &str| word.chars().all(char::is_alphabetic) && super::after("dis", word).is_none();
    let noun = line.split_once(' ').filter(|(noun, _)| is_noun(noun));
    let (number, rest) = split_digits(noun.map_or(line, |(_, rest)| rest));
    let rest = rest.strip_prefix(['.', ')', ':'])?;
    let rest = if is_bold { rest.strip_prefix("**")? } else { rest };
    let text = rest.strip_prefix([' ', '\t'])?;
    (!number.is_empty()).then_some((number, text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Source;

    fn text(raw: &str) -> Text<'_> {
        Text::new(raw, Source::Answer).unwrap()
    }

    #[test]
    fn the_last_wrapper_counts() {
        for wrapped in [
            "X",
            "<answer>no</answer> on reflection <ANSWER>X</Answer>. Done.",
            "<answer>X</answer> is in <answer> tags, and so is my answer: trust me",
            "<answer>\nX",
            "```\nno\n```\nBetter:\n```text\r\nX\r\n```\nThat is my answer:",
            "<answer>no</answer>\n```\nX\n```",
            "```\nno\n```\n**Final answer:** X",
            "Answer:\n```\nX\n```\nThanks",
            "<answer>\n```\nAnswer: X\n```\n</answer>",
            "So it is ```X```.",
            "X</answer>",
        ] {
            assert_eq!(find(text(wrapped)).as_str().trim(), "X", "{wrapped:?}");
        }
    }

    #[test]
    fn a_named_list_counts_if_it_is_moves_or_ends_the_text() {
        let found = |raw| find(text(raw)).as_str();
        assert_eq!(found("moves = [1]\nBetter:\nMoves = [[2],\n[3]]\nThat is 2."), "[[2],\n[3]]");
        assert_eq!(found("?- solve(X).\nX = [1] ;\nX = [2] ;\nfalse."), "[2]");
        for whole in ["pegs = [1]\n12 13", "names = [a]\npets = [b]"] {
            assert_eq!(found(whole), whole);
        }
    }

    #[test]
    fn only_a_plain_last_line_claims_no_solution() {
        let claims = |raw| claims_no_solution(find(text(raw)));
        assert!(claims("I tried.\n**No solution.**\n\n"));
        assert!(claims("Answer: no solution"));
        assert!(claims("No solution: clues 1 and 2 clash"));
        assert!(!claims("no solution\n(0,0) (0,1)"));
        assert!(!claims("not impossible"));
        assert!(!claims("no solution?"));
    }

    #[test]
    fn numbers_are_markers_only_if_they_count_up() {
        let read = |raw| entries(text(raw)).map(|entry| entry.text).collect::<Vec<_>>();
        assert_eq!(read("1. a\n2) b\nStep 3: c\n- d"), ["a", "b", "c", "d"]);
        assert_eq!(read("1. a\n1. b"), ["1. a", "1. b"]);
    }
}

//! A logic grid's text as a form. Each line is kept in the author's words and in its order, so the text
//! that is written back reads as the first did.

use itertools::Itertools;

use super::layout::{Layout, is_heading, numbered};
use super::zebra;
use crate::framework::FormEditor;
use crate::protocol::{FormField, FormList, FormRow};
use crate::text::{Text, offset};

pub(super) const EDITOR: FormEditor = FormEditor { form, with_clues };

const MAX_LINES: usize = 2_000;

fn form(text: Text<'_>) -> Option<Vec<FormList>> {
    let lines = text.lines().collect_vec();
    if lines.len() > MAX_LINES {
        return None;
    }
    let zebra_lines = zebra::category_lines(text);
    let is_zebra = zebra_lines.is_some();
    let category_lines = zebra_lines.or_else(|| Some(Layout::of(text).ok()?.categories))?;
    let start_of = |line: &str| offset(text.as_str(), line.trim_start());
    let category_starts = category_lines.into_iter().map(start_of).collect_vec();

    let mut story = list("Title and story", "story", "", &[]);
    let mut categories = if is_zebra {
        let fields = [("Description", "Each person has a pet"), ("Items", "cat, dog, emu")];
        list("Categories", "category", "- {0}: {1}", &fields)
    } else {
        list("Categories", "category", "{0}: {1}", &[("Name", "pet"), ("Items", "cat, dog, emu")])
    };
    let mut clues = list("Clues", "clue", "{number}. {0}", &[("Clue", "Ann is not cat")]);
    let mut ending = list("Closing words", "ending", "", &[]);

    let first_line = text.error(&text.as_str()[..0], "").line?;
    // The lines since the last category or clue, with their numbers.
    let mut loose = vec![];
    for (line, written) in (first_line..).zip(lines) {
        let is_opening = categories.rows.is_empty() && clues.rows.is_empty();
        let (list, row) = if let Some((number, clue)) = numbered(written.trim_start()) {
            (&mut clues, FormRow { number: Some(number.into()), ..row(line, &[clue.trim()]) })
        } else if category_starts.contains(&start_of(written))
            && let Some(row) = category(line, written.trim_start(), is_zebra)
        {
            (&mut categories, row)
        } else {
            loose.push((line, written));
            continue;
        };
        let owner = if is_opening { &mut story.rows } else { &mut list.rows };
        owner.extend(verbatim(&loose));
        loose.clear();
        list.rows.push(row);
    }
    let is_bare = categories.rows.is_empty() && clues.rows.is_empty();
    let owner = if is_bare { &mut story } else { &mut ending };
    owner.rows.extend(verbatim(&loose));
    if story.rows.is_empty() {
        story.rows.push(FormRow { verbatim: true, ..row(first_line, &[""]) });
    }
    let mut form = vec![story, categories, clues];
    if !ending.rows.is_empty() {
        form.push(ending);
    }
    Some(form)
}

/// Each field is a label and an example.
fn list(title: &str, noun: &str, pattern: &str, fields: &[(&str, &str)]) -> FormList {
    let field = |&(label, example): &(&str, &str)| FormField {
        label: label.into(),
        example: example.into(),
    };
    FormList {
        title: title.into(),
        noun: noun.into(),
        pattern: pattern.into(),
        fields: fields.iter().map(field).collect(),
        rows: vec![],
    }
}

fn row(line: u32, values: &[&str]) -> FormRow {
    let values = values.iter().map(|&it| it.into()).collect();
    FormRow { line, number: None, values, verbatim: false }
}

fn category(line: u32, written: &str, is_zebra: bool) -> Option<FormRow> {
    if is_zebra {
        let (description, items) = written.trim_start_matches(['-', '*']).split_once(':')?;
        let items = items.split(',').map(|it| it.trim().trim_matches('`')).join(", ");
        return Some(row(line, &[description.trim(), &items]));
    }
    // A name in quotes may hold a colon.
    let quoted = written.strip_prefix(['"', '“']).and_then(|it| it.split_once(['"', '”']));
    let rest = quoted.map_or(written, |(_, rest)| rest);
    let colon = offset(written, rest) + rest.find(':')?;
    Some(row(line, &[written[..colon].trim(), written[colon + 1..].trim()]))
}

/// One row for some lines, without the blank ones at its ends, or a heading there that the form has too.
fn verbatim(lines: &[(u32, &str)]) -> Option<FormRow> {
    let says_something =
        |(_, it): &(u32, &str)| !it.is_empty() && !is_heading(it.trim_start_matches(['#', ' ']));
    let first = lines.iter().position(says_something)?;
    let last = lines.iter().rposition(says_something)?;
    let text = lines[first..=last].iter().map(|&(_, line)| line).join("\n");
    let (number, _) = lines[first];
    Some(FormRow { verbatim: true, ..row(number, &[&text]) })
}

/// Puts the new clues below the last one, and numbers them on from the highest.
fn with_clues(text: Text<'_>, clues: &[&str]) -> String {
    let whole = text.as_str();
    let number_of = |line| numbered(str::trim_start(line)).map(|(number, _)| number);
    let highest = text.lines().filter_map(|it| number_of(it)?.parse::<u32>().ok()).max();
    let last_clue = text.lines().rfind(|it| number_of(it).is_some());
    let end = last_clue.map_or(whole.trim_end().len(), |it| offset(whole, it) + it.len());
    let (above, below) = whole.split_at(end);

    let mut written = above.to_owned();
    if last_clue.is_none() {
        written.push('\n');
    }
    for (clue, number) in clues.iter().zip(u64::from(highest.unwrap_or(0)) + 1..) {
        written += &format!("\n{number}. {clue}");
    }
    // Without a full stop, the words below might be taken for the rest of the clue.
    if !below.trim().is_empty() && !written.ends_with(['.', '!']) {
        written.push('.');
    }
    written + below
}

#[cfg(test)]
mod tests {
    use super::super::{StoryOptions, plain, read_with};
    use super::*;
    use crate::kinds::logic_grid::clue::Claim;
    use crate::kinds::logic_grid::names::Item;
    use crate::protocol::Source;

    const PUZZLES: [&str; 6] = [
        include_str!("../../../examples/logic-grid/houses.txt"),
        include_str!("../../../examples/logic-grid/market.txt"),
        include_str!("../../../examples/logic-grid/regatta.txt"),
        "There are 2 houses.\n- Each has a favorite color: `red`, `not blue`\n\
         - People have hair colors: `red`, `2`\n1. The person with red hair is in the first house.",
        "a: x, y, \"and z\"\n\"b: c\": x, \"p, q\", 3 ft.\n1. a:x is not 3 ft.\nWho has y?",
        "seat: 1, 2\nage: 2, 1",
    ];

    #[test]
    fn an_added_fact_reads_as_that_fact() {
        let read = |text| read_with(Text::whole(text, Source::Puzzle), StoryOptions::default());
        for text in PUZZLES {
            let names = read(text).unwrap().names;
            for (unknown, value) in
                (names.size()..names.items().count()).cartesian_product(0..names.size())
            {
                let clue = plain::fact(&names, unknown, value);
                let longer = with_clues(Text::whole(text, Source::Puzzle), &[&clue]);
                let puzzle =
                    read_with(Text::whole(&longer, Source::Puzzle), StoryOptions::default());
                let puzzle = puzzle.unwrap_or_else(|why| panic!("{longer}: {why:?}"));
                let statement = &puzzle.clues.last().unwrap().statements[0];
                let meant = [names.item(unknown), Item { category: 0, index: value }];
                assert!(
                    matches!(statement.claim, Claim::Same(a, b) if [a, b] == meant),
                    "{longer}"
                );
                assert!(!statement.negated, "{longer}");
            }
        }
    }
}

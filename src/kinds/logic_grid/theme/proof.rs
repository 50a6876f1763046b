//! Reads back what a theme writes, so that no text says other than its puzzle.

use itertools::Itertools;

use super::super::clue::{Claim, Statement};
use super::super::names::{Category, Item, Names};
use super::super::{LogicGrid, data_set, plain, read};
use super::load::Flaw;
use super::write::Writer;
use super::{Theme, filled};
use crate::protocol::{Error, Result, Source};
use crate::text::Text;
use crate::wording::{capitalised, quoted};

/// A sentence, and what it is meant to say.
struct Sample {
    sentence: String,
    meant: Vec<Statement>,
    /// The words of the theme that it tries.
    words: String,
}

/// A puzzle's text in a theme's words, and that text as it is read. `pick` gives a number below its argument.
pub(in super::super) fn told(
    theme: &Theme,
    puzzle: &LogicGrid,
    pick: &mut dyn FnMut(usize) -> usize,
) -> Result<(String, LogicGrid)> {
    let mut samples = vec![];
    for clue in &puzzle.clues {
        let sentence = Writer::new(theme, &puzzle.names, pick).clue(&clue.statements);
        let sentence =
            sentence.ok_or_else(|| Error::internal("the theme has no words for a clue"))?;
        samples.push(Sample { sentence, meant: clue.statements.clone(), words: String::new() });
    }
    read_back(theme, &puzzle.names, &samples)
        .map_err(|flaw| Error::new(Source::Option, flaw.message).into())
}

/// The text of a puzzle that has the samples for clues, if each reads as it is meant.
fn read_back(
    theme: &Theme,
    names: &Names,
    samples: &[Sample],
) -> Result<(String, LogicGrid), Flaw> {
    let head = format!("{}\n\n{}\n", theme.story(names), plain::categories(names));
    let text = format!(
        "{head}{}",
        (1..).zip(samples).map(|(number, it)| format!("{number}. {}", it.sentence)).join("\n")
    );
    let flaw = |sample: &Sample, why: String| Flaw {
        words: sample.words.clone(),
        message: format!(
            "the theme would write “{}”, but {why}",
            sample.sentence.escape_debug().to_string().replace("\\'", "'")
        ),
    };
    let found = read::puzzle(Text::whole(&text, Source::Puzzle)).map_err(|stop| {
        let error = stop.into_error();
        let clue =
            error.line.and_then(|line| (line as usize).checked_sub(head.lines().count() + 1));
        match clue.and_then(|at| samples.get(at)) {
            Some(sample) => flaw(sample, error.message),
            None => Flaw {
                words: theme.story.clone(),
                message: format!(
                    "the theme's story or categories cannot be read: {}",
                    error.message
                ),
            },
        }
    })?;
    let listed = |names: &Names| names.categories.iter().map(|it| it.items.clone()).collect_vec();
    if listed(&found.names) != listed(names) || found.clues.len() != samples.len() {
        let message = "the theme's story would be taken for a category or a clue".into();
        return Err(Flaw { words: theme.story.clone(), message });
    }
    for (sample, clue) in samples.iter().zip(&found.clues) {
        if meaning(names, &clue.statements) != meaning(names, &sample.meant) {
            let why = format!(
                "that reads as {}, and not as {}",
                quoted(plain::clue(names, &clue.statements)),
                quoted(plain::clue(names, &sample.meant))
            );
            return Err(flaw(sample, why));
        }
    }
    Ok((text, found))
}

/// The same for statements that say the same in different forms.
fn meaning(names: &Names, statements: &[Statement]) -> impl PartialEq + use<> {
    let one = |statement: &Statement| {
        let (sort, mut parts) = data_set::link(names, statement, false);
        parts.sort_unstable();
        (sort, statement.by, parts)
    };
    statements.iter().map(one).sorted().collect_vec()
}

/// Tries each item and each template, each in a puzzle by itself, where no other clue can help to read it.
pub(super) fn try_all_words(theme: &Theme) -> Result<(), Flaw> {
    let size = theme.size();
    let longest = theme.topics.iter().map(|it| it.items.len()).max().unwrap_or(size);
    for start in (0..longest).step_by(size) {
        let category = |(at, topic): (usize, &super::Topic)| {
            let start = if at == 0 { 0 } else { start.min(topic.items.len() - size) };
            Category { name: topic.name.clone(), items: topic.items[start..start + size].to_vec() }
        };
        let names = Names::new(theme.topics.iter().enumerate().map(category).collect());
        read_back(theme, &names, &links(theme, &names))?;
        if start == 0 {
            for sample in orders(theme, &names) {
                read_back(theme, &names, &[sample])?;
            }
        }
    }
    Ok(())
}

/// Each item with each of its category's templates.
fn links(theme: &Theme, names: &Names) -> Vec<Sample> {
    let mut samples = vec![];
    for item in names.items() {
        let topic = &theme.topics[item.category];
        let other = Item { category: usize::from(item.category != 1), index: 0 };
        let others = &theme.topics[other.category];
        let mut add = |sentence: String, is_denied: bool, words: &String| {
            let meant = vec![Statement::same(item, other).denied_if(is_denied)];
            samples.push(Sample {
                sentence: capitalised(&sentence) + ".",
                meant,
                words: words.clone(),
            });
        };
        let who = filled(&others.called[0], names.name(other));
        let what = filled(&topic.phrase, names.name(item));
        for (verb, is_denied) in topic.verbs.iter().flat_map(|it| it.iter().zip([false, true])) {
            add(format!("{who} {verb} {what}"), is_denied, verb);
        }
        let deed = format!("{} {}", others.verbs[0][0], filled(&others.phrase, names.name(other)));
        for template in &topic.called {
            add(format!("{} {deed}", filled(template, names.name(item))), false, template);
        }
    }
    samples
}

/// Each phrase about order, with each gap that it may take.
fn orders(theme: &Theme, names: &Names) -> Vec<Sample> {
    let order = &theme.order;
    let [a, b, c] = [0, 1, 2].map(|index| Item { category: 1, index: index % names.size() });
    let mut forms = vec![
        (&order.before, Claim::Before(a, b), 0, false),
        (&order.after, Claim::Before(b, a), 0, false),
        (&order.just_before, Claim::PlacesBefore(a, b, 1), 1, false),
        (&order.just_after, Claim::PlacesBefore(b, a, 1), 1, false),
        (&order.next_to, Claim::PlacesApart(a, b, 1), 1, false),
        (&order.not_next_to, Claim::PlacesApart(a, b, 1), 1, true),
        (&order.directly_between, Claim::DirectlyBetween(a, b, c), 1, false),
        (&order.somewhere_between, Claim::SomewhereBetween(a, b, c), 0, false),
        (&order.at_end, Claim::AtEnd(a), 0, false),
        (&order.not_at_end, Claim::AtEnd(a), 0, true),
    ];
    for gap in 2..names.size().min(super::super::generate::MOST) {
        forms.push((&order.gap_before, Claim::PlacesBefore(a, b, gap), gap, false));
        forms.push((&order.gap_after, Claim::PlacesBefore(b, a, gap), gap, false));
        forms.push((&order.gap_either_way, Claim::PlacesApart(a, b, gap), gap, false));
    }
    let mut samples = vec![];
    for (phrases, claim, gap, is_denied) in forms {
        for phrase in phrases {
            let sentence = Writer::new(theme, names, &mut |_| 0).placed(
                a,
                std::slice::from_ref(phrase),
                &[b, c],
                gap,
            );
            samples.push(Sample {
                sentence: capitalised(&sentence.unwrap_or_default()) + ".",
                meant: vec![Statement::new(claim.clone(), 0).denied_if(is_denied)],
                words: phrase.clone(),
            });
        }
    }
    samples
}

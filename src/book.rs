//! Puzzles as a PDF book, with the answers at the back.

use crate::budget::Budget;
use crate::kinds::{Kind, Puzzle};
use crate::picture::document::{Block, Document};
use crate::protocol::{DrawOptions, Error, Options, Reply, Request, Result, Source, Stop, caveat};
use crate::text::Text;
use crate::verbs;
use crate::wording::{capitalised, counted};

/// A book of the replies that `generate` gave to requests like `order`, as a PDF file.
pub(crate) fn book(
    title: &str,
    kind: &Kind,
    order: &Request,
    made: &[Reply],
) -> Result<Vec<u8>, Error> {
    let budget = Budget::unlimited();
    document(title, kind, order, made, &budget)
        .and_then(|it| it.pdf(&budget))
        .map_err(Stop::into_error)
}

fn document(
    title: &str,
    kind: &Kind,
    order: &Request,
    made: &[Reply],
    budget: &Budget,
) -> Result<Document> {
    let options = Options::validate(&order.options, kind.options(order.verb), "a book")?;
    let (mut puzzles, mut answers, mut plain) = (vec![], vec![], vec![]);
    for (reply, number) in made.iter().zip(1..) {
        let puzzle = kind.read(
            Text::new(reply.puzzle.as_deref().unwrap_or_default(), Source::Puzzle)?,
            &options,
            budget,
        )?;
        let draw = |answer| {
            verbs::scene(&puzzle, answer, &[], &DrawOptions::default(), budget).map(|it| it.drawing)
        };
        let level = reply.difficulty.map(|it| format!(" ({it})")).unwrap_or_default();
        puzzles.push((format!("Puzzle {number}{level}"), draw(None)?));
        let answer = reply.answer.as_deref().unwrap_or("too long to print");
        if reply.difficulty.is_some() && !matches!(&puzzle, Puzzle::Moves(it) if !it.has_overview())
        {
            answers.push((
                format!("Answer {number}"),
                draw(Some(Text::new(answer, Source::Answer)?))?,
            ));
        } else {
            plain
                .push(Block::Paragraph(format!("Answer {number}: {}", answer.replace('\n', "; "))));
        }
    }
    let (cover, is_wordy) = (
        puzzles.first().map(|it| it.1.clone()),
        puzzles.iter().any(|it| it.1.bounds().height() > 450.0),
    );
    let mut blocks = vec![
        Block::Heading("The rules".into()),
        Block::Paragraph(kind.rules().into()),
        Block::Heading("Puzzles".into()),
    ];
    blocks.push(Block::Figures {
        figures: puzzles,
        across: 1,
        share: if is_wordy { 0.9 } else { 0.43 },
    });
    blocks.extend([
        Block::Break,
        Block::Heading("Answers".into()),
        Block::Figures { figures: answers, across: 2, share: if is_wordy { 0.43 } else { 0.27 } },
    ]);
    blocks.extend(plain);
    if let Some(caveat) = made.first().and_then(|it| caveat(&it.assumes)) {
        blocks.push(Block::Paragraph(format!("The answers are proved {caveat}.")));
    }
    Ok(Document {
        title: capitalised(title),
        subtitles: vec![counted(made.len(), "puzzle")],
        cover,
        blocks,
    })
}

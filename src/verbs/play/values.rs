//! Plays a constraint puzzle. The work is statements, a line each, and so is an action.

use hashbrown::HashSet;
use itertools::Itertools;

use crate::budget::Budget;
use crate::kinds::{ConstraintPuzzle, Field, Mark, Partner, Turn, Unknown};
use crate::protocol::{Control, Reply, Result, Source, Status};
use crate::text::{Text, after};
use crate::verbs::statements::Statements;

/// In an action, what takes back the statement that follows it.
const ERASE: &str = "erase ";

/// With its controls, in the reply too.
const BYTES_PER_PICK: usize = 1024;

/// Picking a place steps through its choices if there are no more than these.
const MOST_CYCLED: usize = 3;

pub(super) fn play(
    puzzle: &dyn ConstraintPuzzle,
    work: Text<'_>,
    action: Option<Text<'_>>,
    budget: &Budget,
) -> Result<Turn> {
    let (statements, unknowns) = (Statements::new(puzzle, budget)?, puzzle.unknowns());
    let mut marks: Vec<Mark> = vec![];
    let add = |marks: &mut Vec<Mark>, mark: Mark, text: Text<'_>| -> Result<()> {
        budget.spend(marks.len() / 16)?;
        match (unknowns[mark.unknown].given, mark.partner) {
            (Some(given), Partner::Value(value)) if (given == value) != mark.holds => Err(text
                .fault(format!("the puzzle does not allow that {}", mark.words.text))
                .into()),
            (Some(_), Partner::Value(_)) => Ok(()),
            _ => {
                marks.retain(|old| !replaces(&mark, old));
                marks.push(mark);
                Ok(())
            }
        }
    };
    statements.read(work)?.into_iter().try_for_each(|mark| add(&mut marks, mark, work))?;
    for line in action.iter().flat_map(|text| text.lines().map(|line| text.narrow(line.trim()))) {
        match after(ERASE, line.as_str()) {
            Some(rest) => {
                let erased = statements.read(line.narrow(rest))?;
                marks.retain(|mark| erased.iter().all(|it| it.claim() != mark.claim()));
            }
            None => statements
                .read(line)?
                .into_iter()
                .try_for_each(|mark| add(&mut marks, mark, line))?,
        }
    }

    let (mut scene, answer) = puzzle.filled(&marks, budget)?;
    let check = |text: &String| puzzle.check(Text::whole(text, Source::Answer), budget);
    let faults = answer.as_ref().map(check).transpose()?;
    let mut pad = Pad {
        puzzle,
        held: marks.iter().map(Mark::claim).collect(),
        controls: vec![],
        notes: vec![],
    };
    let (fields, mut cycled) = (puzzle.fields(), HashSet::new());
    let (mut lease, picks) =
        (budget.lease(), fields.iter().map(|it| it.picks.len()).sum::<usize>());
    lease.grow(picks * BYTES_PER_PICK).and(budget.poll())?;
    let filled = fields.iter().filter(|field| pad.add(field, cycled.insert(&field.place))).count();
    let Pad { controls, notes, .. } = pad;
    let reply = match faults.as_deref() {
        Some([]) => {
            Reply { work: answer.clone(), answer, ..Reply::new(Status::Won, "every rule holds") }
        }
        _ => {
            scene.pencil(&notes);
            // Ticks alone fill a logic grid, whose crosses need not be made.
            let is_full = filled == fields.len() || has_all_values(&unknowns, &marks);
            let reasons = faults.filter(|_| is_full);
            let summary =
                reasons.iter().flatten().next().map_or(String::new(), |it| it.text.clone());
            let work = Some(marks.iter().map(|mark| &mark.words.text).join("\n"));
            let actions = Some(controls.iter().map(|it| it.action.clone()).unique().collect());
            Reply { work, actions, reasons, ..Reply::new(Status::Playing, summary) }
        }
    };
    Ok(Turn { reply, scene, controls })
}

/// Whether each unknown is given, or is said to equal something.
fn has_all_values(unknowns: &[Unknown], marks: &[Mark]) -> bool {
    let mut is_set = unknowns.iter().map(|it| it.given.is_some()).collect_vec();
    for mark in marks.iter().filter(|it| it.holds) {
        is_set[mark.unknown] = true;
        if let Partner::Unknown(other) = mark.partner {
            is_set[other] = true;
        }
    }
    is_set.into_iter().all(|it| it)
}

/// A statement takes the place of one about the same pair, and a value that of another value.
fn replaces(new: &Mark, old: &Mark) -> bool {
    let is_value = |mark: &Mark| mark.holds && matches!(mark.partner, Partner::Value(_));
    new.unknown == old.unknown && (new.partner == old.partner || is_value(new) && is_value(old))
}

/// The controls of a position, and what is to be pencilled in at its places.
struct Pad<'a> {
    puzzle: &'a dyn ConstraintPuzzle,
    held: HashSet<(usize, Partner, bool)>,
    controls: Vec<Control>,
    notes: Vec<(String, Vec<String>)>,
}

impl Pad<'_> {
    /// Gives whether the field has been filled in.
    fn add(&mut self, Field { place, picks }: &Field, may_cycle: bool) -> bool {
        let say = |marks: &[Mark], verb: &str| {
            marks.iter().map(|it| format!("{verb}{}", it.words.text)).join("\n")
        };
        let on = picks
            .iter()
            .position(|pick| pick.marks.iter().all(|it| self.held.contains(&it.claim())));
        let erase = on.map(|on| say(&picks[on].marks, ERASE));
        let switch = |to: usize| match &erase {
            Some(erase) if on == Some(to) => erase.clone(),
            // Marks on different unknowns do not replace each other.
            Some(erase) if picks[to].marks.len() != picks[on.unwrap_or(to)].marks.len() => {
                format!("{erase}\n{}", say(&picks[to].marks, ""))
            }
            _ => say(&picks[to].marks, ""),
        };
        if may_cycle && picks.len() <= MOST_CYCLED {
            let next = on.map_or(0, |on| (on + 1).min(picks.len() - 1));
            self.controls.push(Control::new(switch(next), [place]));
        }
        for (at, pick) in picks.iter().enumerate() {
            let control = Control::choice(switch(at), place, &pick.label, on == Some(at));
            self.controls.push(control.key(pick.label.to_lowercase()));
        }
        self.controls.extend(
            erase.iter().map(|it| Control::choice(it, place, "erase", false).key("Backspace")),
        );
        let mut left = vec![];
        for pick in picks.iter().filter(|_| picks.len() > 2 && on.is_none()) {
            let &[Mark { unknown, partner: partner @ Partner::Value(value), .. }] = &pick.marks[..]
            else {
                continue;
            };
            let (words, is_out) = (
                self.puzzle.fact(unknown, value, false).text,
                self.held.contains(&(unknown, partner, false)),
            );
            let action = if is_out { format!("{ERASE}{words}") } else { words };
            self.controls.push(Control::choice(
                action,
                place,
                &format!("not {}", pick.label),
                is_out,
            ));
            left.push(if is_out { String::new() } else { pick.label.clone() });
        }
        if on.is_some_and(|on| picks[on].is_unseen) {
            // A dot in the corner leaves the middle to whatever the cell shows.
            self.notes.push((place.clone(), ["●", "", "", "", ""].map(String::from).into()));
        } else if left.contains(&String::new()) {
            self.notes.push((place.clone(), left));
        }
        on.is_some()
    }
}

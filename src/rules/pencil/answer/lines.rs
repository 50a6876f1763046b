//! Reads the lines of an answer, through cells or along the grid lines.

use hashbrown::HashMap;
use itertools::Itertools;

use super::{Outcome, Reader, Refusal, off_board, wrong_size};
use crate::board::{Spot, SpotKind};
use crate::grid::{Cell, Grid};
use crate::protocol::Reason;
use crate::rules::notation::drawings::Drawn;
use crate::rules::notation::pieces::Arms;
use crate::rules::notation::tokens::Notation;
use crate::rules::notation::{drawings, pieces};
use crate::rules::pencil::slot_at;
use crate::rules::syntax::{Connectivity, Face, Look, Word};
use crate::text::Text;
use crate::text::cells::Written;
use crate::wording::{counted, quoted};

const HINT: &str =
    "draw the line with `─ │ ┌ ┐ └ ┘`, or with `-`, `|` and `+`, and `.` where there is none";

/// What a grid of pieces shows at a cell or a corner.
#[derive(Clone, Copy, PartialEq)]
enum Shown {
    Arms(Arms),
    /// A `+`. Where its neighbours leave doubt, it is a turn.
    Turn,
    /// A clue, which hides any line.
    Clue,
}

/// The cells or the corners, which a line joins.
struct Points {
    first: Spot,
    height: usize,
    width: usize,
}

impl Points {
    fn spot(&self, Cell { row, col }: Cell) -> Spot {
        self.first + row * self.width + col
    }
}

impl Reader<'_> {
    /// `values` are the layers that share the line's grid.
    pub(super) fn lines(&mut self, line: &Face, values: &[&Face], text: Text<'_>) -> Outcome {
        let extra = usize::from(line.spots.has(SpotKind::Side));
        let first =
            self.board.all(if extra == 1 { SpotKind::Corner } else { SpotKind::Cell }).start;
        let points = Points {
            first,
            height: self.board.height() + extra,
            width: self.board.width() + extra,
        };
        let size = (points.height, points.width);
        let rows = drawings::rows(text);
        let filled = rows.iter().copied().filter(|row| !row.is_empty()).collect_vec();
        let tokens = filled.iter().map(|row| drawings::tokens(row, points.width)).collect_vec();
        let lists = drawings::lists(text);
        let is_whole =
            tokens.len() == points.height && tokens.iter().all(|row| row.len() == points.width);
        let has_pieces = text.as_str().contains(|it| "|│║".contains(it));
        if !lists.is_empty() && !has_pieces {
            self.listed(line, values, &points, &lists)
        } else if is_whole {
            self.pieces(line, values, &points, text, &Grid::new(points.width, tokens.concat()))
        } else if let Some(drawn) = drawings::spread_out(&rows, size) {
            self.drawn(line, values, &points, &drawn)
        } else if let Some(tokens) = drawings::by_columns(&rows, size) {
            self.pieces(line, values, &points, text, &tokens)
        } else if let Ok(width) = tokens.iter().map(Vec::len).all_equal_value() {
            Err(wrong_size((tokens.len(), width), size))
        } else if let Some((row, tokens)) =
            filled.iter().zip(&tokens).find(|it| it.1.len() != points.width)
        {
            let message = format!(
                "this row has {}, but needs {}",
                counted(tokens.len(), "piece"),
                points.width
            );
            Err(text.error(row.trim(), message).hint(HINT).into())
        } else {
            Err(text.fault("the answer draws no line").hint(HINT).into())
        }
    }

    /// Gives every link its count of lines, which is 0 for those that are not there.
    fn set_links(&mut self, line: &Face, counts: &HashMap<Spot, i64>) -> Outcome {
        let mut links = line.spots.kinds().flat_map(|kind| self.board.all(kind));
        links.try_for_each(|link| match counts.get(&link).copied().filter(|&count| count > 0) {
            Some(2..) if line.look == Look::Line => Err(self.wrong(link, "has more than one line")),
            count => self.set(line, link, count),
        })
    }

    fn drawn(
        &mut self,
        line: &Face,
        values: &[&Face],
        points: &Points,
        drawn: &Grid<Drawn>,
    ) -> Outcome {
        let mut counts = HashMap::new();
        for (point, Drawn { token, down, right }) in (points.first..).zip(drawn.values()) {
            let [_, below, _, beside] = pieces::links(self.board, point);
            for (link, &count) in [(below, down), (beside, right)] {
                match link {
                    Some(link) => _ = counts.insert(link, count),
                    None if count > 0 => {
                        return Err(self.wrong(point, "has a line that leaves the board"));
                    }
                    None => {}
                }
            }
            for face in values {
                self.set(
                    face,
                    point,
                    face.value(token).filter(|_| slot_at(self.instance, face, point).is_some()),
                )?;
            }
        }
        self.set_links(line, &counts)
    }

    /// Each list is a line through its cells. A loop is one list, however it is laid out, and is closed.
    fn listed(
        &mut self,
        line: &Face,
        values: &[&Face],
        points: &Points,
        lists: &[Vec<(Written<'_>, bool)>],
    ) -> Outcome {
        let is_loop = self.instance.program.uses(Word::Connectivity(Connectivity::Loop));
        let are_pairs = lists.iter().all(|list| list.len() == 2) && lists.len() > 2;
        let is_one = is_loop && !are_pairs || lists.iter().all(|list| list.len() == 1);
        let mut lists = if is_one { vec![lists.concat()] } else { lists.to_vec() };
        if is_one && is_loop && self.is_filled {
            let start = lists[0][0];
            lists[0].push(start);
        }
        let mut counts = HashMap::new();
        for ((from, _), (to, is_double)) in
            lists.iter().flat_map(|list| list.iter().tuple_windows())
        {
            let on_board = |it: &Written<'_>| {
                it.cell
                    .filter(|cell| cell.row < points.height && cell.col < points.width)
                    .ok_or_else(|| off_board(it))
            };
            let a = on_board(from)?;
            let b = on_board(to)?;
            if a.row != b.row && a.col != b.col {
                let text = format!(
                    "{} and {} are in no row or column together, so the line cannot go from one to the other",
                    from.text, to.text
                );
                return Err(Refusal::Wrong(
                    Reason::new(text).at([a, b].map(|it| self.board.place(points.spot(it)))),
                ));
            }
            let (stride, way) = if a.row == b.row { (1, 3) } else { (points.width, 1) };
            let a = points.spot(a);
            let b = points.spot(b);
            self.budget.spend(a.abs_diff(b) / stride)?;
            for link in (a.min(b)..a.max(b))
                .step_by(stride)
                .filter_map(|point| pieces::links(self.board, point)[way])
            {
                *counts.entry(link).or_default() += 1 + i64::from(*is_double);
            }
        }
        // A list says nothing of the marks beside the line, so those are whatever the rules make them.
        let marks = values.iter().flat_map(|face| {
            self.board.all(SpotKind::Cell).filter_map(|cell| slot_at(self.instance, face, cell))
        });
        self.reading.unseen.extend(marks.collect_vec());
        self.set_links(line, &counts)
    }

    fn pieces(
        &mut self,
        line: &Face,
        values: &[&Face],
        points: &Points,
        text: Text<'_>,
        tokens: &Grid<&str>,
    ) -> Outcome {
        let program = &self.instance.program;
        let notations =
            [Notation::of_answer(program, values), Notation::new(program, SpotKind::Cell)];
        let mut shown = vec![];
        for (point, &token) in (points.first..).zip(tokens.values()) {
            let clue = self.instance.tokens.get(point).filter(|it| !it.is_empty());
            let piece = token
                .parse()
                .ok()
                .and_then(pieces::arms)
                .map(Shown::Arms)
                .or((token == "+").then_some(Shown::Turn));
            if piece.is_none() && notations.iter().all(|it| it.meaning(token).is_none()) {
                return Err(text
                    .error(token, format!("{} is no piece of a line", quoted(token)))
                    .hint(HINT)
                    .into());
            } else if points.first == 0 {
                self.cell(&notations, text, point, if piece.is_some() { "" } else { token })?;
            }
            let is_hidden = clue.is_some()
                && (line.look == Look::Bridge || self.is_own_clue(&notations[1], point, token));
            shown.push(piece.unwrap_or(if is_hidden { Shown::Clue } else { Shown::Arms([0; 4]) }));
        }
        let mut counts = self.counts_shown(points, &shown)?;
        let turns = (points.first..)
            .zip(&shown)
            .filter(|it| *it.1 == Shown::Turn)
            .map(|it| it.0)
            .collect_vec();
        let pairs = |&turn: &Spot| {
            let [up, down, left, right] = pieces::links(self.board, turn);
            [[up, down], [left, right]]
        };
        let pairs = turns.iter().flat_map(pairs).collect_vec();
        // A turn has just one arm of each pair. That settles a run of turns from either end.
        for pair in pairs.iter().chain(pairs.iter().rev()) {
            match pair.map(|link| link.map_or(Some(0), |it| counts.get(&it).copied())) {
                [Some(count), None] => {
                    counts.extend(pair[1].map(|link| (link, i64::from(count == 0))))
                }
                [None, Some(count)] => {
                    counts.extend(pair[0].map(|link| (link, i64::from(count == 0))))
                }
                _ => {}
            }
        }
        self.set_links(line, &counts)?;
        let unseen = |link: Option<Spot>| {
            slot_at(self.instance, line, link.filter(|it| !counts.contains_key(it))?)
        };
        for slot in line
            .spots
            .kinds()
            .flat_map(|kind| self.board.all(kind))
            .filter_map(|link| unseen(Some(link)))
        {
            self.reading.slots[slot as usize] = None;
            self.reading.unseen.push(slot);
        }
        self.reading
            .opposed
            .extend(pairs.iter().filter_map(|&[a, b]| Some([unseen(a)?, unseen(b)?])));
        Ok(())
    }

    /// The count of lines on each link that has a piece or a blank at an end.
    fn counts_shown(
        &self,
        points: &Points,
        shown: &[Shown],
    ) -> Result<HashMap<Spot, i64>, Refusal> {
        let mut counts = HashMap::new();
        for (point, shown) in (points.first..).zip(shown) {
            let Shown::Arms(arms) = *shown else { continue };
            for (link, count) in pieces::links(self.board, point).into_iter().zip(arms) {
                let Some(link) = link else {
                    if count > 0 {
                        return Err(self.wrong(point, "has a line that leaves the board"));
                    }
                    continue;
                };
                let earlier = counts.entry(link).or_insert(count);
                if *earlier != count && self.is_filled {
                    let ends = self.board.ends(link).expect("it is a link");
                    let [a, b] = ends.map(|end| self.board.name(end));
                    let reason = Reason::new(format!("the pieces at {a} and {b} do not meet"));
                    return Err(Refusal::Wrong(reason.at(ends.map(|end| self.board.place(end)))));
                }
                *earlier = count.max(*earlier);
            }
        }
        Ok(counts)
    }
}

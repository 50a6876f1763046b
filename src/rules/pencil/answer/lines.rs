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

impl Shown {
    /// What a token shows that is a piece of a line.
    fn piece(token: &str) -> Option<Self> {
        let arms = token.parse().ok().and_then(pieces::arms);
        match arms {
            Some(arms) => Some(Self::Arms(arms)),
            None => (token == "+").then_some(Self::Turn),
        }
    }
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
        let (height, width) = self.board.size();
        let points = if line.spots.has(SpotKind::Side) {
            Points {
                first: self.board.all(SpotKind::Corner).start,
                height: height + 1,
                width: width + 1,
            }
        } else {
            Points { first: self.board.all(SpotKind::Cell).start, height, width }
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
            filled.iter().zip(&tokens).find(|(_, tokens)| tokens.len() != points.width)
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
        for link in line.spots.kinds().flat_map(|kind| self.board.all(kind)) {
            let count = counts.get(&link).copied().unwrap_or(0);
            if count > 1 && line.look == Look::Line {
                return Err(self.wrong(link, "has more than one line"));
            }
            self.set(line, link, (count > 0).then_some(count))?;
        }
        Ok(())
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
                if self.instance.slot_at(face.item, point).is_some() {
                    self.set(face, point, face.value(token))?;
                }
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
            for link in self.links_between(points, from, to)? {
                *counts.entry(link).or_default() += if *is_double { 2 } else { 1 };
            }
        }
        // A list says nothing of the marks beside the line, so those are whatever the rules make them.
        let marks = values.iter().flat_map(|face| {
            self.board.all(SpotKind::Cell).filter_map(|cell| self.instance.slot_at(face.item, cell))
        });
        self.reading.unseen.extend(marks.collect_vec());
        self.set_links(line, &counts)
    }

    /// The links of a straight line from one point to another.
    fn links_between(
        &self,
        points: &Points,
        from: &Written<'_>,
        to: &Written<'_>,
    ) -> Result<Vec<Spot>, Refusal> {
        let on_board = |written: &Written<'_>| match written.cell {
            Some(cell) if cell.row < points.height && cell.col < points.width => Ok(cell),
            _ => Err(off_board(written)),
        };
        let a = on_board(from)?;
        let b = on_board(to)?;
        let is_level = a.row == b.row;
        let ends = [points.spot(a), points.spot(b)];
        if !is_level && a.col != b.col {
            let text = format!(
                "{} and {} are in no row or column together, so the line cannot go from one to the other",
                from.text, to.text
            );
            return Err(Refusal::Wrong(
                Reason::new(text).at(ends.map(|end| self.board.place(end))),
            ));
        }
        let [a, b] = ends;
        let stride = if is_level { 1 } else { points.width };
        self.budget.spend(a.abs_diff(b) / stride)?;
        let onward = |point| {
            let [_, down, _, right] = pieces::links(self.board, point);
            if is_level { right } else { down }
        };
        Ok((a.min(b)..a.max(b)).step_by(stride).filter_map(onward).collect())
    }

    fn pieces(
        &mut self,
        line: &Face,
        values: &[&Face],
        points: &Points,
        text: Text<'_>,
        tokens: &Grid<&str>,
    ) -> Outcome {
        let shown = self.read_tokens(line, values, points, text, tokens)?;
        let mut counts = self.counts_shown(points, &shown)?;
        let mut opposite_arms = vec![];
        for (point, &shown) in (points.first..).zip(&shown) {
            if shown == Shown::Turn {
                let [up, down, left, right] = pieces::links(self.board, point);
                opposite_arms.extend([[up, down], [left, right]]);
            }
        }
        settle_turns(&opposite_arms, &mut counts);
        self.set_links(line, &counts)?;
        let unseen = |link: Spot| {
            if counts.contains_key(&link) { None } else { self.instance.slot_at(line.item, link) }
        };
        for slot in line.spots.kinds().flat_map(|kind| self.board.all(kind)).filter_map(unseen) {
            self.reading.slots[slot as usize] = None;
            self.reading.unseen.push(slot);
        }
        let opposed = opposite_arms.iter().filter_map(|&[a, b]| Some([unseen(a?)?, unseen(b?)?]));
        self.reading.opposed.extend(opposed);
        Ok(())
    }

    /// What each point shows of the line. The values that stand beside it are noted too.
    fn read_tokens(
        &mut self,
        line: &Face,
        values: &[&Face],
        points: &Points,
        text: Text<'_>,
        tokens: &Grid<&str>,
    ) -> Result<Vec<Shown>, Refusal> {
        let program = &self.instance.program;
        let notations =
            [Notation::of_answer(program, values), Notation::new(program, SpotKind::Cell)];
        let [_, clues] = &notations;
        let mut shown = vec![];
        for (point, &token) in (points.first..).zip(tokens.values()) {
            let piece = Shown::piece(token);
            if piece.is_none() && notations.iter().all(|it| it.meaning(token).is_none()) {
                let message = format!("{} is no piece of a line", quoted(token));
                return Err(text.error(token, message).hint(HINT).into());
            }
            if self.board.kind(point) == SpotKind::Cell {
                self.cell(&notations, text, point, if piece.is_some() { "" } else { token })?;
            }
            let has_clue = self.instance.tokens.get(point).is_some_and(|clue| !clue.is_empty());
            let is_hidden =
                has_clue && (line.look == Look::Bridge || self.is_own_clue(clues, point, token));
            shown.push(piece.unwrap_or(if is_hidden { Shown::Clue } else { Shown::Arms([0; 4]) }));
        }
        Ok(shown)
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

/// A turn has just one arm of each opposite pair. That settles a run of turns from either end.
fn settle_turns(opposite_arms: &[[Option<Spot>; 2]], counts: &mut HashMap<Spot, i64>) {
    for &[a, b] in opposite_arms.iter().chain(opposite_arms.iter().rev()) {
        for (known, open) in [(a, b), (b, a)] {
            // No line leaves the board.
            let count = known.map_or(Some(0), |link| counts.get(&link).copied());
            if let Some(count) = count
                && let Some(open) = open
            {
                counts.entry(open).or_insert(i64::from(count == 0));
            }
        }
    }
}

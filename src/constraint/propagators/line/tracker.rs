//! Keeps the two ends of each stretch of line, and so sees at once which piece would close it.

use std::sync::Arc;

use super::{Course, Line};
use crate::constraint::Fact;
use crate::constraint::propagators::{Change, Found, Known, Tracker, Why};

#[derive(Clone, Copy)]
struct Point {
    /// The pieces of its stretch that meet here are the first `degree` of these.
    pieces: [usize; 2],
    degree: usize,
    /// Unless two pieces meet here: the other end of its stretch, and the number of pieces between.
    far_end: usize,
    length: usize,
}

/// A piece that is drawn.
struct Drawn {
    piece: usize,
    /// Whether it is in a stretch. One that would make a branch is not.
    is_joined: bool,
}

pub(super) struct Stretches {
    line: Arc<Line>,
    points: Vec<Point>,
    drawn: Vec<Drawn>,
}

impl Stretches {
    pub fn new(line: Arc<Line>) -> Self {
        let alone = |point| Point { pieces: [0; 2], degree: 0, far_end: point, length: 0 };
        Self { points: (0..line.meeting.len()).map(alone).collect(), drawn: vec![], line }
    }

    /// The pieces of the stretch that ends at a point, or of the loop through it.
    fn stretch_from(&self, start: usize) -> Vec<usize> {
        let mut stretch = vec![self.points[start].pieces[0]];
        let mut point = start;
        loop {
            let last = stretch[stretch.len() - 1];
            point = self.line.ends[last][0] + self.line.ends[last][1] - point;
            let Point { pieces: [a, b], degree, .. } = self.points[point];
            if degree < 2 || point == start {
                return stretch;
            }
            stretch.push(a + b - last);
        }
    }

    /// What keeps the stretch from a point from being all of the line: itself and, for a loop, a piece
    /// that is left out.
    fn grounds(&self, point: usize) -> Vec<Fact> {
        let mut pieces = self.stretch_from(point);
        if self.line.course == Course::Loop {
            pieces.sort_unstable();
            let mut drawn = self.drawn.iter().map(|it| it.piece);
            pieces.extend(drawn.find(|piece| pieces.binary_search(piece).is_err()));
        }
        pieces.into_iter().map(|piece| self.line.is_drawn(piece)).collect()
    }

    fn draw(&mut self, piece: usize, known: &Known, found: &mut Found<'_>) {
        let ends = self.line.ends[piece];
        let [a, b] = ends.map(|end| self.points[end]);
        let is_joined = a.degree < 2 && b.degree < 2;
        self.drawn.push(Drawn { piece, is_joined });
        if !is_joined {
            return;
        }
        for end in ends {
            let point = &mut self.points[end];
            point.pieces[point.degree] = piece;
            point.degree += 1;
        }
        let is_closed = a.far_end == ends[1];
        let length = a.length + 1 + if is_closed { 0 } else { b.length };
        let may_close = self.line.course == Course::Loop && length == self.drawn.len();
        if is_closed && may_close {
            let others = self.line.drawn.0.members.iter().filter(|&&it| known.is_open(it));
            return found.add_each(others.map(|&it| !it), Why::Closed, || self.grounds(ends[0]));
        }
        if is_closed {
            return found.clash(Why::WouldClose, || self.grounds(ends[0]));
        }
        let head = a.far_end;
        let tail = b.far_end;
        self.points[head] = Point { far_end: tail, length, ..self.points[head] };
        self.points[tail] = Point { far_end: head, length, ..self.points[tail] };
        let line = &self.line;
        let closes = |&&other: &&usize| other != piece && line.ends[other].contains(&tail);
        if !may_close && let Some(&closing) = line.meeting[head].iter().find(closes) {
            found.add(!line.is_drawn(closing), Why::WouldClose, || self.grounds(head));
        }
    }
}

impl Tracker for Stretches {
    fn notice(&mut self, change: Change, known: &Known, found: &mut Found<'_>) -> bool {
        if change.truth == Some(true) {
            self.draw(change.place, known, found);
        }
        false
    }

    /// A point where two pieces meet still has the far end and the length that it had with one.
    fn retract(&mut self, change: Change) {
        let last = self.drawn.pop_if(|_| change.truth == Some(true));
        let Some(Drawn { piece, is_joined: true }) = last else { return };
        for end in self.line.ends[piece] {
            self.points[end].degree -= 1;
            let Point { degree, far_end, length, .. } = self.points[end];
            let (far_end, length) = if degree == 0 { (end, 0) } else { (far_end, length) };
            self.points[far_end] = Point { far_end: end, length, ..self.points[far_end] };
        }
    }
}

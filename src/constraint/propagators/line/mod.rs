//! The pieces of line that are drawn form one loop, or one path.

mod tracker;

use std::sync::Arc;

use itertools::Itertools;

use super::{Connected, Form, Found, Known, Propagator, Reach, Tracker, Why};
use crate::constraint::{Fact, Formula, Graph, Model, Region, Solution};
use crate::protocol::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Course {
    Loop,
    Path,
}

#[derive(Debug)]
pub(crate) struct Line {
    course: Course,
    /// The points that each piece joins.
    ends: Vec<[usize; 2]>,
    /// By point, the pieces that meet there.
    meeting: Vec<Vec<usize>>,
    /// The pieces that are drawn, each a neighbour of those that it meets.
    drawn: Connected,
}

impl Line {
    /// Each piece joins two different points, and is drawn if its fact holds.
    pub fn new(course: Course, ends: Vec<[usize; 2]>, drawn: Vec<Fact>) -> Self {
        let drawn = Connected(Region { graph: Graph::of_pieces(&ends), members: drawn });
        Self { course, meeting: Graph::meetings(&ends), ends, drawn }
    }

    fn is_drawn(&self, piece: usize) -> Fact {
        self.drawn.0.members[piece]
    }

    fn facts_at(&self, point: usize) -> impl Iterator<Item = Fact> + Clone {
        self.meeting[point].iter().map(|&piece| self.is_drawn(piece))
    }

    /// What it demands at each point, and that there is a line at all. Clauses state this well, so a
    /// model should have it beside the propagator. With `as_counts`, each point has at most two pieces as one
    /// count, which is how a person sees it; the SAT solver does better with a clause for each three.
    pub fn local_rules(&self, as_counts: bool) -> Formula {
        let mut rules = vec![Formula::any(self.facts())];
        for point in 0..self.meeting.len() {
            let facts = self.facts_at(point);
            if as_counts {
                rules.push(Formula::at_most(2, facts.clone()));
            } else {
                let threes = facts.clone().tuple_combinations();
                rules.extend(threes.map(|(a, b, c)| Formula::any([!a, !b, !c])));
            }
            if self.course != Course::Loop {
                continue;
            }
            for own in 0..self.meeting[point].len() {
                let or_not_own = |(at, fact): (usize, Fact)| if at == own { !fact } else { fact };
                rules.push(Formula::any(facts.clone().enumerate().map(or_not_own)));
            }
        }
        Formula::all(rules)
    }

    fn has_an_end(&self) -> Formula {
        Formula::any((0..self.meeting.len()).map(|point| Formula::exactly(1, self.facts_at(point))))
    }

    /// That the pieces form something else.
    pub fn denial(&self, model: &mut Model<'_>) -> Formula {
        let is_closed = (self.course == Course::Path).then(|| !self.has_an_end());
        Formula::any(
            [!self.local_rules(false), self.drawn.denial(model)].into_iter().chain(is_closed),
        )
    }

    fn infer_at(&self, point: usize, known: &Known, found: &mut Found<'_>) {
        let pieces = || self.meeting[point].iter().map(|&piece| (piece, self.is_drawn(piece)));
        let mut drawn = pieces().filter(|&(_, fact)| known.is(fact));
        let mut open = self.facts_at(point).filter(|&fact| known.is_open(fact));
        let walls = || self.facts_at(point).map(|fact| !fact).filter(|&it| known.is(it));
        let first = drawn.next();
        if let Some((a, a_is_drawn)) = first
            && let Some((b, b_is_drawn)) = drawn.next()
        {
            let others = pieces().filter(|&(piece, _)| piece != a && piece != b);
            found.add_each(others.map(|(_, fact)| !fact), Why::NoBranch, || {
                vec![a_is_drawn, b_is_drawn]
            });
            return;
        }
        if self.course == Course::Path {
            return;
        }
        match (first, open.next(), open.next()) {
            (Some((_, only)), Some(way_on), None) => {
                found.add(way_on, Why::NoEnd, || walls().chain([only]).collect());
            }
            (Some((_, only)), None, _) | (None, Some(only), None) => {
                found.add(!only, Why::NoEnd, || walls().collect());
            }
            _ => {}
        }
    }

    /// Follows the drawn line from a point, away from a piece. Adds the pieces that it meets to
    /// `stretch`, and gives the point where it stops.
    fn follow(&self, first: usize, from: usize, known: &Known, stretch: &mut Vec<usize>) -> usize {
        let mut last = first;
        let mut point = from;
        let goes_on = |point: usize, last: usize| {
            self.meeting[point]
                .iter()
                .copied()
                .find(|&it| it != last && known.is(self.is_drawn(it)))
        };
        while let Some(next) = goes_on(point, last).filter(|&next| next != first) {
            stretch.push(next);
            point = self.ends[next][0] + self.ends[next][1] - point;
            last = next;
        }
        point
    }

    /// Keeps each stretch of line from closing, unless it is all of a loop. No line may branch.
    fn infer_closing(&self, known: &Known, found: &mut Found<'_>) {
        let drawn: Vec<usize> =
            (0..self.ends.len()).filter(|&it| known.is(self.is_drawn(it))).collect();
        let mut stretch_of = vec![None; self.ends.len()];
        let mut stretch = vec![];
        for &first in &drawn {
            if stretch_of[first].is_some() {
                continue;
            }
            stretch.clear();
            stretch.push(first);
            let [back, front] = self.ends[first];
            let head = self.follow(first, front, known, &mut stretch);
            let is_closed = head == back;
            let tail = if is_closed { back } else { self.follow(first, back, known, &mut stretch) };
            for &piece in &stretch {
                stretch_of[piece] = Some(first);
            }
            let is_outside = |&piece: &usize| stretch_of[piece] != Some(first);
            let grounds = || stretch.iter().map(|&piece| self.is_drawn(piece)).collect_vec();
            if is_closed && self.course == Course::Path {
                return found.clash(Why::WouldClose, grounds);
            }
            if is_closed {
                let others = (0..self.ends.len()).filter(is_outside);
                return found.add_each(others.map(|it| !self.is_drawn(it)), Why::Closed, grounds);
            }
            if self.course == Course::Loop && stretch.len() == drawn.len() {
                return;
            }
            let closing = self.meeting[head].iter().copied().filter(is_outside);
            let closing = closing.filter(|&piece| self.ends[piece].contains(&tail));
            found.add_each(closing.map(|it| !self.is_drawn(it)), Why::WouldClose, || {
                let left_out = if self.course == Course::Loop {
                    drawn.iter().copied().find(is_outside)
                } else {
                    None
                };
                grounds().into_iter().chain(left_out.map(|it| self.is_drawn(it))).collect()
            });
        }
    }
}

impl Propagator for Line {
    fn facts(&self) -> Vec<Fact> {
        self.drawn.facts()
    }

    fn infer(&self, known: &Known, reach: Reach, found: &mut Found<'_>) {
        let all = &self.drawn.0.members;
        if all.iter().all(|&fact| known.is(!fact)) {
            return found.clash(Why::LastLine, || all.iter().map(|&fact| !fact).collect());
        }
        for point in 0..self.meeting.len() {
            self.infer_at(point, known, found);
        }
        if found.is_empty() {
            self.infer_closing(known, found);
        }
        if found.is_empty() && reach == Reach::Far {
            self.drawn.infer(known, reach, found);
        }
    }

    fn form(&self) -> Form {
        Form::Line
    }

    fn tracker(self: Arc<Self>) -> Option<Box<dyn Tracker>> {
        Some(Box::new(tracker::Stretches::new(self)))
    }

    fn holds(&self, solution: &Solution) -> bool {
        let degree = |point| self.facts_at(point).filter(|&fact| solution.has(fact)).count();
        let degrees: Vec<usize> = (0..self.meeting.len()).map(degree).collect();
        self.drawn.0.groups(solution).len() == 1
            && degrees.iter().all(|&degree| degree <= 2)
            && degrees.contains(&1) == (self.course == Course::Path)
    }

    fn clauses(&self, model: &mut Model<'_>) -> Result<Formula> {
        let is_open = (self.course == Course::Path).then(|| self.has_an_end());
        Ok(Formula::all(
            [self.local_rules(false), self.drawn.clauses(model)?].into_iter().chain(is_open),
        ))
    }
}

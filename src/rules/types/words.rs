//! The types of the built-in names.

use std::rc::Rc;

use super::{Checker, Type, Typed};
use crate::board::{SpotKind, SpotKinds};
use crate::rules::syntax::{DIRECTIONS, Expr, Form, Geometry, Span, Word};
use crate::wording::counted;

impl Checker<'_> {
    /// `arguments` is `None` for a bare name.
    pub fn word(&mut self, word: Word, name: Span, arguments: Option<&[Expr]>) -> Typed {
        use Type::{Number, Truth};
        if word.needs_grid() && !self.program.has_board() {
            let hint = "add `grid x` or a look for a variable `x[Cell]`, declare a `clue`, or give a size above this, as in `board 8 by 8`";
            return self.fail(name, format!("{} needs a grid", self.quote(name)), hint);
        }
        let given = arguments.unwrap_or_default();
        let cells = || Type::spot(SpotKind::Cell).list();
        let (wanted, result) = match word {
            Word::All | Word::Any => return self.aggregate(name, arguments, Truth).map(|_| Truth),
            Word::Sum | Word::Product | Word::Min | Word::Max => {
                return self.aggregate(name, arguments, Number).map(|_| Number);
            }
            Word::Streak => return self.aggregate(name, arguments, Truth).map(|_| Number),
            Word::Count => return self.aggregate(name, arguments, Type::Any).map(|_| Number),
            Word::Distinct => return self.aggregate(name, arguments, Type::Any).map(|_| Truth),
            Word::First | Word::Last | Word::Before => return self.of_list(word, name, given),
            Word::Runs | Word::RunsAround => return self.runs(word, name, given),
            Word::Until | Word::Group | Word::Inside => return self.of_layer(word, name, given),
            Word::Joins => return self.joins(name, given),
            Word::Connectivity(connectivity) => {
                return self.connectivity(connectivity, name, given);
            }
            Word::Division => {
                let hint = "write `find region: Division`";
                return self.fail(
                    name,
                    "`Division` is only the type of a `find` that has no index",
                    hint,
                );
            }
            Word::Bool => (vec![], Truth.list()),
            Word::Spots(kind) => (vec![], Type::spot(kind).list()),
            Word::Margin => (vec![], Type::Spot(SpotKinds::of(SpotKind::MARGINS)).list()),
            Word::Label => (vec![], Type::Label.list()),
            Word::Dir => (vec![], direction().list()),
            Word::Width | Word::Height => (vec![], Number),
            Word::Rows | Word::Columns => (vec![], cells().list()),
            Word::Boxes | Word::Windows => (vec![Number, Number], cells().list()),
            Word::Abs | Word::Sqrt => (vec![Number], Number),
            Word::Shapes => (vec![Number], Number.list()),
            Word::Shape => (vec![cells()], Number),
            Word::Parts => (vec![cells()], cells().list()),
            Word::Pieces => (vec![Number, cells()], cells().list()),
            Word::Geometry(word) => signature(word),
        };
        if given.len() != wanted.len() || arguments.is_some() && wanted.is_empty() {
            let hint = match wanted.len() {
                0 => "write it without brackets".into(),
                _ => format!("it takes {}", crate::wording::listed(&wanted, "and")),
            };
            return self.miscounted(name, wanted.len(), &hint);
        }
        let may_vary = matches!(word, Word::Abs | Word::Sqrt | Word::Geometry(_));
        let mut varies = false;
        for (argument, wanted) in given.iter().zip(&wanted) {
            let found = if may_vary {
                self.expr(argument)
            } else {
                Typed { of: self.fixed(argument, wanted), varies: false }
            };
            self.must_be_within(argument.span, &found.of, wanted, name);
            varies |= found.varies;
        }
        Typed { of: result, varies }
    }

    pub fn miscounted(&mut self, name: Span, wanted: usize, hint: &str) -> Typed {
        self.fail(name, format!("{} takes {}", self.quote(name), counted(wanted, "argument")), hint)
    }

    /// As `must_fit`, where each kind of spot that a value may be must do.
    pub fn must_be_within(&mut self, span: Span, found: &Type, wanted: &Type, name: Span) {
        if found.is_like(wanted) && !found.item().spots().is_within(wanted.item().spots()) {
            let message = format!(
                "{} is {found}, but {} takes {wanted} here",
                self.quote(span),
                self.quote(name)
            );
            self.fail(span, message, "");
        } else {
            self.must_fit(span, found, wanted, name);
        }
    }

    /// `first(list)`, `last(list)` and `before(list, item)`.
    fn of_list(&mut self, word: Word, name: Span, arguments: &[Expr]) -> Typed {
        match (word, arguments) {
            (Word::Before, [list, item]) => {
                let found = self.want(list, &Type::Any.list());
                self.fixed(item, &found.of.item());
                found
            }
            (Word::Before, _) => self.miscounted(name, 2, "it takes a list and one of its items"),
            (_, [list]) => self.want(list, &Type::Any.list()).map(|list| list.item()),
            _ => self.miscounted(name, 1, "it takes a list"),
        }
    }

    /// An aggregate takes one list, or its items.
    fn aggregate(&mut self, name: Span, arguments: Option<&[Expr]>, item: Type) -> Typed {
        match arguments.unwrap_or_default() {
            [] => {
                let hint =
                    format!("write `{0}(… for x in S)` or `{0}([a, b])`", self.program.text(name));
                self.fail(name, format!("{} needs a list", self.quote(name)), &hint)
            }
            [Expr { form: Form::Each(body, clauses), .. }] => {
                self.within(clauses, |this| this.want(body, &item))
            }
            [list] => self.want(list, &item.list()),
            items @ [first, ..] => {
                let found = self.alike(items, Type::clone);
                self.must_be(first.span, found, &item)
            }
        }
    }
}

fn direction() -> Type {
    Type::Symbol(Rc::new((0..DIRECTIONS.len()).collect()))
}

/// What a word takes, and what it gives.
fn signature(word: Geometry) -> (Vec<Type>, Type) {
    use SpotKind::{Cell, Corner, Edge, Region, Side};
    use Type::Number;
    let one = Type::spot;
    let one_of = |kinds: &[SpotKind]| Type::Spot(SpotKinds::of(kinds.iter().copied()));
    match word {
        Geometry::Row | Geometry::Col => (vec![one_of(&[Cell, Corner])], Number),
        Geometry::Cell => (vec![Number, Number], one(Cell)),
        Geometry::Corner => (vec![Number, Number], one(Corner)),
        Geometry::Neighbours | Geometry::Touching => (vec![one(Cell)], one(Cell).list()),
        Geometry::Step => (vec![one(Cell), direction()], one(Cell)),
        Geometry::Edge => (vec![one(Cell), direction()], one(Edge)),
        Geometry::Side => (vec![one_of(&[Cell, Corner]), direction()], one(Side)),
        Geometry::Between => (vec![one(Cell), one(Cell)], one(Cell).list()),
        Geometry::Ray => (vec![one(Cell), direction()], one(Cell).list()),
        Geometry::Cells => (vec![one_of(&SpotKind::ALL)], one(Cell).list()),
        Geometry::Edges => (vec![one_of(&[Cell, Corner])], one(Edge).list()),
        Geometry::Sides => (vec![one_of(&[Cell, Corner])], one(Side).list()),
        Geometry::Corners => (vec![one_of(&[Cell, Side])], one(Corner).list()),
        Geometry::Region => (vec![one(Cell)], one(Region)),
        Geometry::Turned => (vec![one(Cell), one_of(&[Cell, Edge, Side, Corner])], one(Cell)),
        Geometry::Rectangles => (vec![one(Cell), Number], one(Cell).list().list()),
    }
}

//! The types of the words that look at a whole layer: its runs, groups and lines.

use super::{Checker, Type, Typed};
use crate::board::{SpotKind, SpotKinds};
use crate::rules::syntax::{Connectivity, Expr, Form, Span, Word};
use crate::wording::{capitalised, listed};

const LINES: [SpotKind; 2] = [SpotKind::Edge, SpotKind::Side];

impl Checker<'_> {
    /// Checks an argument that must be a variable over one of some kinds of spot. Gives the type of its
    /// values.
    fn layer(&mut self, expr: &Expr, kinds: &[SpotKind], name: Span, hint: &str) -> Typed {
        let found = self.argument(expr);
        match found.of {
            Type::Any => found,
            Type::Layer(item)
                if kinds.iter().any(|&it| self.declared[item].indices == [Type::spot(it)]) =>
            {
                Typed { of: self.declared[item].values.clone(), ..found }
            }
            _ => {
                let names = kinds.iter().map(|kind| format!("`{}`", capitalised(kind.name())));
                let over = listed(names, "or");
                self.fail(
                    expr.span,
                    format!("{} takes a variable over {over} here", self.quote(name)),
                    hint,
                )
            }
        }
    }

    /// `until(cells, x)`, `group(x, c)` and `inside(line, p)`.
    pub fn of_layer(&mut self, word: Word, name: Span, arguments: &[Expr]) -> Typed {
        let cell = Type::spot(SpotKind::Cell);
        let (hint, kinds, other, result) = match word {
            Word::Until => (
                "write `until(ray(c, d), wall)`",
                &[SpotKind::Cell][..],
                cell.clone().list(),
                cell.list(),
            ),
            Word::Group => (
                "write `group(shaded, c)`",
                &[SpotKind::Cell, SpotKind::Edge][..],
                cell.clone(),
                cell.list(),
            ),
            _ => {
                let spot = Type::Spot(SpotKinds::of([SpotKind::Cell, SpotKind::Corner]));
                ("write `inside(line, c)`", &LINES[..], spot, Type::Truth)
            }
        };
        let (layer, argument) = match (word, arguments) {
            (Word::Until, [argument, layer]) | (Word::Group | Word::Inside, [layer, argument]) => {
                (layer, argument)
            }
            _ => return self.miscounted(name, 2, hint),
        };
        self.may_filter = word == Word::Group && matches!(layer.form, Form::Each(..));
        let whole = self.argument(layer);
        self.may_filter = false;
        let varies = match whole.of {
            Type::List(_) if word == Word::Group => {
                self.must_be_within(layer.span, &whole.of, &result, name);
                whole.varies
            }
            _ => self.layer(layer, kinds, name, hint).varies,
        };
        let found = self.expr(argument);
        self.must_be_within(argument.span, &found.of, &other, name);
        Typed { of: result, varies: varies || found.varies }
    }

    /// `joins(line, ends)`.
    pub fn joins(&mut self, name: Span, arguments: &[Expr]) -> Typed {
        let hint = "write `joins(line, number)`, for `find line[Edge]: Bool` and `clue number[Cell]: 1..99`";
        let [line, ends] = arguments else { return self.miscounted(name, 2, hint) };
        if matches!(self.argument(ends).of, Type::Layer(item) if !self.program.is_clue(item)) {
            return self.fail(ends.span, "the ends of the lines must be clues", hint);
        }
        self.layer(ends, &[SpotKind::Cell], name, hint);
        self.layer(line, &[SpotKind::Edge], name, hint).map(|_| Type::Truth)
    }

    /// `runs(truths) = lengths` and `runs_around(x, c) = lengths`, which are each one call by now.
    pub fn runs(&mut self, word: Word, name: Span, arguments: &[Expr]) -> Typed {
        let hint = match word {
            Word::Runs => "write `runs(shaded[c] for c in line) = [2, 1]`",
            _ => "write `runs_around(shaded, c) = [2, 1]`",
        };
        let (line, lengths) = match (word, arguments) {
            (Word::Runs, [line, lengths]) => (self.want(line, &Type::Truth.list()), lengths),
            (Word::RunsAround, [layer, cell, lengths]) => {
                let found = self.fixed(cell, &Type::Any);
                self.must_be_within(cell.span, &found, &Type::spot(SpotKind::Cell), name);
                (self.layer(layer, &[SpotKind::Cell], name, hint), lengths)
            }
            _ => {
                return self.fail(
                    name,
                    format!("{} must be compared with a list of lengths", self.quote(name)),
                    hint,
                );
            }
        };
        self.fixed(lengths, &Type::Number.list());
        line.map(|_| Type::Truth)
    }

    /// It takes a variable, perhaps with the value that counts; or a list of spots, or of pairs of them.
    pub fn connectivity(
        &mut self,
        connectivity: Connectivity,
        name: Span,
        arguments: &[Expr],
    ) -> Typed {
        let (kinds, hint) = match connectivity {
            Connectivity::Connected => (
                &[SpotKind::Cell, SpotKind::Edge, SpotKind::Side][..],
                "write `connected(colour, black)`",
            ),
            _ => (
                &LINES[..],
                "declare `find line[Side]: Bool` for grid lines, or `find line[Edge]: Bool` for a line through cells",
            ),
        };
        let varies = match arguments {
            [layer, value] => {
                let values = self.layer(layer, kinds, name, hint);
                let found = self.expr(value);
                self.must_fit(value.span, &found.of, &values.of, layer.span);
                values.varies || found.varies
            }
            [Expr { form: Form::Not(_), span, .. }] => {
                let message = format!("{} takes a variable, and not a test", self.quote(name));
                return self.fail(
                    *span,
                    message,
                    "write the value that counts, as in `connected(shaded, false)`",
                );
            }
            [list] => {
                self.may_filter = matches!(list.form, Form::Each(..));
                let found = self.argument(list);
                self.may_filter = false;
                let is_member = |it: &Type| kinds.iter().any(|&kind| *it == Type::spot(kind));
                match &found.of {
                    Type::List(item) if is_member(item) || **item == Type::Any => {}
                    Type::List(pair) if matches!(&**pair, Type::List(end) if matches!(**end, Type::Spot(_))) =>
                        {}
                    _ => {
                        self.layer(list, kinds, name, hint);
                    }
                }
                found.varies
            }
            _ => {
                return self.fail(
                    name,
                    format!("{} takes a variable, and perhaps a value", self.quote(name)),
                    hint,
                );
            }
        };
        Typed { of: Type::Truth, varies }
    }
}

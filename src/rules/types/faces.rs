//! Works out how each layer of a pencil puzzle is written and drawn, and checks that it can be.

use itertools::Itertools;

use super::{Checker, Signature, Type};
use crate::board::{SpotKind, SpotKinds};
use crate::rules::syntax::{Expr, Face, Form, Look, Meaning, Operator, Role, Span, Variable};
use crate::wording::{listed, quoted};

/// The ways to write each direction, in their order.
const ARROWS: [[&str; 3]; 4] = [["↑", "u", "^"], ["↓", "d", "v"], ["←", "l", "<"], ["→", "r", ">"]];

/// The end of a line that leaves its cell in each direction.
const ENDS: [&str; 4] = ["╵", "╷", "╴", "╶"];
/// Each piece's number is the sum of its arms: 1 up, 2 down, 4 left and 8 right.
const PIECES: [(&str, i64); 7] =
    [("─", 12), ("│", 3), ("┌", 10), ("┐", 6), ("└", 9), ("┘", 5), ("┼", 15)];

/// The ways to write a circle whose colour has this name.
fn circle_symbols(colour: &str) -> Option<&'static [&'static str]> {
    match colour {
        "white" => Some(&["w", "○"]),
        "black" => Some(&["b", "●"]),
        _ => None,
    }
}

/// A number, a truth or a named value, if that is all that an expression is.
fn literal(expr: &Expr) -> Option<i64> {
    match &expr.form {
        Form::Number(number) => Some(*number),
        Form::Truth(truth) => Some((*truth).into()),
        Form::Name(Meaning::Symbol(symbol)) => Some(*symbol as i64),
        _ => None,
    }
}

fn starts_above_zero(values: &Expr) -> bool {
    match &values.form {
        Form::Union(parts) => parts.iter().all(starts_above_zero),
        Form::Chain(low, rest) if matches!(rest[..], [(Operator::Range, _), ..]) => {
            starts_above_zero(low)
        }
        Form::Number(number) => *number > 0,
        _ => false,
    }
}

impl Checker<'_> {
    pub fn faces(&mut self) -> Vec<Face> {
        let program = self.program;
        if !program.is_pencil {
            return vec![];
        }
        let cells = Type::spot(SpotKind::Cell).list();
        for outlines in &program.outlines {
            let found = self.fixed(&outlines.areas, &Type::Any.list()).item();
            let fits = [cells.clone(), cells.item(), Type::spot(SpotKind::Region), Type::Any]
                .contains(&found);
            if !fits || ![Look::Border, Look::Cage, Look::Shade].contains(&outlines.look) {
                let hint = "write `show Region as cage`, or `show boxes(3, 3) as border`";
                self.fail(
                    outlines.areas.span,
                    "`show` draws regions or sets of cells, as `border`, `cage` or `shade`",
                    hint,
                );
            }
        }
        let faces = program.variables().filter_map(|(item, it)| self.face(item, it)).collect_vec();
        for (a, b) in faces.iter().tuple_combinations() {
            self.check_apart(a, b);
        }
        faces
    }

    fn face(&mut self, item: usize, variable: &Variable) -> Option<Face> {
        let name = self.program.items[item].name;
        let on_grid = self.program.layers.iter().find(|it| it.variable.item() == Some(item));
        let Signature { indices, values } = self.declared[item].clone();
        let spots = match &indices[..] {
            [Type::Spot(spots)]
                if !variable.is_helper && (variable.role != Role::Given || on_grid.is_some()) =>
            {
                *spots
            }
            _ => {
                let hint = "only a `clue`, or a `find` with one index on the board, is drawn";
                if let Some(styling) = &variable.styling {
                    self.fail(styling.span, "this cannot have a look", hint);
                }
                return None;
            }
        };
        if let Some(base) = &variable.on
            && base.item().is_none_or(|it| {
                it == item || !self.program.is_clue(it) || self.declared[it].indices != indices
            })
        {
            self.fail(base.span, "`on` names another clue that has the same index", "");
        }
        let stated = match (&variable.styling, on_grid) {
            (Some(styling), _) => &styling.legend[..],
            (_, Some(layer)) => &layer.legend,
            _ => &[],
        };
        let mut legend = vec![];
        let mut blank = None;
        for (symbol, value) in stated {
            let found = self.fixed(value, &Type::Any);
            self.must_fit(value.span, &found, &values, name);
            match literal(value) {
                value if symbol == "." || symbol == " " => blank = value,
                Some(value) => legend.push((symbol.clone(), value)),
                None => {
                    self.fail(value.span, "a legend has a name, a number or a truth here", "");
                }
            }
        }
        let look = match &variable.styling {
            Some(styling) => styling.look,
            None => self.usual_look(variable, spots, &values, &legend),
        };
        let has_numbers = values.item() == Type::Number
            && (legend.is_empty() || look == Look::Number)
            && ![Look::Line, Look::Bridge, Look::Piece].contains(&look);
        if legend.is_empty() {
            legend = self.usual_legend(variable, look, &values);
        }
        if !has_numbers {
            blank = None;
        }
        let has_other_zero =
            blank == Some(0) || has_numbers && legend.iter().any(|&(_, value)| value == 0);
        let face = Face {
            item,
            spots,
            look,
            legend,
            has_numbers,
            blank,
            lacks_zero: (starts_above_zero(&variable.values) || has_other_zero)
                && !variable.is_list,
        };
        let span = variable.styling.as_ref().map_or(name, |it| it.span);
        self.check_face(&face, variable, &values, span);
        Some(face)
    }

    fn named_values(&self, values: &Type) -> Vec<(&str, i64)> {
        let Type::Symbol(symbols) = values else { return vec![] };
        symbols
            .iter()
            .map(|&symbol| (self.program.symbols[symbol].as_str(), symbol as i64))
            .collect()
    }

    fn usual_look(
        &self,
        variable: &Variable,
        spots: SpotKinds,
        values: &Type,
        legend: &[(String, i64)],
    ) -> Look {
        let named = self.named_values(values);
        let are_all =
            |test: &dyn Fn(&(&str, i64)) -> bool| !named.is_empty() && named.iter().all(test);
        let is_between = spots.is_within(SpotKinds::of([SpotKind::Edge, SpotKind::Side]));
        if variable.is_division {
            return Look::Border;
        }
        match values.item() {
            Type::Truth if variable.role == Role::Find && is_between => Look::Line,
            Type::Number if variable.role == Role::Find && is_between => Look::Bridge,
            _ if matches!(legend, [(only, _)] if only == "#") => Look::Shade,
            Type::Number if legend.is_empty() => Look::Number,
            Type::Truth if legend.is_empty() && spots == SpotKind::Cell.into() => Look::Shade,
            Type::Truth if legend.is_empty() => Look::Circle,
            _ if are_all(&|&(_, value)| (value as usize) < ARROWS.len()) => Look::Arrow,
            _ if are_all(&|&(name, _)| circle_symbols(name).is_some()) => Look::Circle,
            _ => Look::Symbol,
        }
    }

    fn usual_legend(&self, variable: &Variable, look: Look, values: &Type) -> Vec<(String, i64)> {
        if *values == Type::Truth {
            let symbol = match look {
                Look::Shade | Look::Ship | Look::Tile => "#",
                Look::Wall => "|",
                Look::Circle => "o",
                Look::Symbol if variable.role == Role::Find => "*",
                _ => return vec![],
            };
            return vec![(symbol.into(), 1)];
        }
        if look == Look::Piece && *values == Type::Number {
            return PIECES.map(|(symbol, arms)| (symbol.to_owned(), arms)).into();
        }
        let mut legend = vec![];
        for (name, value) in self.named_values(values) {
            let symbols: &[&str] = match look {
                Look::Arrow => ARROWS.get(value as usize).map_or(&[], |it| it),
                Look::Tube => ARROWS.get(value as usize).map_or(&["o"], |it| it),
                Look::Piece => ENDS.get(value as usize).map_or(&[], std::slice::from_ref),
                Look::Circle | Look::Tile => circle_symbols(name).unwrap_or_default(),
                _ if name.chars().count() == 1 => &[name],
                _ => &[],
            };
            legend.extend(symbols.iter().map(|&symbol| (symbol.to_owned(), value)));
        }
        legend
    }

    fn check_face(&mut self, face: &Face, variable: &Variable, values: &Type, span: Span) {
        let is_on = |kinds: &[SpotKind]| kinds.iter().any(|&kind| face.spots == kind.into());
        let is_found = variable.role == Role::Find;
        let named = self.named_values(values);
        let unwritten: Vec<_> =
            named.iter().filter(|&&(_, value)| face.symbol(value).is_none()).collect();
        if *values == Type::Any {
            return;
        }
        let (message, hint) = match face.look {
            _ if *values == Type::Label => (
                "with clues or looks, regions are a part of their own",
                "use `Region` and `region(c)` in place of `Label`",
            ),
            _ if matches!(values, Type::Spot(_)) => (
                "a place cannot be written on the board",
                "if it only helps to state the rules, declare it with `helper`",
            ),
            Look::Cage => ("only `show` draws cages", "write `show Region as cage`"),
            look if variable.is_division != (look == Look::Border) => (
                "`border` is the look of a division, and its only one",
                "write `find region: Division`",
            ),
            Look::Border => return,
            Look::Line
                if is_found
                    && *values == Type::Truth
                    && is_on(&[SpotKind::Edge, SpotKind::Side]) =>
            {
                return;
            }
            Look::Bridge if is_found && *values == Type::Number && is_on(&[SpotKind::Edge]) => {
                return;
            }
            Look::Line | Look::Bridge => (
                "this cannot be drawn as lines",
                "write `find line[Side]: Bool`, `find line[Edge]: Bool` or `find bridges[Edge]: 0..2`",
            ),
            _ if is_found && !is_on(&[SpotKind::Cell]) => (
                "an answer has values in cells, lines and borders, and nothing else",
                "if this only helps to state the rules, declare it with `helper`",
            ),
            Look::Tile | Look::Piece | Look::Tube if is_found || !is_on(&[SpotKind::Cell]) => {
                ("this look is for a `clue` in cells", "use `symbol`")
            }
            Look::Wall if !variable.is_mark || !is_on(&[SpotKind::Edge]) => {
                ("this look is for a bare clue between cells", "write `clue wall[Edge] as wall`")
            }
            _ if face.spots.has(SpotKind::Side) => (
                "a puzzle has no part for clues on sides",
                "use `Edge`, for a clue between two cells",
            ),
            _ if face.spots.has(SpotKind::Cell) && face.spots.has(SpotKind::Region) => {
                ("a clue in the grid belongs to its cell or to its region", "choose one")
            }
            Look::Number | Look::Area | Look::DownSum | Look::AcrossSum if !face.has_numbers => {
                ("this look is for numbers", "use `symbol`")
            }
            _ if face.has_numbers => return,
            _ if face.legend.is_empty() => (
                "some values of this have no symbol",
                "add a legend, as in `as symbol \"a\" apple, \"p\" pear`, or `as symbol \"T\"` for a clue that has no value",
            ),
            _ if unwritten.len() > usize::from(variable.role != Role::Clue) => {
                let names = listed(unwritten.iter().map(|(name, _)| quoted(name)), "or");
                let hint = "add to the legend, or give this a type with fewer values";
                self.fail(span, format!("there is no symbol for {names}"), hint);
                return;
            }
            _ => return,
        };
        self.fail(span, message, hint);
    }

    /// Two layers that are written in one place must not be written alike.
    fn check_apart(&mut self, a: &Face, b: &Face) {
        let program = self.program;
        let is_found =
            |face: &Face| program.variable(face.item).is_some_and(|it| it.role == Role::Find);
        let written = |face: &Face| {
            if face.spots.has(SpotKind::Region) {
                face.spots.with(SpotKind::Cell.into())
            } else {
                face.spots
            }
        };
        let is_sum = |face: &Face| [Look::DownSum, Look::AcrossSum].contains(&face.look);
        let are_lines = [a, b].iter().all(|it| [Look::Line, Look::Bridge].contains(&it.look));
        let share_numbers =
            a.has_numbers && b.has_numbers && (a.look == b.look || !is_sum(a) && !is_sum(b));
        let share_symbol =
            a.legend.iter().cartesian_product(&b.legend).any(|((one, _), (other, _))| one == other);
        let are_alike = share_numbers
            || share_symbol
            || are_lines
            || a.look == Look::Border && b.look == a.look;
        if is_found(a) == is_found(b) && written(a).meets(written(b)) && are_alike {
            let first = quoted(program.name(a.item));
            let second = quoted(program.name(b.item));
            let message =
                format!("{first} and {second} are written alike, so a puzzle could mean either");
            self.fail(
                program.items[b.item].name,
                message,
                "give one symbols of its own, as in `as symbol \"a\" 1, \"b\" 2`",
            );
        }
    }
}

//! Parses one declaration.

use super::expressions::{Parsed, Parser};
use super::{
    Declared, Display, Effect, Estimate, Expr, Force, Form, Item, Layer, Look, Move, Outline,
    Outlines, Program, Role, Rule, Size, Sources, Span, StateLook, Styling, Variable, Words, base,
    error, links,
};
use crate::wording::{quoted, suggest};

pub(super) const KEYWORDS: [&str; 23] = [
    "type", "given", "let", "grid", "board", "find", "rule", "lemma", "state", "move", "goal",
    "note", "clue", "helper", "show", "expect", "pattern", "generate", "wish", "extends", "link",
    "estimate", "setup",
];

pub(super) const LEVELS: [&str; 3] = ["easy", "medium", "hard"];

const NAMED: &str = r#"give a name and then a sentence, as in `pattern "sandwich" "{c} lies between two of a kind" for …`"#;

pub(super) fn read(source: &str, span: Span, program: &mut Program) -> Parsed<()> {
    let mut parser = Parser::new(source, span)?;
    let keyword = parser.peek();
    let start = parser.take();
    match keyword {
        "type" | "let" | "given" | "find" | "state" | "clue" | "helper" => {
            program.items.push(item(&mut parser, keyword)?)
        }
        "rule" => program.rules.push(rule(&mut parser, Force::Rule)?),
        "lemma" => program.rules.push(rule(&mut parser, Force::Lemma)?),
        "pattern" => program.rules.push(rule(&mut parser, Force::Pattern)?),
        "goal" => program.rules.push(rule(&mut parser, Force::Goal)?),
        "expect" => program.rules.push(rule(&mut parser, Force::Expect)?),
        "wish" => program.rules.push(rule(&mut parser, Force::Wish)?),
        "generate" => _ = parser.several(",", |parser| program.advice.read(parser))?,
        "link" => program.links.push(links::link(&mut parser)?),
        // The base has been read already.
        "extends" => _ = base::name(&mut parser)?,
        "show" => show(&mut parser, program)?,
        "note" => program.rules.push(note(&mut parser)?),
        "move" => program.moves.push(action(&mut parser)?),
        "setup" => program.setups.push(action(&mut parser)?),
        "estimate" => program.estimates.push(estimate(&mut parser)?),
        "grid" => program.layers.push(layer(&mut parser)?),
        "board" if parser.eat("square") => program.outline = Outline::Square,
        "board" if parser.eat_both("usually", "square") => program.outline = Outline::UsuallySquare,
        "board" if program.size.is_some() => {
            return Err(error(source, start, "the board's size is given twice"));
        }
        "board" => {
            let height = parser.expr()?;
            parser.need("by").map_err(|it| it.hint("write `board 8 by 8`, or `board square`"))?;
            program.size =
                Some(Size { sides: [height, parser.expr()?], after: program.items.len() });
        }
        _ => {
            let hint = match suggest(keyword, KEYWORDS) {
                near if near.ends_with('?') => near,
                all => format!(
                    "indent a line to continue the declaration above it; to start one, {all}"
                ),
            };
            let message = format!("{} does not start a declaration", quoted(keyword));
            return Err(error(source, start, message).hint(hint));
        }
    }
    match parser.peek() {
        "" => Ok(()),
        word if KEYWORDS.contains(&word) => Err(parser
            .expected("the end of the declaration")
            .hint("start each declaration in column one")),
        _ => Err(parser.expected("an operator, or the end of the declaration")),
    }
}

fn item(parser: &mut Parser<'_>, keyword: &str) -> Parsed<Item> {
    let name = parser.name()?;
    let form = match keyword {
        "type" => {
            parser.need("=")?;
            Declared::Type(parser.union()?)
        }
        "let" => definition(parser)?,
        _ => Declared::Variable(variable(parser, keyword, name)?),
    };
    Ok(Item { name, form })
}

/// What follows the name of a `let`.
fn definition(parser: &mut Parser<'_>) -> Parsed<Declared> {
    let mut parameters = vec![];
    if parser.eat("(") {
        parameters = parser.several(",", Parser::name)?;
        parser.need(")")?;
    }
    parser.need("=")?;
    Ok(Declared::Let(parameters, parser.expr()?))
}

/// What follows a variable's name.
fn variable(parser: &mut Parser<'_>, keyword: &str, name: Span) -> Parsed<Variable> {
    let role = match keyword {
        "given" => Role::Given,
        "clue" => Role::Clue,
        "find" | "helper" => Role::Find,
        _ => Role::State,
    };
    let mut indices = vec![];
    if parser.eat("[") {
        indices = parser.several(",", Parser::union)?;
        parser.need("]")?;
    }
    let is_mark = role == Role::Clue && parser.peek() != ":";
    let mut is_list = false;
    let values = if is_mark {
        Expr::new(name, Form::Union(vec![Expr::new(name, Form::Truth(true))]))
    } else {
        parser
            .need(":")
            .map_err(|it| it.hint(format!("give it a type, as in `{keyword} x: 1..9`")))?;
        is_list = parser.eat_both("list", "of");
        parser.union()?
    };
    if matches!(role, Role::Find | Role::Clue) && parser.peek() == "=" {
        let hint = match role {
            Role::Clue => "a `clue` has no default; the puzzle says where there is one",
            _ => "a `find` has no start; state its value in a rule",
        };
        return Err(parser.expected("the end of the declaration").hint(hint));
    }
    let initial = parser.expr_after("=")?;
    let mut on = None;
    let mut styling = None;
    loop {
        if on.is_none() && role == Role::Clue && parser.eat("on") {
            on = Some(parser.reference()?);
        } else if styling.is_none() && parser.eat("as") {
            styling = Some(self::styling(parser)?);
        } else {
            break;
        }
    }
    let is_helper = keyword == "helper";
    Ok(Variable {
        role,
        indices,
        values,
        initial,
        is_helper,
        is_list,
        is_mark,
        is_division: false,
        on,
        styling,
    })
}

fn show(parser: &mut Parser<'_>, program: &mut Program) -> Parsed<()> {
    let mut subjects = parser.several(",", Parser::expr)?;
    parser.need("as").map_err(|it| it.hint("write `show boxes(3, 3) as border`"))?;
    if let Some(&(_, look)) = StateLook::NAMED.iter().find(|(name, _)| *name == parser.peek()) {
        parser.take();
        let with = parser.expr_after("with")?;
        program.displays.push(Display { subjects, look, with });
        return Ok(());
    }
    let names =
        Look::NAMED.map(|(name, _)| name).into_iter().chain(StateLook::NAMED.map(|(name, _)| name));
    let hint = suggest(parser.peek(), names);
    let look = look(parser).map_err(|it| it.hint(hint))?;
    if let Some(second) = subjects.get(1) {
        return Err(error(parser.source, second.span, "this look takes one list of areas"));
    }
    program.outlines.push(Outlines { areas: subjects.remove(0), look });
    Ok(())
}

fn estimate(parser: &mut Parser<'_>) -> Parsed<Estimate> {
    let text = |parser: &Parser<'_>, span: Span| unescaped(span.of(parser.source));
    let span = string(parser, "its name in quotes")?;
    let words = if parser.peek().starts_with('"') { Some(string(parser, "")?) } else { None };
    parser.need(":").map_err(|it| it.hint("write `estimate \"name\": sum(… for …)`"))?;
    let words = words.map(|it| text(parser, it));
    Ok(Estimate { name: text(parser, span), span, words, body: parser.expr()? })
}

fn look(parser: &mut Parser<'_>) -> Parsed<Look> {
    let Some(&(_, look)) = Look::NAMED.iter().find(|(name, _)| *name == parser.peek()) else {
        return Err(parser
            .expected("a look")
            .hint(suggest(parser.peek(), Look::NAMED.map(|(name, _)| name))));
    };
    parser.take();
    Ok(look)
}

/// A look, and perhaps a legend. A symbol that is given no value stands for `true`.
fn styling(parser: &mut Parser<'_>) -> Parsed<Styling> {
    let span = parser.span();
    let look = look(parser)?;
    let entry = |parser: &mut Parser<'_>| {
        let span = parser.span();
        let symbol = symbol(parser)?;
        let has_value = !["", ",", "on"].contains(&parser.peek());
        Ok((symbol, if has_value { parser.expr()? } else { Expr::new(span, Form::Truth(true)) }))
    };
    let legend = if parser.peek().starts_with('"') { parser.several(",", entry)? } else { vec![] };
    Ok(Styling { span, look, legend })
}

fn symbol(parser: &mut Parser<'_>) -> Parsed<String> {
    let span = string(parser, "a symbol in quotes, such as \"#\"")?;
    let symbol = unescaped(span.of(parser.source));
    if symbol.is_empty() || symbol != " " && symbol.contains(char::is_whitespace) {
        return Err(error(parser.source, span, "a symbol is one space, or has none"));
    }
    Ok(symbol)
}

fn rule(parser: &mut Parser<'_>, force: Force) -> Parsed<Rule> {
    let mut levels = vec![];
    while let Some(level) = LEVELS.iter().position(|&it| force == Force::Wish && parser.eat(it)) {
        levels.push(level);
        parser.eat(",");
    }
    let mut words = self::words(parser)?;
    let mut name = None;
    if force == Force::Pattern || force == Force::Lemma && parser.peek().starts_with('"') {
        let [(text, None)] = &words.pieces[..] else {
            return Err(
                error(parser.source, words.span, "a technique's name has no braces").hint(NAMED)
            );
        };
        name = Some(text.clone());
        words = self::words(parser).map_err(|it| it.hint(NAMED))?;
    }
    let clauses = parser.clauses()?;
    parser.need(":")?;
    Ok(Rule {
        force,
        name,
        levels,
        words,
        clauses,
        body: parser.expr()?,
        sources: Sources::default(),
    })
}

fn note(parser: &mut Parser<'_>) -> Parsed<Rule> {
    let words = words(parser)?;
    let body = Expr::new(words.span, Form::Truth(false));
    Ok(Rule {
        force: Force::Note,
        name: None,
        levels: vec![],
        words,
        clauses: parser.clauses()?,
        body,
        sources: Sources::default(),
    })
}

fn action(parser: &mut Parser<'_>) -> Parsed<Move> {
    let words = words(parser)?;
    let clauses = parser.clauses()?;
    let cost = parser.expr_after("cost")?;
    parser.need(":")?;
    let effects = parser.several(";", |parser| {
        if parser.peek().is_empty() {
            return Ok(None);
        }
        let target = parser.expr()?;
        if parser.peek() != ":=" {
            return Err(error(parser.source, target.span, "a move needs an assignment here")
                .hint("write `x := value`"));
        }
        parser.take();
        Ok(Some(Effect { target, value: parser.expr()?, clauses: parser.clauses()? }))
    })?;
    let effects: Vec<Effect> = effects.into_iter().flatten().collect();
    if effects.is_empty() {
        return Err(parser.expected("an assignment"));
    }
    Ok(Move { words, clauses, cost, effects })
}

fn layer(parser: &mut Parser<'_>) -> Parsed<Layer> {
    let variable = parser.reference()?;
    let entry = |parser: &mut Parser<'_>| Ok((symbol(parser)?, parser.expr()?));
    let has_letters = parser.eat_both("with", "letters");
    let legend = if parser.eat(":") { parser.several(",", entry)? } else { vec![] };
    Ok(Layer { variable, legend, has_letters })
}

/// What is between a string's quotes.
pub(super) fn string(parser: &mut Parser<'_>, what: &str) -> Parsed<Span> {
    if !parser.peek().starts_with('"') {
        return Err(parser.expected(what));
    }
    let span = parser.take();
    Ok(Span(span.0 + 1, span.1 - 1))
}

/// Control characters become spaces, as words go into pictures and terminals.
pub(super) fn unescaped(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    text.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}

fn words(parser: &mut Parser<'_>) -> Parsed<Words> {
    let source = parser.source;
    let span = string(parser, "its words in quotes")?;
    let mut pieces = vec![];
    let mut at = span.0;
    while let Some(open) = source[at..span.1].find('{').map(|it| at + it) {
        let close = source[open..span.1].find('}').map(|it| open + it);
        let close = close
            .ok_or_else(|| error(source, Span(open, open + 1), "this brace is never closed"))?;
        let mut inner = Parser::new(source, Span(open + 1, close))?;
        pieces.push((unescaped(&source[at..open]), Some(inner.expr()?)));
        if !inner.peek().is_empty() {
            return Err(inner.expected("`}`"));
        }
        at = close + 1;
    }
    pieces.push((unescaped(&source[at..span.1]), None));
    Ok(Words { span, pieces })
}

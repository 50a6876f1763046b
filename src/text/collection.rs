//! Texts that hold many puzzles, in the ways that do not depend on the kind.

use super::{Text, offset, split_digits};
use crate::protocol::{Error, Result, Source};
use crate::wording::{counted, quoted};

/// What the column of puzzles may be called in a table, the likeliest first.
const COLUMNS: [&str; 9] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "questions", "problem", "board", "grid"];

/// In the order in which a header is tried with them.
const DELIMITERS: [char; 3] = [',', '\t', ';'];

/// The puzzle that option `level` picks, or the only one.
pub(crate) fn pick<'a>(puzzles: &[Text<'a>], level: Option<usize>) -> Result<Text<'a>> {
    match (puzzles, level) {
        ([only], None) => Ok(*only),
        ([_, second, ..], None) => {
            let message = format!("a second puzzle starts here, of {}", puzzles.len());
            let hint = "pick one with option `level`; a blank line, comment or title ends a puzzle";
            Err(second.fault(message).hint(hint).into())
        }
        _ => {
            let level = level.unwrap_or(1);
            puzzles.get(level - 1).copied().ok_or_else(|| {
                let has = counted(puzzles.len(), "puzzle");
                let message = format!("there is no level {level}: the text has {has}");
                Error::new(Source::Option, message).into()
            })
        }
    }
}

/// Cuts a text below each of some lines but the last, so that nothing is left out.
pub(crate) fn cut_after<'a>(
    text: Text<'a>,
    last_lines: impl IntoIterator<Item = &'a str>,
) -> Vec<Text<'a>> {
    let whole = text.as_str();
    let end_of_line = |line: &str| {
        let end = offset(whole, line) + line.len();
        whole[end..].find(['\n', '\r']).map_or(whole.len(), |rest| end + rest)
    };
    let mut cuts: Vec<usize> =
        [0].into_iter().chain(last_lines.into_iter().map(end_of_line)).collect();
    cuts.truncate((cuts.len() - 1).max(1));
    cuts.push(whole.len());
    cuts.windows(2).map(|cut| text.narrow(&whole[cut[0]..cut[1]])).collect()
}

/// A puzzle's last line, given the last that was understood. What stands between that and a blank line
/// is the puzzle's too, and no title of the next.
pub(crate) fn last_line<'a>(
    text: Text<'a>,
    understood: &'a str,
    starts_next: impl Fn(&str) -> bool,
) -> &'a str {
    let whole = text.as_str();
    let mut last = understood;
    for line in text.narrow(&whole[offset(whole, understood)..]).lines().skip(1) {
        if line.trim_matches([',', ';']).is_empty() {
            return last;
        }
        if starts_next(line) {
            break;
        }
        last = line;
    }
    understood
}

/// What stands between some lines, which are left out.
pub(crate) fn cut_out<'a>(text: Text<'a>, dividers: &[&'a str]) -> Vec<Text<'a>> {
    let whole = text.as_str();
    let starts = [0].into_iter().chain(dividers.iter().map(|it| offset(whole, it) + it.len()));
    let ends = dividers.iter().map(|it| offset(whole, it)).chain([whole.len()]);
    starts.zip(ends).map(|(start, end)| text.narrow(&whole[start..end])).collect()
}

/// What stands below each of some lines, the first of which starts the text.
fn below_each<'a>(text: Text<'a>, markers: &[&'a str]) -> Option<Vec<Text<'a>>> {
    let whole = text.as_str();
    if offset(whole, text.content_lines().next()?) < offset(whole, markers.first()?) {
        return None;
    }
    Some(cut_out(text, markers).split_off(1))
}

/// The texts below lines such as `==> name <==`, which is how the command line writes many.
pub(crate) fn under_headers(text: Text<'_>) -> Option<Vec<Text<'_>>> {
    let is_header = |line: &&str| line.starts_with("==> ") && line.ends_with(" <==");
    below_each(text, &text.lines().filter(is_header).collect::<Vec<_>>())
}

/// The texts below lines that are just `1.`, `2.` and so on.
pub(crate) fn under_numbers(text: Text<'_>) -> Option<Vec<Text<'_>>> {
    let mut markers = vec![];
    for line in text.lines().map(str::trim_start) {
        let (number, mark) = split_digits(line);
        if [".", ")", ":"].contains(&mark) && number.parse() == Ok(markers.len() + 1) {
            markers.push(line);
        }
    }
    // In a grid two cells wide, such lines are rows.
    let is_wide = |it: &Text<'_>| it.lines().any(|line| line.len() > 2);
    below_each(text, &markers).filter(|texts| texts.len() > 1 && texts.iter().all(is_wide))
}

/// Fails if the text starts with a table's header, and that has one of some `settings`.
pub(crate) fn check_columns(text: Text<'_>, settings: &[String]) -> Result<()> {
    let header = text.content_lines().next().unwrap_or_default();
    let names = header.split(DELIMITERS).map(|it| it.trim().trim_matches('"'));
    let is_header = names.clone().all(|it| it.starts_with(char::is_alphabetic) || it.is_empty());
    let is_setting = |name: &&str| settings.iter().any(|it| it.eq_ignore_ascii_case(name));
    match names.clone().find(is_setting) {
        Some(name) if is_header && names.count() > 1 && !header.contains(':') => {
            let message = format!("column {} matters, but is not read from a table", quoted(name));
            let hint = "say it in each puzzle's own text or as an option, and remove the column";
            Err(text.error(name, message).hint(hint).into())
        }
        _ => Ok(()),
    }
}

/// The cells of the column of puzzles, if the text is a table whose header names one.
pub(crate) fn in_table(text: Text<'_>) -> Option<Vec<Text<'_>>> {
    let header = text.content_lines().next()?;
    let delimiter = DELIMITERS.into_iter().find(|&it| header.contains(it))?;
    let names: Vec<&str> = header.split(delimiter).map(|it| it.trim().trim_matches('"')).collect();
    let is_name = |name: &&str| name.contains(char::is_alphabetic);
    let named = |wanted: &&str| names.iter().position(|it| it.eq_ignore_ascii_case(wanted));
    if COLUMNS.iter().find_map(named).is_none() || !names[1..].iter().all(is_name) {
        return None;
    }

    let whole = text.as_str();
    let start = whole[..offset(whole, header)].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let table = &whole[start..];
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter as u8).flexible(true).trim(csv::Trim::Headers);
    let mut reader = builder.from_reader(table.as_bytes());
    let names = reader.headers().ok()?.clone();
    let column = COLUMNS
        .iter()
        .find_map(|it| names.iter().position(|name| name.eq_ignore_ascii_case(it)))?;
    let mut record = csv::StringRecord::new();
    let mut puzzles = vec![];
    while reader.read_record(&mut record).ok()? {
        if record.iter().all(|it| it.trim().is_empty()) {
            continue;
        }
        if puzzles.is_empty() && record.len() != names.len() {
            return None;
        }
        let row =
            table.get(record.position()?.byte() as usize..reader.position().byte() as usize)?;
        // A row that lacks the cell stands for it, so that reading it gives an error there.
        let cell = record.get(column).and_then(|cell| Some(&row[row.find(cell)?..][..cell.len()]));
        puzzles.push(text.narrow(cell.unwrap_or(&row[..0])));
    }
    (!puzzles.is_empty()).then_some(puzzles)
}

/// The puzzles of a text that has several lists of lists, each of which starts a line.
pub(crate) fn nested_lists(text: Text<'_>) -> Option<Vec<Text<'_>>> {
    let mut last_lines = vec![];
    let mut depth = 0usize;
    let mut deepest = 0;
    for line in text.content_lines() {
        if depth == 0 && !line.starts_with('[') {
            continue;
        }
        for symbol in line.chars() {
            match symbol {
                '[' => depth += 1,
                ']' => depth = depth.saturating_sub(1),
                _ => {}
            }
            deepest = deepest.max(depth);
        }
        if depth == 0 {
            if std::mem::take(&mut deepest) < 2 {
                return None;
            }
            last_lines.push(line);
        }
    }
    (last_lines.len() > 1).then(|| cut_after(text, last_lines))
}

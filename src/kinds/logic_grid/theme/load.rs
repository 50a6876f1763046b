//! Reads a theme's file, and finds those that come with Quandary.

use std::sync::{Arc, LazyLock, Mutex};

use itertools::Itertools;
use rust_embed::Embed;

use super::super::categories::check_names;
use super::super::names::{MAX_SIZE, Names};
use super::{SLOT, Theme, proof};
use crate::protocol::{Error, Result, Source};
use crate::text::Text;
use crate::wording::{quoted, suggest};

const MOST_BYTES: usize = 64 << 10;

#[derive(Embed)]
#[folder = "src/kinds/logic_grid/theme/shipped"]
struct Folder;

/// Each with its name, in the order of those.
pub(in super::super) fn shipped() -> &'static [(String, Arc<Theme>)] {
    static THEMES: LazyLock<Vec<(String, Arc<Theme>)>> = LazyLock::new(|| {
        let theme = |path: &str| {
            let theme =
                toml::from_slice(&Folder::get(path)?.data).expect("a shipped theme is sound");
            Some((path.strip_suffix(".toml")?.to_owned(), Arc::new(theme)))
        };
        Folder::iter().sorted().filter_map(|path| theme(&path)).collect()
    });
    &THEMES
}

/// The shipped theme that a puzzle's categories are from.
pub(in super::super) fn recognised(names: &Names) -> Option<Arc<Theme>> {
    shipped().iter().map(|(_, theme)| theme).find(|theme| theme.fits(names)).cloned()
}

/// The theme of option `theme`, which is a name or the text of a file.
pub(in super::super) fn named_or_written(option: &str) -> Result<Arc<Theme>> {
    /// A data set asks for the same one for each puzzle, and trying its words takes longer than making one.
    static LAST: Mutex<Option<(String, Arc<Theme>)>> = Mutex::new(None);
    if !option.contains('=') {
        let found = shipped().iter().find(|(name, _)| name.eq_ignore_ascii_case(option.trim()));
        return found.map(|(_, theme)| theme.clone()).ok_or_else(|| {
            let error = Error::new(Source::Option, format!("there is no theme {}", quoted(option)));
            let hint = if option.ends_with(".toml") {
                "give the file's text here, and not its name".into()
            } else {
                suggest(option, shipped().iter().map(|(name, _)| name.as_str()))
            };
            error.hint(hint).into()
        });
    }
    let last = LAST.lock().ok().and_then(|it| it.clone());
    if let Some((text, theme)) = last
        && text == option
    {
        return Ok(theme);
    }
    let theme = Arc::new(read(Text::new(option, Source::Option)?)?);
    if let Ok(mut last) = LAST.lock() {
        *last = Some((option.into(), theme.clone()));
    }
    Ok(theme)
}

fn read(text: Text<'_>) -> Result<Theme> {
    let source = text.as_str();
    if source.len() > MOST_BYTES {
        return Err(text
            .fault(format!("a theme may have at most {} KiB", MOST_BYTES >> 10))
            .into());
    }
    let theme: Theme = toml::from_str(source).map_err(|why| {
        let at = why.span().and_then(|span| source.get(span)).unwrap_or(&source[..0]);
        text.error(at, why.message())
    })?;
    let blame = |Flaw { words, message }: Flaw| {
        let start = source.find(&format!("\"{words}\"")).map(|at| at + 1).or(source.find(&words));
        let at = start.map_or(&source[..0], |start| &source[start..start + words.len()]);
        text.error(at, message)
    };
    check_form(&theme).and_then(|()| proof::try_all_words(&theme)).map_err(blame)?;
    Ok(theme)
}

/// What is wrong with a theme, and the words of its file that are to blame.
pub(super) struct Flaw {
    pub words: String,
    pub message: String,
}

fn flaw_unless(is_sound: bool, words: &str, message: &str) -> Result<(), Flaw> {
    if is_sound { Ok(()) } else { Err(Flaw { words: words.into(), message: message.into() }) }
}

fn check_form(theme: &Theme) -> Result<(), Flaw> {
    let has_enough = (2..=MAX_SIZE).contains(&theme.topics.len());
    flaw_unless(has_enough, "", &format!("a theme needs from 2 to {MAX_SIZE} of `[[category]]`"))?;
    check_list(theme.topics.iter().map(|it| it.name.as_str()))?;
    for topic in &theme.topics {
        let has_enough = (2..=MAX_SIZE).contains(&topic.items.len());
        flaw_unless(
            has_enough,
            &topic.name,
            &format!("a category needs from 2 to {MAX_SIZE} items"),
        )?;
        check_list(topic.items.iter().map(String::as_str))?;
        let has_words = !topic.verbs.is_empty() && !topic.called.is_empty();
        flaw_unless(
            has_words,
            &topic.name,
            "`verbs` and `called` may be left out, but may not be empty",
        )?;
        for template in topic.called.iter().chain([&topic.phrase]) {
            flaw_unless(
                template.matches(SLOT).count() == 1,
                template,
                "this needs one `{}` for the item",
            )?;
        }
    }
    let verb = &theme.topics[0].verbs[0][0];
    let message =
        "the first verb of the first category must start with `is`, as explanations use it so";
    flaw_unless(verb.split(' ').next() == Some("is"), verb, message)
}

fn check_list<'t>(names: impl Iterator<Item = &'t str> + Clone) -> Result<(), Flaw> {
    let lines = names.clone().join("\n");
    if let Some(name) = names.clone().find(|it| it.contains(['\n', '\r', '"']) || it.trim() != *it)
    {
        return flaw_unless(
            false,
            name,
            "a name may not hold a quote or a line end, or start or end with a space",
        );
    }
    check_names(Text::whole(&lines, Source::Option), lines.split('\n')).map_err(|stop| {
        let error = stop.into_error();
        let name = names.clone().nth(error.line.unwrap_or(1) as usize - 1).unwrap_or_default();
        Flaw { words: name.into(), message: error.message }
    })
}

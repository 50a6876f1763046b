//! The manual's sections on the rule language, as data, without their advice on the command line.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use serde::Serialize;

/// Each page, and the headings of its sections that are not about the language.
const PAGES: [(&str, &[&str]); 4] = [
    (include_str!("../../../docs/language.md"), &["Shipped files", "Method and limits"]),
    (include_str!("../../../docs/pencil-rules.md"), &[]),
    (
        include_str!("../../../docs/moves.md"),
        &["Shipped files", "Any plan, quickly", "Searching with an estimate", "Method", "Limits"],
    ),
    (include_str!("../../../docs/generating.md"), &["Method"]),
];

/// The pages put these round their words on the command line and on the tutorial.
const ASIDE_START: &str = r#"<span class="aside">"#;
const ASIDE_END: &str = "</span>";

#[derive(Serialize)]
pub struct Section {
    /// The title of its page.
    pub page: String,
    pub title: String,
    pub blocks: Vec<Block>,
}

/// In all but `Code`, backticks stand round code, and there is no other markup.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Block {
    Paragraph { text: String },
    Code { text: String },
    List { items: Vec<String> },
    Table { head: Vec<String>, rows: Vec<Vec<String>> },
}

pub fn sections() -> Vec<Section> {
    let mut kept = vec![];
    for (page, left_out) in PAGES {
        kept.extend(read(page).into_iter().filter(|it| !left_out.contains(&it.title.as_str())));
    }
    kept
}

fn read(page: &str) -> Vec<Section> {
    let mut sections: Vec<Section> = vec![];
    let mut events = Parser::new_ext(page, Options::ENABLE_TABLES);
    while let Some(event) = events.next() {
        let Event::Start(tag) = event else { continue };
        if let Tag::Heading { .. } = tag {
            let title = text_until(tag.to_end(), &mut events);
            let page = sections.first().map_or(&title, |it| &it.title).clone();
            sections.push(Section { page, title, blocks: vec![] });
        } else if let Some(section) = sections.last_mut() {
            section.blocks.extend(block(&tag, &mut events));
        }
    }
    sections
}

/// Reads the block that `tag` opens. Gives nothing if it is all about something else.
fn block(tag: &Tag<'_>, events: &mut Parser<'_>) -> Option<Block> {
    match tag {
        Tag::Paragraph => {
            let text = text_until(TagEnd::Paragraph, events);
            (!text.is_empty()).then_some(Block::Paragraph { text })
        }
        Tag::CodeBlock(CodeBlockKind::Fenced(language)) => {
            let text = text_until(TagEnd::CodeBlock, events).trim_end().to_owned();
            ["rules", "text"].contains(&&**language).then_some(Block::Code { text })
        }
        Tag::List(_) => {
            let mut items = texts_until(tag.to_end(), events);
            items.retain(|it| !it.is_empty());
            Some(Block::List { items })
        }
        Tag::Table(_) => {
            let mut rows = vec![];
            while let Some(Event::Start(row)) = events.next() {
                rows.push(texts_until(row.to_end(), events));
            }
            let head = rows.remove(0);
            Some(Block::Table { head, rows })
        }
        _ => None,
    }
}

/// The items of a list, or the cells of a row.
fn texts_until(end: TagEnd, events: &mut Parser<'_>) -> Vec<String> {
    let mut texts = vec![];
    while let Some(event) = events.next().filter(|it| *it != Event::End(end)) {
        if let Event::Start(part) = event {
            texts.push(text_until(part.to_end(), events));
        }
    }
    texts
}

/// The text up to `end`, without its asides.
fn text_until(end: TagEnd, events: &mut Parser<'_>) -> String {
    let mut text = String::new();
    let mut is_aside = false;
    for event in events.take_while(|it| *it != Event::End(end)) {
        match event {
            Event::InlineHtml(tag) if &*tag == ASIDE_START => {
                is_aside = true;
                text.truncate(text.trim_end().len());
            }
            Event::InlineHtml(tag) if &*tag == ASIDE_END => is_aside = false,
            _ if is_aside => {}
            Event::Text(words) => text += &words,
            Event::Code(code) => text += &format!("`{code}`"),
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            _ => {}
        }
    }
    text
}

/// What stands between backticks.
pub fn code_in(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_no_advice_on_the_command_line() {
        let all = serde_json::to_string(&sections()).unwrap();
        for advice in ["`--", " --", "quandary ", "$ ", "The tutorial"] {
            assert!(!all.contains(advice), "{advice}");
        }
        assert!(all.contains("A line such as `stars: 2` in a puzzle sets that `given`."));
    }

    #[test]
    fn each_section_that_is_left_out_exists() {
        for (page, left_out) in PAGES {
            let sections = read(page);
            for title in left_out {
                assert!(sections.iter().any(|it| it.title == *title), "{title}");
            }
        }
    }
}

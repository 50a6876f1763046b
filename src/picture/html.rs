//! A document as one web page that loads nothing else.

use std::fmt::Write;

use html_escape::encode_text;

use super::document::{Block, Document, Panel};
use super::svg;
use crate::budget::Budget;
use crate::protocol::Result;

const STYLE: &str = "body{font:16px/1.5 system-ui,sans-serif;color:#1d2129;max-width:52rem;margin:2rem auto;padding:0 1rem}\
header,figure{text-align:center}header p,caption,figcaption{color:#6b7280;font-size:.875rem}\
svg{max-width:100%;height:auto}figure{margin:0}.figures{display:grid;gap:1.5rem;margin:1.5rem 0}\
.wide svg{width:100%}.table{overflow-x:auto}table{border-collapse:collapse;width:100%;margin:1rem 0;font-size:.875rem}\
caption{text-align:left}th{border-bottom:1px solid}td,th{padding:.15rem .5rem;text-align:right}\
td:first-child,th:first-child{text-align:left}tr:nth-child(odd) td{background:#eef0f3}nav a{display:block}";

/// A panel is one box on a line, which printing never splits.
const PANEL_STYLE: &str = ".panel{display:inline-flex;flex-wrap:wrap;gap:0 1rem;vertical-align:top;\
max-width:100%;margin:0 .75rem 1.25rem 0;text-align:left;break-inside:avoid}.panel svg{align-self:start}\
.panel figcaption{flex:1 1 15rem;min-width:0;color:inherit;padding-left:.5rem;overflow-wrap:anywhere}\
.panel p{margin:0}@media print{body{zoom:.75;max-width:none;margin:0}}";

/// A panel whose text has more letters than this takes the page's width.
const MOST_IN_A_COLUMN: usize = 240;

/// In pixels.
const NARROWEST_PANEL: f64 = 180.0;

pub(super) fn write(document: &Document, budget: &Budget) -> Result<String> {
    let title = encode_text(&document.title);
    let has_panels = document.blocks.iter().any(|it| matches!(it, Block::Panels(_)));
    let panel_style = if has_panels { PANEL_STYLE } else { "" };
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title>\n<style>{STYLE}{panel_style}</style>\n<header><h1>{title}</h1>"
    );
    document
        .subtitles
        .iter()
        .try_for_each(|line| writeln!(page, "<p>{}</p>", encode_text(line)))?;
    page += "</header>\n";
    let mut headings = document.headings().zip(1..).peekable();
    if headings.peek().is_some() {
        page += "<nav><h2>Contents</h2>";
        for (heading, number) in document.headings().zip(1..) {
            writeln!(page, "<a href=\"#part-{number}\">{}</a>", encode_text(&heading))?;
        }
        page += "</nav>\n";
    }
    for block in &document.blocks {
        match block {
            Block::Heading(_) => {
                let (heading, number) = headings.next().unwrap_or_default();
                writeln!(page, "<h2 id=\"part-{number}\">{}</h2>", encode_text(&heading))?;
            }
            Block::Paragraph(text) => writeln!(page, "<p>{}</p>", encode_text(text))?,
            Block::Table(caption, rows) => {
                write!(
                    page,
                    "<div class=\"table\"><table><caption>{}</caption>",
                    encode_text(caption)
                )?;
                for (row, tag) in
                    rows.iter().zip(std::iter::once("th").chain(std::iter::repeat("td")))
                {
                    let cells: String = row
                        .iter()
                        .map(|it| format!("<{tag}>{}</{tag}>", encode_text(it)))
                        .collect();
                    writeln!(page, "<tr>{cells}</tr>")?;
                }
                page += "</table></div>\n";
            }
            Block::Figures { figures, across, .. } => {
                let class = if *across == 1 { "figures wide" } else { "figures" };
                write!(
                    page,
                    "<div class=\"{class}\" style=\"grid-template-columns:repeat({across},1fr)\">"
                )?;
                for (caption, drawing) in figures {
                    let picture = svg::write(drawing, budget)?;
                    let caption = encode_text(caption);
                    writeln!(page, "<figure>{picture}<figcaption>{caption}</figcaption></figure>")?;
                }
                page += "</div>\n";
            }
            Block::Picture(drawing) => {
                writeln!(page, "<div>{}</div>", svg::write(drawing, budget)?)?
            }
            Block::Panels(panels) => {
                let widths = panels.iter().map(|it| it.picture.frame().width());
                let width = widths.fold(NARROWEST_PANEL, f64::max);
                for panel in panels {
                    write_panel(panel, width, &mut page, budget)?;
                }
            }
        }
    }
    Ok(page + "</html>\n")
}

fn write_panel(panel: &Panel, width: f64, page: &mut String, budget: &Budget) -> Result<()> {
    let is_long = panel.text.chars().count() > MOST_IN_A_COLUMN;
    let width = if is_long { "100%".into() } else { format!("{width}px") };
    let picture = svg::write(&panel.picture, budget)?;
    write!(page, "<figure class=\"panel\" style=\"width:{width}\">{picture}")?;
    write!(page, "<figcaption><b>{}</b>", encode_text(&panel.title))?;
    for (depth, line) in panel.lines() {
        let indent =
            if depth > 0 { format!(" style=\"margin-left:{depth}em\"") } else { "".into() };
        write!(page, "<p{indent}>{}</p>", encode_text(line))?;
    }
    Ok(writeln!(page, "</figcaption></figure>")?)
}

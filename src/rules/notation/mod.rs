//! How a rule file's puzzles are written. This cuts a text into cells, parts and tokens, and needs only the file.
//!
//! A file of plain layers has one grid (`page`). A pencil puzzle has labelled `parts`, which make a `sheet`.

pub(super) mod drawings;
pub(super) mod faces;
pub(super) mod margins;
pub(super) mod page;
pub(super) mod parts;
pub(super) mod pieces;
pub(super) mod settings;
pub(super) mod sheet;
pub(super) mod split;
pub(super) mod tokens;

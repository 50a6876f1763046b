//! What a kind supplies so that its puzzles can be set in a form.

use crate::protocol::FormList;
use crate::text::Text;

/// Both take any text, since a puzzle that is being set may not be readable yet.
#[derive(Clone, Copy)]
pub(crate) struct FormEditor {
    /// The text as fields, unless it is too long for a form.
    pub form: fn(Text<'_>) -> Option<Vec<FormList>>,
    /// The text with some more clues.
    pub with_clues: fn(Text<'_>, &[&str]) -> String,
}

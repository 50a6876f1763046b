//! A `show` declaration of a file of moves, which says how a state is drawn.

use super::Expr;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) enum StateLook {
    /// Numbers on a grid, with a gap.
    Tiles,
    /// Cells of one value that touch are a piece.
    Blocks,
    Pegs,
    /// Some cells to get to.
    Target,
    /// Disks on pegs.
    Towers,
    /// Blocks on each other.
    Stacks,
    Jugs,
    /// Two banks, with a boat or a bridge between.
    River,
    Footbridge,
}

impl StateLook {
    #[rustfmt::skip]
    pub const NAMED: [(&str, Self); 9] = [
        ("tiles", Self::Tiles), ("blocks", Self::Blocks), ("pegs", Self::Pegs), ("target", Self::Target),
        ("towers", Self::Towers), ("stacks", Self::Stacks), ("jugs", Self::Jugs), ("river", Self::River),
        ("footbridge", Self::Footbridge),
    ];

    pub fn is_on_board(self) -> bool {
        matches!(self, Self::Tiles | Self::Blocks | Self::Pegs | Self::Target)
    }
}

/// `show a, b as look with c`
pub(in crate::rules) struct Display {
    /// Variables; or for a target, a list of cells.
    pub subjects: Vec<Expr>,
    pub look: StateLook,
    pub with: Option<Expr>,
}

impl Display {
    /// Whether it draws a variable.
    pub fn shows(&self, item: usize) -> bool {
        self.subjects.iter().chain(&self.with).any(|it| it.item() == Some(item))
    }
}

//! What every move keeps, or changes by little. A person can check these arguments.

mod remainder;
mod tally;

pub(crate) use remainder::Remainder;
pub(super) use remainder::remainders;
pub(crate) use tally::{Counted, Gap};
pub(super) use tally::{Tally, TallyBound};

/// Why there is no plan.
pub(crate) enum Proof {
    /// A search tried every state that is not plainly lost.
    Exhausted,
    /// The goal asks for a value, or for two together, that no moves bring about.
    OutOfReach,
    /// A count must move one way, and no move takes it that way.
    Count(Gap),
    /// Each goal differs from the start in one of these.
    Remainders(Vec<Remainder>),
}

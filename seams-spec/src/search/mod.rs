//! Finds the shortest texts that lead one or more specs, run side by side, to chosen seams.
//!
//! A path through a spec's automaton gives the context of one seam, but not the text that leads to
//! its state, and the two can contradict each other. So:
//!
//! 1. `letters` sorts tokens so finely that no spec tells two of a sort apart.
//! 2. `survey` multiplies the automata, and lists for each reachable state the `contexts` of each
//!    goal and of each way to another state.
//! 3. `window` fits those together, from a goal back to the start of a text.

mod contexts;
mod letters;
mod limit;
mod rule_texts;
mod surroundings;
mod survey;
mod window;

pub use letters::Dispute;
pub use limit::TooLarge;
pub use rule_texts::rule_texts;
pub use surroundings::{Cut, Following, Preceding, Surroundings};
pub use survey::{Judgement, Meeting, Rules, Survey};
pub use window::{Found, Search};

//! Finds, from the automata, each kind of text on which two specs differ.
//!
//! A kind is the two rules at the first seam whose effects differ. Every text that the specs split
//! differently is of some kind, or else has a character that they cut into different tokens.

use seams_tools::search::{Dispute, Found, Rules, Search, Survey, TooLarge};

use super::{Version, differ_on, effect, tokens};

/// All that was learnt of two specs.
pub(crate) struct Comparison {
    /// A witness of each kind, shortest first.
    pub(super) witnesses: Vec<Found>,
    /// The kinds that were neither shown nor ruled out.
    pub(super) undecided: Vec<Rules>,
    /// The characters that are cut differently, with a witness if one was found.
    pub(super) disputes: Vec<(Dispute, Option<Found>)>,
    /// How many pairs of states were explored.
    pub(super) state_count: usize,
}

impl Comparison {
    pub(crate) fn new(versions: &[Version; 2]) -> Result<Self, TooLarge> {
        let specs = versions.each_ref().map(|version| &version.spec);
        let survey = Survey::new(&specs, &|meeting| effect::judge(specs.map(|spec| &spec.model), meeting))?;
        let (mut witnesses, mut undecided) = (Vec::new(), Vec::new());
        for rules in survey.goals() {
            match survey.search(rules, &|found| differ_on(versions, &found.text)) {
                Search::Found(found) => witnesses.push(found),
                Search::GaveUp => undecided.push(rules.clone()),
                Search::Impossible => {}
            }
        }
        witnesses.sort_by_key(|found| found.text.len());
        let disputes = tokens::witnesses(versions, survey.disputes())?;
        Ok(Self { witnesses, undecided, disputes, state_count: survey.state_count() })
    }

    /// Whether it is proved that no text tells the specs apart.
    pub(crate) fn proves_equality(&self) -> bool {
        self.witnesses.is_empty() && self.undecided.is_empty() && self.disputes.is_empty()
    }
}

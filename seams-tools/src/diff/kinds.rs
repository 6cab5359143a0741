//! Finds, from the automata, each kind of text on which two specs differ.
//!
//! A kind is the two rules at the first seam whose effects differ. Every text that the specs split
//! differently is of some kind, or else has a character that they cut into different tokens.

use seams_spec::search::{Dispute, Found, Rules, Search, Survey, TooLarge};

use super::version::{Version, differ_on};
use super::{effect, tokens};

/// Unrelated specs can have hundreds of kinds that are hard to settle. So many get a long search.
const LONG_SEARCHES: usize = 12;

/// All that was learnt of two specs.
pub(super) struct Kinds {
    /// A witness of each kind, shortest first.
    pub(super) witnesses: Vec<Found>,
    /// The kinds that were neither shown nor ruled out.
    pub(super) undecided: Vec<Rules>,
    /// The characters that are cut differently, with a witness if one was found.
    pub(super) disputes: Vec<(Dispute, Option<Found>)>,
    /// How many pairs of states were explored.
    pub(super) state_count: usize,
}

pub(super) fn survey(
    versions: &[Version; 2],
    is_left_out: &dyn Fn(&str) -> bool,
) -> Result<Survey, TooLarge> {
    let specs = versions.each_ref().map(|version| &version.spec);
    Survey::new(&specs, is_left_out, &|meeting| {
        effect::judge(specs.map(|spec| &spec.model), versions[0].has_roles, meeting)
    })
}

/// Looks for a text of one kind on which the specs do differ.
pub(super) fn witness(versions: &[Version; 2], survey: &Survey, rules: &Rules) -> Search {
    survey.search(rules, &|found| differ_on(versions, &found.text))
}

impl Kinds {
    pub(super) fn new(versions: &[Version; 2], survey: &Survey) -> Result<Self, TooLarge> {
        let (mut witnesses, mut undecided) = (Vec::new(), Vec::new());
        let mut long_searches = 0..LONG_SEARCHES;
        for rules in survey.goals() {
            let search = match survey.search_briefly(rules, &|found| differ_on(versions, &found.text)) {
                Search::GaveUp if long_searches.next().is_some() => witness(versions, survey, rules),
                search => search,
            };
            match search {
                Search::Found(found) => witnesses.push(found),
                Search::GaveUp => undecided.push(rules.clone()),
                Search::Impossible => {}
            }
        }
        witnesses.sort_by_key(|found| found.text.len());
        let disputes = tokens::witnesses(versions, survey.disputes())?;
        Ok(Self { witnesses, undecided, disputes, state_count: survey.state_count() })
    }
}

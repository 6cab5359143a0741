//! Holds two specs, to compare them on every text or on one.

use seams_spec::{Faults, Spec};
use seams_text::Layout;

use super::kinds::{self, Kinds, survey};
use super::lists::{self, Edit};
use super::outcome::{Comparison, Difference, ListChange};
use super::places::{self, Change};
use super::tokens;
use super::version::{Version, differ_on};
use seams_spec::search::{Dispute, Found, Search, TooLarge};

/// How many kinds are searched where one witness will do.
const KINDS_TRIED: usize = 6;

pub(crate) enum Glimpse {
    Equal,
    /// With what each makes of one text.
    Differ([String; 2]),
    Unknown,
}

/// An old spec and a new one.
#[derive(Debug)]
pub struct Diff([Version; 2]);

impl Diff {
    /// Compiles both.
    ///
    /// # Errors
    /// If the tables of one would pass a limit of their layout.
    pub fn new(old: Spec, new: Spec) -> Result<Self, Faults> {
        Version::both(old, new).map(Self)
    }

    /// The old spec and the new.
    pub(crate) fn specs(&self) -> [&Spec; 2] {
        self.0.each_ref().map(|version| &version.spec)
    }

    /// Finds how they differ, or proves that they do not. Entries that were added to a word list or
    /// taken from it are one difference, however many kinds they make.
    ///
    /// # Errors
    /// If their product is too large.
    pub fn compare(&self) -> Result<Comparison, TooLarge> {
        let edits = lists::edits(self.specs());
        if edits.is_empty() {
            return self.compare_by_kind();
        }
        let rest = survey(&self.0, &|word| edits.iter().any(|edit| edit.has(word)))?;
        let rest = Kinds::new(&self.0, &rest)?;
        let lists = edits.iter().map(|edit| self.list_change(edit, &edits)).collect::<Result<_, _>>()?;
        let comparison = Comparison::new(&self.0, &rest, lists);
        if !comparison.kinds.is_empty() || comparison.lists.iter().any(|list| list.example.is_some()) {
            return Ok(comparison);
        }
        // Entries can move between lists and change nothing, which only the whole comparison proves.
        let whole = self.compare_by_kind()?;
        Ok(if whole.equal { whole } else { comparison })
    }

    /// As [`Self::compare`], with each kind by itself.
    ///
    /// # Errors
    /// If their product is too large.
    pub fn compare_by_kind(&self) -> Result<Comparison, TooLarge> {
        Ok(Comparison::new(&self.0, &Kinds::new(&self.0, &survey(&self.0, &|_| false)?)?, Vec::new()))
    }

    fn list_change(&self, edit: &Edit<'_>, all: &[Edit<'_>]) -> Result<ListChange, TooLarge> {
        let survey = survey(&self.0, &|word| !edit.has_exactly(word) && all.iter().any(|it| it.has(word)))?;
        let shows = |found: &Found| edit.is_in(&found.text) && differ_on(&self.0, &found.text);
        let searches = survey.goals().map(|rules| survey.search(rules, &shows));
        let witness = possible(searches).filter_map(Search::found).min_by_key(oddness);
        let mut example = witness.map(|found| Difference::shown(&self.0, &found));
        if example.is_none() {
            let is_own = |it: &&Dispute| it.phrases.iter().any(|phrase| edit.has_exactly(phrase));
            let disputes: Vec<Dispute> = survey.disputes().iter().filter(is_own).cloned().collect();
            let mut tried = tokens::witnesses(&self.0, &disputes)?.into_iter();
            example = tried.find_map(|(it, found)| Some(Difference::disputed(&self.0, &it, Some(&found?))));
        }
        Ok(ListChange::new(edit, example))
    }

    /// Whether they differ at all, at a bounded cost.
    pub(crate) fn glimpse(&self) -> Glimpse {
        let Ok(survey) = survey(&self.0, &|_| false) else { return Glimpse::Unknown };
        let searches = survey.goals().map(|rules| kinds::witness(&self.0, &survey, rules));
        let mut possible = possible(searches).peekable();
        if possible.peek().is_none() && survey.disputes().is_empty() {
            return Glimpse::Equal;
        }
        let results = |found: Found| self.0.each_ref().map(|version| version.result(&found.text));
        let plainest = possible.filter_map(Search::found).min_by_key(oddness);
        plainest.map_or(Glimpse::Unknown, |found| Glimpse::Differ(results(found)))
    }

    /// Calls `visit` with each place in `text` where their sentences or dialog differ.
    ///
    /// # Errors
    /// The first that `visit` gives.
    pub fn try_for_each_change<E>(
        &self,
        text: &[u8],
        layout: Layout,
        visit: impl FnMut(Change) -> Result<(), E>,
    ) -> Result<(), E> {
        let layout = layout.resolve(text);
        let view = layout.view_bytes(text);
        places::changes(self.0.each_ref().map(|version| version.sentences(&view, layout)), text)
            .try_for_each(visit)
    }
}

/// The first few searches whose kinds are not ruled out.
fn possible(searches: impl Iterator<Item = Search>) -> impl Iterator<Item = Search> {
    searches.filter(|search| !matches!(search, Search::Impossible)).take(KINDS_TRIED)
}

/// Sorts witnesses so that the first reads best.
fn oddness(Found { text, .. }: &Found) -> impl Ord + use<> {
    (!text.is_ascii(), text.iter().filter(|it| !it.is_ascii_alphabetic()).count(), text.len())
}

//! What a comparison found, as data.

use seams_spec::model::{Role, RuleId};
use serde::Serialize;

use super::kinds::Kinds;
use super::lists::Edit;
use super::tokens;
use super::version::Version;
use crate::origin::Origin;
use crate::wording::{self, counted, spell};
use seams_spec::search::{Dispute, Found, Rules};

const NO_SEAM: &str = "no seam";

/// How two specs differ. Every text that tells them apart has an entry of one of its `lists`, or is of one of its `kinds`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Whether it is proved that no text tells them apart.
    pub equal: bool,
    /// The word lists whose entries differ.
    pub lists: Vec<ListChange>,
    /// The other kinds of difference. Those that move a cut are first, and the undecided last.
    pub kinds: Vec<Difference>,
    /// How many pairs of states were explored.
    pub states: usize,
}

/// The entries that a word list has in only one of the specs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ListChange {
    /// Its name.
    pub list: String,
    /// Those that only the new spec has.
    pub added: Vec<String>,
    /// Those that only the old one has.
    pub removed: Vec<String>,
    /// One difference that they make, if one was found.
    pub example: Option<Difference>,
}

impl ListChange {
    pub(super) fn new(edit: &Edit<'_>, example: Option<Difference>) -> Self {
        let [removed, added] =
            edit.only.each_ref().map(|side| side.iter().map(|&entry| entry.into()).collect());
        Self { list: edit.list.into(), added, removed, example }
    }
}

/// One kind of difference: the two rules at the first seam where the specs part ways.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// A whole text that shows it, with the mark between `⟦` and `⟧`. With none, the kind is undecided.
    pub witness: Option<String>,
    /// Whether no witness has fewer tokens.
    pub shortest: bool,
    /// Which characters or phrases are the cause, if the specs cut some into different tokens.
    pub tokens: Option<String>,
    /// What the old spec does, and the new.
    pub sides: [Side; 2],
}

/// What one spec does with a witness.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Side {
    /// The witness, with `|` where each later sentence starts and `⟨pair: …⟩` around dialog.
    pub result: Option<String>,
    /// What happens at the mark, in words.
    pub decision: Option<String>,
    /// The rule that decides it, unless it is no seam.
    pub rule: Option<Origin>,
}

impl Comparison {
    pub(super) fn new(versions: &[Version; 2], found: &Kinds, lists: Vec<ListChange>) -> Self {
        let mut witnesses: Vec<&Found> = found.witnesses.iter().collect();
        witnesses.sort_by_cached_key(|found| !moves_a_cut(versions, &found.text));
        let witnesses = witnesses.into_iter().map(|found| Difference::shown(versions, found));
        let disputes =
            found.disputes.iter().map(|(it, found)| Difference::disputed(versions, it, found.as_ref()));
        let undecided = found.undecided.iter().map(|rules| Difference::undecided(versions, rules));
        let mut kinds: Vec<_> = witnesses.chain(disputes).chain(undecided).collect();
        kinds.sort_by_key(|kind| kind.witness.is_none());
        Self { equal: lists.is_empty() && kinds.is_empty(), lists, kinds, states: found.state_count }
    }
}

fn moves_a_cut([old, new]: &[Version; 2], text: &[u8]) -> bool {
    let [old, new] = [old, new].map(|version| version.splitter().sentences(text).map(|it| it.range()));
    old.ne(new)
}

impl Difference {
    pub(super) fn shown(versions: &[Version; 2], found: &Found) -> Self {
        let sides = versions.each_ref().map(|version| Side::at_mark(version, found));
        Self { witness: Some(spelt(found)), shortest: found.is_shortest, tokens: None, sides }
    }

    pub(super) fn disputed(versions: &[Version; 2], dispute: &Dispute, found: Option<&Found>) -> Self {
        let number: usize = dispute.chars.iter().map(|chars| chars.clone().count()).sum();
        let (what, separator) = match dispute.phrases.len() {
            0 => (counted(number, "character"), " "),
            phrases => (counted(phrases, "phrase"), ", "),
        };
        let samples: Vec<String> = tokens::samples(dispute).into_iter().take(5).collect();
        let chars = format!("{what} such as {}", spell(samples.join(separator).as_bytes()));
        let sides = [0, 1].map(|side| {
            let role = match (dispute.roles[side], number) {
                (Role::Word, 0) => "one word",
                (_, 0) => "several tokens",
                (Role::Word, _) => "part of a word",
                (Role::Whitespace, _) => "whitespace",
                (Role::Single, _) => "a token of its own",
            };
            let result = found.map(|found| versions[side].result(&found.text));
            Side { result, decision: Some(role.into()), rule: None }
        });
        Self { witness: found.map(spelt), shortest: false, tokens: Some(chars), sides }
    }

    fn undecided(versions: &[Version; 2], rules: &Rules) -> Self {
        let sides = [0, 1].map(|side| {
            let rule = rules[side].map(|rule| Origin::of(&versions[side].spec, rule));
            Side { result: None, decision: rule.is_none().then(|| NO_SEAM.into()), rule }
        });
        Self { witness: None, shortest: false, tokens: None, sides }
    }
}

impl Side {
    fn at_mark(version: &Version, found: &Found) -> Self {
        let seam = version.splitter().seams(&found.text[..]).find(|seam| seam.start == found.mark.start);
        let decision = seam.map_or(NO_SEAM.into(), |seam| {
            let state = seam.before.name();
            format!(
                "in {state}: {}",
                wording::outcome(wording::action(seam.action), state, seam.after.name())
            )
        });
        Self {
            result: Some(version.result(&found.text)),
            decision: Some(decision),
            rule: seam.map(|seam| Origin::of(&version.spec, RuleId::new(seam.rule.index()))),
        }
    }
}

fn spelt(found: &Found) -> String {
    wording::seam(&found.text, 0..found.text.len(), found.mark.clone())
}

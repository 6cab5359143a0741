//! Writes a comparison for people to read.

use seams_spec::model::Role;
use seams_spec::witness::spell;
use seams_tools::search::{Dispute, Found, Rules};

use super::kinds::Comparison;
use super::{SIGNS, Version, sentences, tokens};
use crate::wording::{self, counted};

const NO_SEAM: &str = "no seam";

/// A block for each kind of difference, and then the verdict.
pub(crate) fn write(versions: &[Version; 2], comparison: &Comparison) -> String {
    let Comparison { witnesses, undecided, disputes, .. } = comparison;
    let witnesses = witnesses.iter().map(|found| kind(versions, found));
    let disputes = disputes.iter().map(|(dispute, found)| disputed(versions, dispute, found.as_ref()));
    let undecided = undecided.iter().map(|rules| open_question(versions, rules));
    witnesses.chain(disputes).chain(undecided).chain([verdict(comparison)]).collect::<Vec<_>>().join("\n")
}

fn kind(versions: &[Version; 2], found: &Found) -> String {
    let note = if found.is_shortest { "" } else { "  (there may be a shorter witness)" };
    let sides = both(|side| {
        format!("{}\n    {}", result(&versions[side], &found.text), decision(&versions[side], found))
    });
    format!("{}{note}\n{sides}", spelt(found))
}

/// What one spec does at the witness's mark.
fn decision(version: &Version, found: &Found) -> String {
    let Some(seam) = version.splitter().seams(&found.text[..]).find(|seam| seam.start == found.mark.start)
    else {
        return NO_SEAM.into();
    };
    let (state, rule) = (seam.before.name(), &version.spec.model.rules[seam.rule.index()]);
    let outcome = wording::outcome(seam.action, state, seam.after.name());
    format!("in {state}: {outcome}, by {}", wording::rule(&version.spec, rule))
}

/// `text` with `|` where each later sentence starts, as in a spec's examples.
fn result(version: &Version, text: &[u8]) -> String {
    let (mut shown, mut at) = (Vec::new(), 0);
    for (index, sentence) in sentences(version.splitter(), text).enumerate() {
        let cut: &[u8] = if index == 0 { b"" } else { b"|" };
        shown.extend([&text[at..sentence.range.start], cut, &sentence.with_dialog(text)].concat());
        at = sentence.range.end;
    }
    spell(&[&shown, &text[at..]].concat())
}

fn disputed(versions: &[Version; 2], dispute: &Dispute, found: Option<&Found>) -> String {
    let number: usize = dispute.chars.iter().map(|chars| chars.clone().count()).sum();
    let samples: Vec<String> = tokens::samples(dispute).iter().take(5).map(char::to_string).collect();
    let chars = format!("{} such as {}", counted(number, "character"), spell(samples.join(" ").as_bytes()));
    let role = |side: usize| match dispute.roles[side] {
        Role::Word => "part of a word",
        Role::Whitespace => "whitespace",
        Role::Single => "a token of its own",
    };
    let Some(found) = found else { return format!("undecided: {chars}\n{}", both(|side| role(side).into())) };
    let sides = both(|side| format!("{}\n    {}", result(&versions[side], &found.text), role(side)));
    format!("{}  (one of {chars})\n{sides}", spelt(found))
}

fn open_question(versions: &[Version; 2], rules: &Rules) -> String {
    let sides = both(|side| {
        let spec = &versions[side].spec;
        rules[side].map_or(NO_SEAM.into(), |rule| wording::rule(spec, &spec.model.rules[rule.index()]))
    });
    format!("undecided: these can meet with different outcomes, but no text was found that shows it\n{sides}")
}

fn verdict(comparison: &Comparison) -> String {
    let shown_disputes = comparison.disputes.iter().filter(|(_, found)| found.is_some()).count();
    let shown = comparison.witnesses.len() + shown_disputes;
    let open = comparison.undecided.len() + comparison.disputes.len() - shown_disputes;
    match (shown, open) {
        (0, 0) => format!(
            "No difference: proved for every text, over {} of states.\n",
            counted(comparison.state_count, "pair")
        ),
        (0, _) => {
            format!(
                "Undecided: no witness was found, but {} of difference may exist.\n",
                counted(open, "kind")
            )
        }
        (_, 0) => format!("{} of difference, and proved to be all.\n", counted(shown, "kind")),
        _ => format!("{} of difference, and {open} undecided.\n", counted(shown, "kind")),
    }
}

fn spelt(found: &Found) -> String {
    wording::seam(&found.text, 0..found.text.len(), found.mark.clone())
}

fn both(describe: impl Fn(usize) -> String) -> String {
    SIGNS.iter().enumerate().map(|(side, sign)| format!("{sign} {}\n", describe(side))).collect()
}

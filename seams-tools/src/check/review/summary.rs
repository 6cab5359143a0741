//! A review in one screen of lines, for each form of the report to lay out.

use super::edits::{Edit, Waiver};
use super::run::{Place, Review};
use crate::check::faults::Fault;
use crate::diff::{Comparison, Difference, Side};
use crate::wording::{counted, grouped};

/// The most lines of each sort, and the most entries or keys in one line. JSON has them all.
const EDITS: usize = 6;
const OTHERS: usize = 4;
const ITEMS: usize = 8;

/// The most characters of one quotation.
const QUOTED: usize = 90;

/// A heading, a sentence, and the lines under it.
pub(in crate::check) struct Section {
    pub title: &'static str,
    pub lead: String,
    pub lines: Vec<String>,
}

/// Sets off all text that a spec or a corpus gave.
type Quote<'a> = &'a dyn Fn(&str) -> String;

pub(in crate::check) fn sections(review: &Review, faults: &[Fault<'_>], code: Quote<'_>) -> Vec<Section> {
    let quote = &|text: &str| match text.char_indices().nth(QUOTED) {
        Some((end, _)) => code(&format!("{}…", &text[..end])),
        None => code(text),
    };
    let sections = [
        Some(edits(review, quote)),
        Some(effect(review, quote)),
        Some(promises(review, faults, code, quote)),
        real_text(review, quote),
    ];
    sections.into_iter().flatten().collect()
}

/// The first few of `lines`, and how many more there are.
fn few(most: usize, lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = lines.collect();
    if lines.len() > most + 1 {
        let more = lines.drain(most..).count();
        lines.push(format!("and {} more", grouped(more)));
    }
    lines
}

fn edits(review: &Review, quote: Quote<'_>) -> Section {
    let line = |Edit { sort, name, how, added, removed }: &Edit| {
        let items = |items: &[String]| few(ITEMS, items.iter().map(|it| quote(it))).join(", ");
        let what = match (*how, added.is_empty(), removed.is_empty()) {
            ("removed", ..) | (_, true, true) => format!("is {how}"),
            ("added", ..) => format!("is added: {}", items(added)),
            (_, false, true) => format!("gains {}", items(added)),
            (_, true, false) => format!("loses {}", items(removed)),
            (_, false, false) => format!("gains {} and loses {}", items(added), items(removed)),
        };
        format!("The {sort} {} {what}", quote(name))
    };
    let lead = format!("{} from {}.", counted(review.edits.len(), "change"), quote(&review.base));
    Section { title: "What changed", lead, lines: few(EDITS, review.edits.iter().map(line)) }
}

fn effect(review: &Review, quote: Quote<'_>) -> Section {
    let title = "What that does";
    let Some(comparison @ Comparison { lists, kinds, .. }) = &review.differences else {
        return Section { title, lead: "The two cannot be compared.".into(), lines: vec![] };
    };
    let line = |Difference { sides: [old, new], .. }: &Difference| {
        let rule = new.rule.as_ref().map(|rule| format!(", by {}", quote(&rule.name))).unwrap_or_default();
        Some(format!("{} becomes {}{rule}", quote(old.result.as_ref()?), quote(new.result.as_ref()?)))
    };
    let entries = if lists.is_empty() { "" } else { "Texts with the changed entries may split anew. " };
    let is_edited = |side: &Side| {
        review
            .edits
            .iter()
            .any(|it| it.sort == "rule" && side.rule.as_ref().is_some_and(|rule| rule.name == it.name))
    };
    let (direct, others): (Vec<_>, Vec<_>) = kinds.iter().partition(|kind| kind.sides.iter().any(is_edited));
    let differences = lists.iter().filter_map(|list| list.example.as_ref()).chain(direct).chain(others);
    Section {
        title,
        lead: format!("{entries}{}", comparison.verdict()),
        lines: few(OTHERS, differences.filter_map(line)),
    }
}

fn promises(review: &Review, faults: &[Fault<'_>], code: Quote<'_>, quote: Quote<'_>) -> Section {
    let fault = |fault: &Fault<'_>| {
        let witness = fault.witness.as_ref().map(|it| format!(", as in {}", quote(&it.spelt())));
        format!("{}{}", code(&fault.message.replace('`', "")), witness.unwrap_or_default())
    };
    let waiver = |Waiver { sort, name, rule }: &Waiver| match (*sort, rule) {
        ("law", Some(rule)) => format!("The rule {} may now break the law {}", quote(rule), quote(name)),
        ("law", None) => format!("The law {} is now waived", quote(name)),
        _ => format!("The examples of {} are now waived", quote(name)),
    };
    let lead = match (faults.len(), review.waivers.len()) {
        (0, 0) => "None is broken, and none is newly waived.".into(),
        (faults, waivers) => format!("{} and {}.", counted(faults, "fault"), counted(waivers, "new waiver")),
    };
    let faults = few(OTHERS, faults.iter().map(fault));
    Section {
        title: "Laws and examples",
        lead,
        lines: [faults, few(OTHERS, review.waivers.iter().map(waiver))].concat(),
    }
}

fn real_text(review: &Review, quote: Quote<'_>) -> Option<Section> {
    let changed = review.changed?;
    let f1 = review
        .gold
        .map(|[old, new]| format!(" F1 goes from {:.2} to {:.2} ({:+.2}).", old.f1, new.f1, new.f1 - old.f1));
    let line = |Place { file, line, sides }: &Place| {
        let [old, new] = around_the_change(sides.each_ref().map(|side| side.join(" |")));
        format!("{}: {} becomes {}", quote(&format!("{file}:{line}")), quote(&old), quote(&new))
    };
    Some(Section {
        title: "In real text",
        lead: format!("It is split anew in {}.{}", counted(changed, "place"), f1.unwrap_or_default()),
        lines: review.places.iter().take(OTHERS).map(line).collect(),
    })
}

/// Each of two texts, from a little before where they first differ to a little after.
fn around_the_change(texts: [String; 2]) -> [String; 2] {
    const REACH: usize = 28;
    let at = std::iter::zip(texts[0].bytes(), texts[1].bytes()).take_while(|(old, new)| old == new).count();
    texts.map(|text| {
        let start =
            text[..text.floor_char_boundary(at.saturating_sub(REACH))].rfind(' ').map_or(0, |it| it + 1);
        let past = text.ceil_char_boundary(at + REACH);
        let end = text[past..].find(' ').map_or(text.len(), |len| past + len);
        // A script with no spaces is cut anywhere.
        let start = start.max(text.floor_char_boundary(at.saturating_sub(2 * REACH)));
        let cut_short = |is_cut| if is_cut { "…" } else { "" };
        format!("{}{}{}", cut_short(start > 0), &text[start..end], cut_short(end < text.len()))
    })
}

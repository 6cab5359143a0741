//! The commonest chunk, found without a search: whole sentences, by a size that can be counted off.

use super::End;
use super::balance::near_boundary;
use crate::known::Known;
use crate::level::Rank;
use crate::settings::Settings;
use crate::size::Unit;

/// What a [`Search`](super::Search) from `start` would give, and how many cuts that spends, unless it has
/// more to weigh than which cut has the best rank. The known cuts are all past `start`.
#[inline(always)]
pub(crate) fn whole_sentences(
    settings: &Settings<'_>,
    unit: Unit,
    known: &Known<'_>,
    start: usize,
) -> Option<(End, usize)> {
    let text = &known.text[start..];
    let reach = unit.reach(text, settings.max);
    if reach >= text.len() || known.settle(start + reach + 1).is_err() {
        return None;
    }
    let fitting = known.cuts.iter().take_while(|cut| cut.at <= start + reach);
    let (spent, &cut) = (1..).zip(fitting).max_by_key(|(_, cut)| cut.rank)?;
    let size = if reach == settings.max { cut.at - start } else { unit.count(&text[..cut.at - start]) };
    let (end, later) = (End { cut, size }, &Known { cuts: &known.cuts[spent..], ..*known });
    let has_words = matches!(known.word_from(start), Ok(Some(word)) if word < cut.at);
    let is_good = cut.rank >= Rank::SENTENCE && size >= settings.min && has_words;
    let is_good = is_good && matches!(known.leaves_ornament(cut.at), Ok(false));
    (is_good && matches!(near_boundary(later, start, end, settings.tiny()), Ok(None))).then_some((end, spent))
}

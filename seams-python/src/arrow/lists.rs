//! Makes a list for each row: of its sentences, or of its chunks.

use std::sync::Arc;

use arrow_array::builder::{
    BooleanBuilder, Int64Builder, LargeListBuilder, LargeStringBuilder, NullBufferBuilder,
    OffsetBufferBuilder,
};
use arrow_array::{Array, ArrayRef, LargeListArray, StructArray};
use arrow_schema::Field;
use pyo3::prelude::*;
use seams_text::Choice;

use super::capsules::ArrowColumn;
use super::gather::gather;
use super::rows::{self, Share};

pub(crate) fn sentences<'t>(
    choose: &(impl Fn(&str) -> Choice<'t> + Sync),
    column: &Bound<'_, PyAny>,
    details: bool,
    jobs: Option<isize>,
) -> PyResult<ArrowColumn> {
    rows::map(column, jobs, |shares| {
        let found = rows::each(shares, |share| Found::new(choose, &share, details));
        let found = found.into_iter().collect::<PyResult<Vec<_>>>()?;
        let (mut lists, mut nulls) = (OffsetBufferBuilder::new(0), NullBufferBuilder::new(0));
        for count in found.iter().flat_map(|share| &share.counts) {
            lists.push_length(count.unwrap_or(0));
            nulls.append(count.is_some());
        }
        let texts = gather(&Vec::from_iter(found.iter().map(|share| &share.texts[..])));
        Ok(list_of(if details { detailed(found, texts)? } else { texts }, lists, nulls))
    })
}

/// `split` gives the chunks of one row to the function that it is passed.
pub(crate) fn chunks(
    column: &Bound<'_, PyAny>,
    jobs: Option<isize>,
    split: impl Fn(&str, &mut dyn FnMut(&str)) -> PyResult<()> + Sync,
) -> PyResult<ArrowColumn> {
    let lists_of = |share: Share<'_>| -> PyResult<ArrayRef> {
        let mut lists =
            LargeListBuilder::new(LargeStringBuilder::with_capacity(share.bytes() / 64, share.bytes()));
        for text in share.texts() {
            let text = text?;
            text.map_or(Ok(()), |text| split(text, &mut |chunk| lists.values().append_value(chunk)))?;
            lists.append(text.is_some());
        }
        Ok(Arc::new(lists.finish()))
    };
    rows::map(column, jobs, |shares| {
        rows::join(&rows::each(shares, lists_of).into_iter().collect::<PyResult<Vec<_>>>()?)
    })
}

/// The sentences of one share.
#[derive(Default)]
struct Found<'a> {
    /// How many each row has, unless it is null.
    counts: Vec<Option<usize>>,
    texts: Vec<&'a str>,
    /// The rest is only for details.
    places: Places,
    span_counts: Vec<usize>,
    spans: Spans,
}

impl<'a> Found<'a> {
    fn new<'t>(choose: impl Fn(&str) -> Choice<'t>, share: &Share<'a>, details: bool) -> PyResult<Self> {
        let mut found = Self::default();
        for text in share.texts() {
            let count = text?.map(|text| found.split(choose(text), text, details));
            found.counts.push(count);
        }
        Ok(found)
    }

    /// Adds the sentences of a row, and returns how many there are.
    fn split(&mut self, choice: Choice<'_>, text: &'a str, details: bool) -> usize {
        let before = self.texts.len();
        choice.each_sentence(text, |range, sentence| {
            self.texts.push(&text[range.clone()]);
            if details {
                self.places.push(range.start, range.end);
                self.span_counts.push(sentence.dialog().inspect(|span| self.spans.push(span)).count());
            }
        });
        self.texts.len() - before
    }
}

/// A struct for each of the sentences that are `found`.
fn detailed(found: Vec<Found<'_>>, texts: ArrayRef) -> PyResult<ArrayRef> {
    let (mut places, mut dialog, mut spans) =
        (Places::default(), OffsetBufferBuilder::new(texts.len()), Vec::new());
    for share in found {
        places.starts.append_slice(share.places.starts.values_slice());
        places.ends.append_slice(share.places.ends.values_slice());
        share.span_counts.into_iter().for_each(|count| dialog.push_length(count));
        spans.push(share.spans.finish());
    }
    let dialog = list_of(rows::join(&spans)?, dialog, NullBufferBuilder::new(0));
    Ok(places.with([("text", texts), ("dialog", dialog)]))
}

fn list_of(items: ArrayRef, lengths: OffsetBufferBuilder<i64>, mut nulls: NullBufferBuilder) -> ArrayRef {
    let field = Arc::new(Field::new_list_field(items.data_type().clone(), true));
    Arc::new(LargeListArray::new(field, lengths.finish(), items, nulls.finish()))
}

#[derive(Default)]
struct Places {
    starts: Int64Builder,
    ends: Int64Builder,
}

impl Places {
    fn push(&mut self, start: usize, end: usize) {
        self.starts.append_value(start as i64);
        self.ends.append_value(end as i64);
    }

    /// Structs of `start`, `end` and `others`.
    fn with<const N: usize>(mut self, others: [(&str, ArrayRef); N]) -> ArrayRef {
        let own: [(_, ArrayRef); 2] =
            [("start", Arc::new(self.starts.finish())), ("end", Arc::new(self.ends.finish()))];
        let field = |(name, array): (&str, ArrayRef)| {
            (Arc::new(Field::new(name, array.data_type().clone(), true)), array)
        };
        Arc::new(StructArray::from(own.into_iter().chain(others).map(field).collect::<Vec<_>>()))
    }
}

#[derive(Default)]
struct Spans {
    places: Places,
    pairs: LargeStringBuilder,
    roles: LargeStringBuilder,
    continues: BooleanBuilder,
}

impl Spans {
    fn push(&mut self, span: &seams::Dialog<'_>) {
        self.places.push(span.start, span.end);
        self.pairs.append_value(span.pair);
        self.roles.append_option(span.role.map(|role| role.name()));
        self.continues.append_value(span.continues);
    }

    fn finish(mut self) -> ArrayRef {
        self.places.with([
            ("pair", Arc::new(self.pairs.finish())),
            ("role", Arc::new(self.roles.finish())),
            ("continues", Arc::new(self.continues.finish())),
        ])
    }
}

//! Makes a list for each row: of its sentences, or of its chunks.

use std::sync::Arc;

use arrow_array::builder::{
    ArrayBuilder, BooleanBuilder, Int64Builder, LargeListBuilder, LargeStringBuilder, NullBufferBuilder,
    OffsetBufferBuilder,
};
use arrow_array::{Array, ArrayRef, LargeListArray, StructArray};
use arrow_schema::Field;
use pyo3::prelude::*;
use seams::Splitter;
use seams_text::Layout;

use super::capsules::ArrowColumn;
use super::rows::{self, Share};

pub(crate) fn sentences(
    (splitter, layout): (Splitter<'_>, Layout),
    column: &Bound<'_, PyAny>,
    details: bool,
    jobs: Option<isize>,
) -> PyResult<ArrowColumn> {
    rows::map(column, jobs, |share| match details {
        true => detailed(splitter, layout, share),
        false => string_lists(share, |text, list| {
            each_sentence(splitter, layout, text, |sentence| list.append_value(&text[sentence.range()]));
            Ok(())
        }),
    })
}

/// `split` gives the chunks of one row to the function that it is passed.
pub(crate) fn chunks(
    column: &Bound<'_, PyAny>,
    jobs: Option<isize>,
    split: impl Fn(&str, &mut dyn FnMut(&str)) -> PyResult<()> + Sync,
) -> PyResult<ArrowColumn> {
    rows::map(column, jobs, |share| {
        string_lists(share, |text, list| split(text, &mut |it| list.append_value(it)))
    })
}

fn string_lists(
    share: &Share<'_>,
    fill: impl Fn(&str, &mut LargeStringBuilder) -> PyResult<()>,
) -> PyResult<ArrayRef> {
    let mut lists =
        LargeListBuilder::new(LargeStringBuilder::with_capacity(share.bytes() / 64, share.bytes()));
    for text in share.texts() {
        let text = text?;
        text.map_or(Ok(()), |text| fill(text, lists.values()))?;
        lists.append(text.is_some());
    }
    Ok(Arc::new(lists.finish()))
}

fn each_sentence(splitter: Splitter<'_>, layout: Layout, text: &str, take: impl FnMut(seams::Sentence<'_>)) {
    let layout = layout.resolve(text);
    layout.splitter(splitter).sentences(&*layout.view(text)).for_each(take);
}

fn detailed(splitter: Splitter<'_>, layout: Layout, share: &Share<'_>) -> PyResult<ArrayRef> {
    let (mut lists, mut nulls) = (OffsetBufferBuilder::new(0), NullBufferBuilder::new(0));
    let (mut places, mut texts) = (Places::default(), LargeStringBuilder::with_capacity(0, share.bytes()));
    let (mut dialog, mut spans) = (OffsetBufferBuilder::new(0), Spans::default());
    for text in share.texts() {
        let text = text?;
        let (whole, before) = (text.unwrap_or_default(), texts.len());
        each_sentence(splitter, layout, whole, |sentence| {
            places.push(sentence.range().start, sentence.range().end);
            texts.append_value(&whole[sentence.range()]);
            dialog.push_length(sentence.dialog().inspect(|span| spans.push(span)).count());
        });
        lists.push_length(texts.len() - before);
        nulls.append(text.is_some());
    }
    let dialog = list_of(spans.finish(), dialog, NullBufferBuilder::new(0));
    Ok(list_of(
        places.with([("text", Arc::new(texts.finish()) as ArrayRef), ("dialog", dialog)]),
        lists,
        nulls,
    ))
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

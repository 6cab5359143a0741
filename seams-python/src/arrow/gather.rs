//! Copies the sentences that several threads have found into one array, again on all of them.

use std::mem;
use std::sync::Arc;

use arrow_array::builder::OffsetBufferBuilder;
use arrow_array::{ArrayRef, LargeBinaryArray};

use super::rows;

/// The strings of all the shares, as binary values.
pub(super) fn gather(shares: &[&[&str]]) -> ArrayRef {
    let mut offsets = OffsetBufferBuilder::new(shares.iter().map(|share| share.len()).sum());
    let mut measure =
        |share: &&[&str]| share.iter().map(|it| it.len()).inspect(|&it| offsets.push_length(it)).sum();
    let sizes: Vec<usize> = shares.iter().map(&mut measure).collect();

    let mut values = vec![0; sizes.iter().sum()];
    let mut rest = &mut values[..];
    let tasks = shares.iter().zip(sizes).map(|(share, size)| (share, cut_off(&mut rest, size))).collect();
    rows::each(tasks, |(share, mut room): (_, &mut [u8])| {
        share.iter().for_each(|text| cut_off(&mut room, text.len()).copy_from_slice(text.as_bytes()));
    });
    Arc::new(LargeBinaryArray::new(offsets.finish(), values.into(), None))
}

fn cut_off<'a>(bytes: &mut &'a mut [u8], length: usize) -> &'a mut [u8] {
    let start;
    (start, *bytes) = mem::take(bytes).split_at_mut(length);
    start
}

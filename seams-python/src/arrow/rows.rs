//! Works through the rows of a column on several threads, without the interpreter lock.

use std::sync::Mutex;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, make_array};
use arrow_data::ArrayData;
use arrow_data::transform::MutableArrayData;
use arrow_schema::DataType;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::capsules::{self, ArrowColumn, fault};
use crate::batch::{THREAD_BYTES, on_threads, thread_count};

/// The rows that one thread takes.
pub(super) struct Share<'a> {
    first: usize,
    rows: &'a [Option<&'a [u8]>],
}

impl<'a> Share<'a> {
    pub(super) fn bytes(&self) -> usize {
        self.rows.iter().flatten().map(|row| row.len()).sum()
    }

    /// Each row's text, unless it is null. Arrow's producers do not all check that a string is UTF-8.
    pub(super) fn texts(&self) -> impl Iterator<Item = PyResult<Option<&'a str>>> {
        (self.first..).zip(self.rows).map(|(index, row)| {
            let text = row.map(simdutf8::basic::from_utf8).transpose();
            text.map_err(|_| PyValueError::new_err(format!("row {index} of the column is not UTF-8")))
        })
    }
}

/// The column that `work` makes of the shares of `column`, of which there is one for each thread.
pub(super) fn map(
    column: &Bound<'_, PyAny>,
    jobs: Option<isize>,
    work: impl Fn(Vec<Share<'_>>) -> PyResult<ArrayRef> + Sync,
) -> PyResult<ArrowColumn> {
    let arrays = capsules::strings(column)?;
    column.py().detach(|| {
        let arrays: Vec<_> = arrays.iter().map(as_binary).collect::<PyResult<_>>()?;
        let rows: Vec<_> = arrays.iter().flat_map(rows).collect();
        let all = Share { first: 0, rows: &rows };
        work(shares(&all, thread_count(jobs, rows.len().min(all.bytes() / THREAD_BYTES))?))
            .map(ArrowColumn::new)
    })
}

/// What `work` gives for each task, in order, with a thread for each.
pub(super) fn each<T: Send, R: Send>(tasks: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let (count, mut results) = (tasks.len(), Vec::from_iter(tasks.iter().map(|_| None)));
    let queue = Mutex::new(tasks.into_iter().zip(&mut results));
    let next_task = || queue.lock().ok()?.next();
    on_threads(count, || {
        while let Some((task, result)) = next_task() {
            *result = Some(work(task));
        }
    });
    results.into_iter().flatten().collect()
}

/// The same strings as bytes. That checks their offsets, which nothing has yet done.
fn as_binary(strings: &ArrayRef) -> PyResult<ArrayRef> {
    let binary = match strings.data_type() {
        DataType::Utf8 => DataType::Binary,
        DataType::LargeUtf8 => DataType::LargeBinary,
        DataType::Utf8View => DataType::BinaryView,
        DataType::Dictionary(..) => {
            let dictionary = strings.as_any_dictionary();
            return Ok(dictionary.with_values(as_binary(dictionary.values())?));
        }
        _ => return Ok(strings.clone()),
    };
    strings.to_data().into_builder().data_type(binary).build().map(make_array).map_err(fault)
}

fn rows(binary: &ArrayRef) -> Vec<Option<&[u8]>> {
    match binary.data_type() {
        DataType::Binary => binary.as_binary::<i32>().iter().collect(),
        DataType::LargeBinary => binary.as_binary::<i64>().iter().collect(),
        DataType::BinaryView => binary.as_binary_view().iter().collect(),
        DataType::Dictionary(..) => {
            let dictionary = binary.as_any_dictionary();
            let (keys, values) = (dictionary.normalized_keys(), rows(dictionary.values()));
            keys.into_iter()
                .enumerate()
                .map(|(row, key)| values[key].filter(|_| binary.is_valid(row)))
                .collect()
        }
        _ => vec![None; binary.len()],
    }
}

/// At least one share and at most `count`, with much the same bytes in each.
fn shares<'a>(all: &Share<'a>, count: usize) -> Vec<Share<'a>> {
    let (size, mut shares) = (all.bytes() / count + 1, Vec::new());
    let (mut first, mut bytes) = (0, 0);
    for (index, row) in all.rows.iter().enumerate() {
        let length = row.map_or(0, <[u8]>::len);
        if index > first && bytes + length / 2 >= size * (shares.len() + 1) {
            shares.push(Share { first, rows: &all.rows[first..index] });
            first = index;
        }
        bytes += length;
    }
    shares.push(Share { first, rows: &all.rows[first..] });
    shares
}

pub(super) fn join(parts: &[ArrayRef]) -> PyResult<ArrayRef> {
    if let [only] = parts {
        return Ok(only.clone());
    }
    let parts: Vec<ArrayData> = parts.iter().map(Array::to_data).collect();
    let mut joined =
        MutableArrayData::new(parts.iter().collect(), false, parts.iter().map(ArrayData::len).sum());
    for (index, part) in parts.iter().enumerate() {
        joined.try_extend(index, 0, part.len()).map_err(fault)?;
    }
    Ok(make_array(joined.freeze()))
}

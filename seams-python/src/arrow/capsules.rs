//! Takes arrays from capsules, and gives them back in others.

#![expect(unsafe_code, reason = "a capsule is a bare pointer, of which only its name tells the type")]

use std::sync::Arc;

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow_array::ffi_stream::ArrayStreamReader;
use arrow_array::{Array, ArrayReader, ArrayRef, NullArray, make_array};
use arrow_schema::{ArrowError, DataType, Field, FieldRef};
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyIterator, PyList};

use super::recast::recast;
use super::values::value;

/// An Arrow array. Give it to `pyarrow.array`, `polars.Series` or a pandas frame, or iterate over it.
#[pyclass(module = "seams", frozen)]
pub(crate) struct ArrowColumn {
    array: ArrayRef,
    /// The array's type, but with strings for its binary values.
    data_type: DataType,
}

impl ArrowColumn {
    /// Each binary value in `array` must have been a `str`. The two have one layout, and making an array of
    /// strings would check them all again.
    pub(super) fn new(array: ArrayRef) -> Self {
        Self { data_type: with_strings(array.data_type()), array }
    }

    fn as_requested(&self, schema: &Bound<'_, PyCapsule>) -> PyResult<Self> {
        let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
        // SAFETY: The capsule is borrowed, and its name promises a schema.
        let data_type = DataType::try_from(unsafe { schema.as_ref() }).map_err(fault)?;
        let array = if data_type == self.data_type {
            Some(self.array.clone())
        } else {
            recast(&self.array, &data_type)
        };
        let refusal = || PyTypeError::new_err(format!("cannot give {} as {data_type}", self.data_type));
        Ok(Self { array: array.ok_or_else(refusal)?, data_type })
    }
}

fn with_strings(data_type: &DataType) -> DataType {
    let inner =
        |field: &FieldRef| Arc::new(Field::clone(field).with_data_type(with_strings(field.data_type())));
    match data_type {
        DataType::LargeBinary => DataType::LargeUtf8,
        DataType::LargeList(item) => DataType::LargeList(inner(item)),
        DataType::Struct(fields) => DataType::Struct(fields.iter().map(inner).collect()),
        other => other.clone(),
    }
}

#[pymethods]
impl ArrowColumn {
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyCapsule>>,
    ) -> PyResult<(Bound<'py, PyCapsule>, Bound<'py, PyCapsule>)> {
        let requested = requested_schema.map(|schema| self.as_requested(&schema)).transpose()?;
        let Self { array, data_type } = requested.as_ref().unwrap_or(self);
        let schema = FFI_ArrowSchema::try_from(Field::new("", data_type.clone(), true));
        let schema = PyCapsule::new_with_value(py, schema.map_err(fault)?, c"arrow_schema")?;
        Ok((schema, PyCapsule::new_with_value(py, FFI_ArrowArray::new(&array.to_data()), c"arrow_array")?))
    }

    fn __len__(&self) -> usize {
        self.array.len()
    }

    fn __getitem__<'py>(&self, py: Python<'py>, row: isize) -> PyResult<Bound<'py, PyAny>> {
        let row = if row < 0 { self.array.len().checked_add_signed(row) } else { Some(row.unsigned_abs()) };
        let row = row.filter(|&row| row < self.array.len());
        value(py, &self.array, row.ok_or_else(|| PyIndexError::new_err("the column has no such row"))?)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let rows = (0..self.array.len()).map(|row| value(py, &self.array, row));
        PyList::new(py, rows.collect::<PyResult<Vec<_>>>()?)?.try_iter()
    }

    fn __repr__(&self) -> String {
        format!("<ArrowColumn of {} rows: {}>", self.array.len(), self.data_type)
    }
}

/// The arrays of a column of strings, which share its memory.
pub(super) fn strings(column: &Bound<'_, PyAny>) -> PyResult<Vec<ArrayRef>> {
    if let Some(export) = column.getattr_opt("__arrow_c_stream__")? {
        let capsule = export.call0()?.cast_into::<PyCapsule>()?;
        let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
        // SAFETY: A live capsule of this name holds a stream, which the protocol lets us move out.
        let reader = unsafe { ArrayStreamReader::from_raw(stream.cast().as_ptr()) }.map_err(fault)?;
        // Polars gives this type a buffer, which the reader refuses.
        if reader.field().data_type().is_null()
            && let Ok(length) = column.len()
        {
            return Ok(vec![Arc::new(NullArray::new(length))]);
        }
        reader.map(|array| checked(array.map_err(fault)?)).collect()
    } else if let Some(export) = column.getattr_opt("__arrow_c_array__")? {
        let (schema, array): (Bound<'_, PyCapsule>, Bound<'_, PyCapsule>) = export.call0()?.extract()?;
        let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
        let array = array.pointer_checked(Some(c"arrow_array"))?.cast();
        // SAFETY: The capsules live to the end of this block, and their names promise an array and its schema.
        let data =
            unsafe { from_ffi(FFI_ArrowArray::from_raw(array.as_ptr()), schema.as_ref()) }.map_err(fault)?;
        Ok(vec![checked(make_array(data))?])
    } else {
        let (found, example) = (column.get_type().name()?, "such as a pyarrow.Array or a polars.Series");
        Err(PyTypeError::new_err(format!("column must be an Arrow column, {example}, not {found}")))
    }
}

/// A column with no values has whichever type its library guessed, so any will do.
fn checked(array: ArrayRef) -> PyResult<ArrayRef> {
    let found = array.data_type();
    let advice = match found {
        DataType::Struct(_) => "pick one column of the table",
        _ if array.logical_null_count() == array.len() => return Ok(Arc::new(NullArray::new(array.len()))),
        DataType::Dictionary(_, values) if values.is_string() => return Ok(array),
        _ if found.is_string() => return Ok(array),
        _ => "cast it first",
    };
    Err(PyTypeError::new_err(format!("column must hold strings, not {found}; {advice}")))
}

pub(super) fn fault(error: ArrowError) -> PyErr {
    PyValueError::new_err(error.to_string())
}

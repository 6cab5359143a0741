//! Takes arrays from capsules, and gives them back in others.

#![expect(unsafe_code, reason = "a capsule is a bare pointer, of which only its name tells the type")]

use std::sync::Arc;

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow_array::ffi_stream::ArrayStreamReader;
use arrow_array::{Array, ArrayReader, ArrayRef, make_array};
use arrow_schema::{ArrowError, DataType, Field, FieldRef};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

/// An Arrow array. Give it to `pyarrow.array`, `polars.Series` or anything else that reads Arrow.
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
    /// The protocol lets a producer keep its own schema, which the consumer then casts.
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<(Bound<'py, PyCapsule>, Bound<'py, PyCapsule>)> {
        drop(requested_schema);
        let schema = FFI_ArrowSchema::try_from(Field::new("", self.data_type.clone(), true));
        let schema = PyCapsule::new_with_value(py, schema.map_err(fault)?, c"arrow_schema")?;
        Ok((
            schema,
            PyCapsule::new_with_value(py, FFI_ArrowArray::new(&self.array.to_data()), c"arrow_array")?,
        ))
    }

    fn __len__(&self) -> usize {
        self.array.len()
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
        check_type(reader.field().data_type())?;
        reader.collect::<Result<_, _>>().map_err(fault)
    } else if let Some(export) = column.getattr_opt("__arrow_c_array__")? {
        let (schema, array): (Bound<'_, PyCapsule>, Bound<'_, PyCapsule>) = export.call0()?.extract()?;
        let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
        let array = array.pointer_checked(Some(c"arrow_array"))?.cast();
        // SAFETY: The capsules live to the end of this block, and their names promise an array and its schema.
        let data =
            unsafe { from_ffi(FFI_ArrowArray::from_raw(array.as_ptr()), schema.as_ref()) }.map_err(fault)?;
        check_type(data.data_type())?;
        Ok(vec![make_array(data)])
    } else {
        let (found, example) = (column.get_type().name()?, "such as a pyarrow.Array or a polars.Series");
        Err(PyTypeError::new_err(format!("column must be an Arrow column, {example}, not {found}")))
    }
}

fn check_type(found: &DataType) -> PyResult<()> {
    let advice = match found {
        DataType::Utf8 | DataType::LargeUtf8 | DataType::Utf8View => return Ok(()),
        DataType::Struct(_) => "pick one column of the table",
        _ => "cast it first",
    };
    Err(PyTypeError::new_err(format!("column must hold strings, not {found}; {advice}")))
}

pub(super) fn fault(error: ArrowError) -> PyErr {
    PyValueError::new_err(error.to_string())
}

//! Makes Python's values of a column of ours, for pandas and others that do not read Arrow.

use arrow_array::cast::AsArray;
use arrow_array::types::Int64Type;
use arrow_array::{Array, ArrayRef};
use arrow_schema::DataType;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::text::as_str;

/// Each binary value must have been a `str`.
pub(super) fn value<'py>(py: Python<'py>, array: &ArrayRef, row: usize) -> PyResult<Bound<'py, PyAny>> {
    match array.data_type() {
        _ if array.is_null(row) => Ok(py.None().into_bound(py)),
        DataType::LargeList(_) => {
            let items = array.as_list::<i64>().value(row);
            let values = (0..items.len()).map(|item| value(py, &items, item));
            values.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        DataType::Struct(fields) => {
            let dict = PyDict::new(py);
            for (field, column) in fields.iter().zip(array.as_struct().columns()) {
                dict.set_item(field.name(), value(py, column, row)?)?;
            }
            Ok(dict.into_any())
        }
        DataType::LargeBinary => as_str(array.as_binary::<i64>().value(row)).into_bound_py_any(py),
        DataType::LargeUtf8 => array.as_string::<i64>().value(row).into_bound_py_any(py),
        DataType::Int64 => array.as_primitive::<Int64Type>().value(row).into_bound_py_any(py),
        _ => array.as_boolean().value(row).into_bound_py_any(py),
    }
}

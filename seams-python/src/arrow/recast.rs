//! Gives a column of ours the type that its consumer asks for.
//!
//! The protocol lets a producer keep its own type, but `pyarrow.array` then fails. arrow-cast, which casts any type to
//! any other, is far more than our few need.

use std::sync::Arc;

use arrow_array::builder::OffsetBufferBuilder;
use arrow_array::cast::AsArray;
use arrow_array::types::{Int32Type, Int64Type};
use arrow_array::{
    Array, ArrayRef, GenericListArray, LargeListArray, LargeStringArray, OffsetSizeTrait, StringArray,
    StringViewArray, StructArray,
};
use arrow_schema::{DataType, FieldRef, Fields};

use crate::text::as_str;

/// `None` if its values do not fit `wanted`. Each binary value must have been a `str`.
pub(super) fn recast(array: &ArrayRef, wanted: &DataType) -> Option<ArrayRef> {
    match (array.data_type(), wanted) {
        (DataType::LargeBinary, _) => {
            strings(Vec::from_iter(array.as_binary::<i64>().iter().map(|it| it.map(as_str))), wanted)
        }
        (DataType::LargeUtf8, _) => strings(array.as_string::<i64>().iter().collect(), wanted),
        (DataType::LargeList(_), DataType::List(item)) => lists::<i32>(array.as_list(), item),
        (DataType::LargeList(_), DataType::LargeList(item)) => lists::<i64>(array.as_list(), item),
        (DataType::Struct(_), DataType::Struct(fields)) => structs(array.as_struct(), fields),
        (DataType::Int64, DataType::Int32) => {
            let narrow = array.as_primitive::<Int64Type>().try_unary::<_, Int32Type, _>(i32::try_from);
            Some(Arc::new(narrow.ok()?))
        }
        (own, _) => (own == wanted).then(|| array.clone()),
    }
}

fn strings(texts: Vec<Option<&str>>, wanted: &DataType) -> Option<ArrayRef> {
    let bytes: usize = texts.iter().flatten().map(|text| text.len()).sum();
    match wanted {
        DataType::Utf8 if i32::try_from(bytes).is_ok() => Some(Arc::new(StringArray::from(texts))),
        DataType::LargeUtf8 => Some(Arc::new(LargeStringArray::from(texts))),
        DataType::Utf8View => Some(Arc::new(StringViewArray::from(texts))),
        _ => None,
    }
}

fn lists<O: OffsetSizeTrait>(lists: &LargeListArray, item: &FieldRef) -> Option<ArrayRef> {
    O::from_usize(lists.values().len())?;
    let mut offsets = OffsetBufferBuilder::<O>::new(lists.len());
    lists.offsets().lengths().for_each(|length| offsets.push_length(length));
    let items = recast(lists.values(), item.data_type())?;
    let lists = GenericListArray::try_new(item.clone(), offsets.finish(), items, lists.nulls().cloned());
    Some(Arc::new(lists.ok()?))
}

fn structs(structs: &StructArray, fields: &Fields) -> Option<ArrayRef> {
    let columns = fields.iter().map(|field| recast(structs.column_by_name(field.name())?, field.data_type()));
    Some(Arc::new(StructArray::try_new(fields.clone(), columns.collect::<Option<_>>()?, None).ok()?))
}

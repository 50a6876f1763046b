//! Items as the bytes of a file, and back.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use crate::cli::args::extension;
use crate::dataset::Item;

/// The fields of an item.
const FIELDS: &str = "
    required binary id (STRING);
    required int64 index;
    required binary split (STRING);
    required binary prompt (STRING);
    required binary kind (STRING);
    required binary puzzle (STRING);
    required binary options (STRING);
    required binary rules (STRING);
    required binary difficulty (STRING);
    required binary proved (STRING);
    required int64 cost;
    required binary answer (STRING);
    required group steps (LIST) { repeated group list { required binary element (STRING); } }
    required int64 seed;
    required int64 generator;
    required double difficulty_score;
";

/// The field that items have if they may rest on lemmas.
const ASSUMES: &str =
    "required group assumes (LIST) { repeated group list { required binary element (STRING); } }";

/// The field that generator 1 did not write.
const SCORE: &str = "difficulty_score";

const ROWS_IN_A_GROUP: usize = 10_000;

pub fn json_lines(items: &[Item]) -> io::Result<Vec<u8>> {
    let mut bytes = vec![];
    for item in items {
        serde_json::to_writer(&mut bytes, item)?;
        bytes.push(b'\n');
    }
    Ok(bytes)
}

pub fn parquet(items: &[Item]) -> io::Result<Vec<u8>> {
    let assumes = if items.iter().any(|it| it.assumes.is_some()) { ASSUMES } else { "" };
    let schema = Arc::new(parse_message_type(&format!("message item {{ {FIELDS} {assumes} }}"))?);
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut file = SerializedFileWriter::new(vec![], schema.clone(), Arc::new(properties))?;
    for items in items.chunks(ROWS_IN_A_GROUP) {
        let rows = items.iter().map(serde_json::to_value).collect::<Result<Vec<_>, _>>()?;
        let mut group = file.next_row_group()?;
        for field in schema.get_fields() {
            let mut column = group.next_column()?.expect("each field is one column");
            write_column(
                column.untyped(),
                rows.iter().map(|row| &row[field.name()]),
                field.is_group(),
            )?;
            column.close()?;
        }
        group.close()?;
    }
    Ok(file.into_inner()?)
}

fn write_column<'a>(
    column: &mut ColumnWriter<'_>,
    cells: impl Iterator<Item = &'a Value>,
    is_list: bool,
) -> Result<usize, ParquetError> {
    let text = |cell: &Value| ByteArray::from(cell.as_str().expect("the schema is an item's"));
    match column {
        ColumnWriter::Int64ColumnWriter(column) => {
            column.write_batch(&cells.filter_map(Value::as_i64).collect::<Vec<_>>(), None, None)
        }
        ColumnWriter::DoubleColumnWriter(column) => {
            column.write_batch(&cells.filter_map(Value::as_f64).collect::<Vec<_>>(), None, None)
        }
        ColumnWriter::ByteArrayColumnWriter(column) if is_list => {
            // An empty list has one entry, which is not defined. Later entries are marked as repeats.
            let (mut texts, mut defined, mut repeated) = (vec![], vec![], vec![]);
            for list in cells.filter_map(Value::as_array) {
                texts.extend(list.iter().map(text));
                defined.resize(defined.len() + list.len().max(1), i16::from(!list.is_empty()));
                repeated.push(0);
                repeated.resize(defined.len(), 1);
            }
            column.write_batch(&texts, Some(&defined), Some(&repeated))
        }
        ColumnWriter::ByteArrayColumnWriter(column) => {
            column.write_batch(&cells.map(text).collect::<Vec<_>>(), None, None)
        }
        _ => Err(ParquetError::General("an item has only text and numbers".into())),
    }
}

/// The rows of a Parquet or JSON Lines file, each with its line, counted from 1.
pub fn read(path: &Path) -> io::Result<Box<dyn Iterator<Item = (usize, io::Result<Value>)>>> {
    let file = File::open(path)?;
    if extension(path) == "parquet" {
        let rows = SerializedFileReader::new(file)?.into_iter();
        return Ok(Box::new((1..).zip(rows.map(|row| Ok(row?.to_json_value())))));
    }
    let lines = (1..).zip(BufReader::new(file).lines());
    let parse = |line: String| Ok(serde_json::from_str(line.trim_start_matches('\u{feff}'))?);
    let filled = lines.filter(|(_, line)| !line.as_ref().is_ok_and(|it| it.trim().is_empty()));
    Ok(Box::new(filled.map(move |(number, line)| (number, line.and_then(parse)))))
}

/// The items of a file. One that was stored without a score has 0.
pub fn items(path: &Path) -> io::Result<impl Iterator<Item = io::Result<Item>> + use<>> {
    let item = |(_, row): (usize, io::Result<Value>)| {
        let mut row = row?;
        if let Some(fields) = row.as_object_mut() {
            fields.entry(SCORE).or_insert(0.0.into());
        }
        Ok(serde_json::from_value(row)?)
    };
    Ok(read(path)?.map(item))
}

/// The items of an earlier generator, with which files begin, as far as they can be read.
pub fn inherited(paths: &[PathBuf]) -> Vec<Item> {
    let mut found = vec![];
    for items in paths.iter().filter_map(|path| items(path).ok()) {
        found.extend(items.map_while(Result::ok).take_while(Item::is_inherited));
    }
    found.sort_by_key(|item| item.index);
    found
}

pub fn has_scores(path: &Path) -> io::Result<bool> {
    match read(path)?.next() {
        Some((_, row)) => Ok(row?.get(SCORE).is_some()),
        None => Ok(true),
    }
}

/// How many whole rows a file has. An error means that it is damaged.
pub fn count(path: &Path) -> io::Result<usize> {
    let file = File::open(path)?;
    if extension(path) == "parquet" {
        let rows = SerializedFileReader::new(file)?.metadata().file_metadata().num_rows();
        return usize::try_from(rows).map_err(io::Error::other);
    }
    let mut rows = Deserializer::from_reader(BufReader::new(file)).into_iter::<IgnoredAny>();
    rows.try_fold(0, |count, row| Ok(row.map(|_| count + 1)?))
}

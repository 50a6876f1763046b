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
use parquet::schema::types::{ColumnDescriptor, SchemaDescriptor};
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use crate::cli::args::extension;
use crate::dataset::Item;

/// The fields of an item that come before its prompt.
const HEAD: &str = "
    required binary id (STRING);
    required int64 index;
    required binary split (STRING);
";

const PROMPT: &str = "required binary prompt (STRING);";

const CHAT_PROMPT: &str = "
    required group prompt (LIST) { repeated group list { required group element {
        required binary role (STRING);
        required binary content (STRING);
    } } }
";

/// The fields that follow the prompt.
const BODY: &str = "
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

/// The fields that only chat form has.
const FOR_TRAINERS: &str = "
    required binary data_source (STRING);
    required group reward_model {
        required binary style (STRING);
        required binary ground_truth (STRING);
    }
    required group extra_info { required int64 index; }
    required binary label (STRING);
";

/// The field that generator 1 did not write.
const SCORE: &str = "difficulty_score";

const ROWS_IN_A_GROUP: usize = 10_000;

pub fn json_lines(items: &[Item], chat: bool) -> io::Result<Vec<u8>> {
    let mut bytes = vec![];
    for item in items {
        serde_json::to_writer(&mut bytes, &item.row(chat))?;
        bytes.push(b'\n');
    }
    Ok(bytes)
}

fn schema(items: &[Item], chat: bool) -> Result<SchemaDescriptor, ParquetError> {
    let prompt = if chat { CHAT_PROMPT } else { PROMPT };
    let assumes = if items.iter().any(|it| it.assumes.is_some()) { ASSUMES } else { "" };
    let for_trainers = if chat { FOR_TRAINERS } else { "" };
    let message = format!("message item {{ {HEAD} {prompt} {BODY} {assumes} {for_trainers} }}");
    Ok(SchemaDescriptor::new(Arc::new(parse_message_type(&message)?)))
}

pub fn parquet(items: &[Item], chat: bool) -> io::Result<Vec<u8>> {
    let schema = schema(items, chat)?;
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut file =
        SerializedFileWriter::new(vec![], schema.root_schema_ptr(), Arc::new(properties))?;
    for items in items.chunks(ROWS_IN_A_GROUP) {
        let rows: Vec<Value> = items.iter().map(|item| item.row(chat)).collect();
        let mut group = file.next_row_group()?;
        for leaf in schema.columns() {
            let mut column = group.next_column()?.expect("each leaf is one column");
            write_column(column.untyped(), leaf, &rows)?;
            column.close()?;
        }
        group.close()?;
    }
    Ok(file.into_inner()?)
}

/// What lies at a column's path: one value or, through a list, any number.
fn cells_at<'a>(value: &'a Value, path: &[String]) -> Vec<&'a Value> {
    match (value, path) {
        (Value::Array(list), [_list, _element, rest @ ..]) => {
            list.iter().flat_map(|element| cells_at(element, rest)).collect()
        }
        (_, [name, rest @ ..]) => cells_at(&value[name], rest),
        (_, []) => vec![value],
    }
}

fn write_column(
    column: &mut ColumnWriter<'_>,
    leaf: &ColumnDescriptor,
    rows: &[Value],
) -> Result<usize, ParquetError> {
    let lists = rows.iter().map(|row| cells_at(row, leaf.path().parts()));
    let cells = lists.clone().flatten();
    let text = |cell: &Value| ByteArray::from(cell.as_str().expect("the schema is an item's"));
    match column {
        ColumnWriter::Int64ColumnWriter(column) => {
            column.write_batch(&cells.filter_map(Value::as_i64).collect::<Vec<_>>(), None, None)
        }
        ColumnWriter::DoubleColumnWriter(column) => {
            column.write_batch(&cells.filter_map(Value::as_f64).collect::<Vec<_>>(), None, None)
        }
        ColumnWriter::ByteArrayColumnWriter(column) if leaf.max_rep_level() > 0 => {
            // An empty list has one entry, which is not defined. Later entries are marked as repeats.
            let mut texts = vec![];
            let mut defined = vec![];
            let mut repeated = vec![];
            for list in lists {
                texts.extend(list.iter().copied().map(text));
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

/// Whether a file is in chat form; `None` if it has no row to tell by.
pub fn is_chat(path: &Path) -> Option<bool> {
    let (_, row) = read(path).ok()?.next()?;
    Some(row.ok()?["prompt"].is_array())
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

//! Rows for a spreadsheet.

/// A line of CSV. A leading apostrophe keeps a spreadsheet from running a cell as a formula.
pub fn line(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let as_text = |cell: &str| {
        let is_formula =
            cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{cell}") } else { cell.to_owned() }
    };
    let mut writer = csv::Writer::from_writer(vec![]);
    writer
        .write_record(cells.into_iter().map(|it| as_text(it.as_ref())))
        .expect("a vector takes any write");
    String::from_utf8_lossy(&writer.into_inner().expect("a vector takes any write")).into_owned()
}

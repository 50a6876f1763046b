//! Reads a request from the bytes that a program sent.

use serde_json::Value;

use crate::{Error, MAX_TEXT_BYTES, Reply, Request, Source};

/// The request, or the reply that refuses it.
pub fn parse(line: &[u8]) -> Result<Request, Box<Reply>> {
    let refuse = |message: String| Error::new(Source::Request, message);
    if line.len() > MAX_TEXT_BYTES {
        return Err(Box::new(
            refuse(format!("the line is longer than {} MiB", MAX_TEXT_BYTES >> 20)).into(),
        ));
    }
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii_end();
    let json: Value = serde_json::from_slice(line).map_err(|why| {
        let mut error = refuse(format!("the request is not JSON: {why}"))
            .hint("write it in UTF-8, on one line");
        error.line = Some(why.line() as u32);
        error.column = Some(why.column() as u32);
        Box::new(error.into())
    })?;
    let id = json.get("id").cloned();
    Request::try_from(json).map_err(|error| {
        let mut reply = Reply::from(error);
        reply.id = id;
        Box::new(reply)
    })
}

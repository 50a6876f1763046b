//! The page and the examples, which are part of the program. Nothing is read from a disk.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;
use serde_json::{Value, json};

#[derive(Embed)]
#[folder = "src/cli/serve/web"]
struct Page;

#[derive(Embed)]
#[folder = "examples"]
struct Examples;

pub async fn page(uri: Uri) -> Response {
    let name = Some(uri.path().trim_start_matches('/')).filter(|it| !it.is_empty());
    match Page::get(name.unwrap_or("index.html")) {
        Some(file) => ([(header::CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data)
            .into_response(),
        None => {
            super::refusal(StatusCode::NOT_FOUND, "there is no such page", "the workbench is at /")
        }
    }
}

/// Each example's folder, which is named for its kind, its file's name and its text.
pub fn examples() -> Vec<Value> {
    let example = |path: &str| {
        let (kind, name) = path.split_once('/')?;
        let file = Examples::get(path)?;
        Some(json!({"kind": kind, "name": name, "text": str::from_utf8(&file.data).ok()?}))
    };
    itertools::sorted(Examples::iter()).filter_map(|path| example(&path)).collect()
}

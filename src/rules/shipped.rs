//! The text of the rule files that come with Quandary. Each is in the folder of its genre.

use std::borrow::Cow;
use std::sync::LazyLock;

use itertools::Itertools;
use rust_embed::Embed;

use crate::framework::Genre;

#[derive(Embed)]
#[folder = "src/rules/shipped"]
struct Folder;

pub(crate) struct ShippedFile {
    pub name: String,
    pub genre: Genre,
    bytes: Cow<'static, [u8]>,
}

impl ShippedFile {
    pub fn source(&self) -> &str {
        str::from_utf8(&self.bytes).expect("the shipped files are UTF-8")
    }

    fn at(path: &str) -> Option<Self> {
        let (folder, name) = path.strip_suffix(".rules")?.split_once('/')?;
        let genre = Genre::ALL.into_iter().find(|genre| genre.name() == folder)?;
        Some(Self { name: name.into(), genre, bytes: Folder::get(path)?.data })
    }
}

/// By genre, and then by name. None is read until its source is asked for.
pub(crate) fn shipped_files() -> &'static [ShippedFile] {
    static FILES: LazyLock<Vec<ShippedFile>> = LazyLock::new(|| {
        let files = Folder::iter().filter_map(|path| ShippedFile::at(&path));
        files.sorted_by(|a, b| (a.genre, &a.name).cmp(&(b.genre, &b.name))).collect()
    });
    &FILES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_file_is_in_the_folder_of_a_genre() {
        for path in Folder::iter().filter(|path| path.ends_with(".rules")) {
            assert!(ShippedFile::at(&path).is_some(), "{path} would not be shipped");
        }
    }
}

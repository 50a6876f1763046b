//! Where results go. A file is replaced whole, or left as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::MutexGuard;

use tempfile::{NamedTempFile, TempPath};

use crate::cli::exit::{Failure, Result};
use crate::cli::input::Input;
use crate::cli::interrupt;

/// Standard output or a file. Dropping one that is not finished leaves the file untouched.
pub struct Output {
    name: String,
    /// The regular file to replace. Its draft is made at the first write.
    target: Option<PathBuf>,
    writer: Option<BufWriter<Box<dyn Write>>>,
    draft: Option<(TempPath, MutexGuard<'static, ()>)>,
}

impl Output {
    pub fn stdout() -> Self {
        let writer = Some(BufWriter::new(Box::new(io::stdout()) as Box<dyn Write>));
        Self { name: "the output".into(), target: None, writer, draft: None }
    }

    /// Fails at once if `path` cannot be written, or is one of `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[Input]) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self::stdout());
        };
        let name = path.display().to_string();
        let fail = |error| Failure::writing(&name, &error);
        // A device or a pipe cannot be replaced.
        if fs::metadata(path).is_ok_and(|it| !it.is_file()) {
            let writer =
                Some(BufWriter::new(Box::new(File::create(path).map_err(fail)?) as Box<dyn Write>));
            return Ok(Self { name, target: None, writer, draft: None });
        }
        let existing = path.canonicalize().ok();
        let is_input = |target: &PathBuf| {
            inputs.iter().filter_map(|it| it.path()?.canonicalize().ok()).any(|it| it == *target)
        };
        if existing.as_ref().is_some_and(is_input) {
            return Err(Failure::usage(
                format!("{name} is an input, and would be lost"),
                "give -o another name",
            ));
        }
        let target = existing.unwrap_or_else(|| path.into());
        draft_beside(&target).map_err(fail)?;
        Ok(Self { name, target: Some(target), writer: None, draft: None })
    }

    pub fn write(&mut self, text: &str) -> Result<()> {
        self.bytes(text.as_bytes())
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        let written = self.writer().and_then(|writer| writer.write_all(bytes));
        written.map_err(|error| Failure::writing(&self.name, &error))
    }

    pub fn line(&mut self, text: &str) -> Result<()> {
        self.write(text)?;
        self.write("\n")
    }

    pub fn json(&mut self, value: &impl serde::Serialize) -> Result<()> {
        let written = self.writer().and_then(|writer| Ok(serde_json::to_writer(writer, value)?));
        written.map_err(|error| Failure::writing(&self.name, &error))?;
        self.write("\n")
    }

    pub fn flush(&mut self) -> Result<()> {
        self.writer().and_then(Write::flush).map_err(|error| Failure::writing(&self.name, &error))
    }

    /// Writes the last of the text, and finishes.
    pub fn whole(mut self, text: impl AsRef<[u8]>) -> Result<()> {
        self.bytes(text.as_ref())?;
        self.finish()
    }

    /// Puts the file in place.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        self.writer = None;
        let Some((draft, _guard)) = self.draft.take() else {
            return Ok(());
        };
        let Some(target) = &self.target else {
            return Ok(());
        };
        draft.persist(target).map_err(|failed| Failure::writing(&self.name, &failed.error))
    }

    fn writer(&mut self) -> io::Result<&mut BufWriter<Box<dyn Write>>> {
        if let (None, Some(target)) = (&self.writer, &self.target) {
            let guard = interrupt::defer();
            let (file, path) = draft_beside(target)?.into_parts();
            self.draft = Some((path, guard));
            self.writer = Some(BufWriter::new(Box::new(file)));
        }
        self.writer.as_mut().ok_or_else(|| io::ErrorKind::NotConnected.into())
    }
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|why| Failure::writing(&path.display().to_string(), &why))
}

/// An empty file in the target's folder, with the permissions that writing the target would leave.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let draft =
        tempfile::Builder::new().prefix(".quandary-").make_in(folder, |it| File::create_new(it))?;
    if let Ok(existing) = fs::metadata(target) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok(draft)
}

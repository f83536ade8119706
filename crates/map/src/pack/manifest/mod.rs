//! Reading `pack.toml`.

mod gameplay;
mod prototypes;
mod text;
mod tilesets;
mod value;

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use toml::de::{DeTable, DeValue};

use self::value::{Fault, Value};
use super::{ContentPack, find_file};

const MAX_BYTES: u64 = 4 << 20;

/// Why a pack's manifest was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}{cause}", file.display(), line.map(|line| format!("line {line}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct PackError {
    /// The manifest.
    pub file: PathBuf,
    /// The line at fault, from 1.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

/// The text of a pack's manifest, for programs that edit it. [`ContentPack::load`] reads and parses in one call.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Manifest {
    /// Where it lies.
    pub file: PathBuf,
    /// Plain TOML, however the file was saved.
    pub text: String,
}

impl ContentPack {
    /// Reads the manifest in a folder. It opens no picture and no model.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, PackError> {
        Manifest::read(folder)?.parse()
    }
}

impl Manifest {
    /// What a manifest is called in its pack's folder.
    pub const FILE_NAME: &str = "pack.toml";

    /// Reads the manifest of a pack, given the pack's folder or the manifest itself.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self, PackError> {
        let given = folder.as_ref();
        let is_named = given.file_name().is_some_and(|name| name.eq_ignore_ascii_case(Self::FILE_NAME));
        let file = if is_named && !given.is_dir() {
            given.into()
        } else {
            find_file(given, Self::FILE_NAME.as_ref())
        };
        let error = |line, cause: String| PackError { file: file.clone(), line, cause };
        let bytes = read_bytes(&file).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => {
                error(None, "there is no such file; `highground pack new` makes a pack".into())
            }
            _ => error(None, cause.to_string()),
        })?;
        let text = text::decode(&bytes)
            .map_err(|line| error(Some(line), "it is not UTF-8 or UTF-16 text".into()))?;
        Ok(Self { file, text: text::with_forward_slashes(&text) })
    }

    /// The pack's folder.
    pub fn folder(&self) -> &Path {
        self.file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// The pack that it describes.
    pub fn parse(&self) -> Result<ContentPack, PackError> {
        let pack = describe(&self.text).map_err(|Fault { at, cause }| {
            let line = self.text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
            PackError { file: self.file.clone(), line: Some(line), cause }
        })?;
        Ok(ContentPack { folder: Some(self.folder().into()), ..pack })
    }
}

fn read_bytes(file: &Path) -> std::io::Result<Vec<u8>> {
    if !file.metadata()?.is_file() {
        return Err(std::io::Error::other("it is not an ordinary file"));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(file)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(std::io::Error::other(format!("it is past the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

fn describe(text: &str) -> Result<ContentPack, Fault> {
    let document = DeTable::parse(text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let found = text.get(span.clone()).filter(|found| (1..64).contains(&found.trim().len()));
        let found = found.map(|found| format!(" (at {found:?})")).unwrap_or_default();
        let line = text.split('\n').nth(text.bytes().take(span.start).filter(|&byte| byte == b'\n').count());
        let has_odd_space = line.is_some_and(|line| line.contains('\u{a0}'));
        let hint =
            if has_odd_space { "; the line has a no-break space, which TOML does not take" } else { "" };
        Fault { at: span.start, cause: format!("{}{found}{hint}", error.message()) }
    })?;
    let document = DeValue::Table(document.into_inner());
    let root = Value::root(&document).table(&[
        "id",
        "builtin",
        "tileset",
        "tree",
        "detail",
        "decor",
        "resource",
        "redirects",
        "base",
        "marker",
        "region",
        "unit",
        "building",
    ])?;
    let builtin = ContentPack::builtin();
    let keeps_builtin = root.get("builtin").map_or(Ok(true), |value| value.switch())?;
    let mut pack = if keeps_builtin { builtin.clone() } else { ContentPack::default() };
    pack.id = root.need("id")?.id()?;
    tilesets::read(&root, &builtin, &mut pack)?;
    prototypes::read(&root, &builtin, &mut pack)?;
    gameplay::read(&root, &mut pack)?;
    Ok(pack)
}

/// `old-oak` as `Old oak`.
fn title(id: &str) -> String {
    let words = id.replace(['-', '_'], " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

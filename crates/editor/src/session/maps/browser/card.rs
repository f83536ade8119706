//! What the browser knows of one map, and finding that out.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use highground::Demo;
use highground::map::{ContentPack, FileError, FileProblem, Header, Map};

use crate::session::files::EXTENSION;
use crate::session::maps::thumbnail::Thumbnail;

/// Twice what a card shows, which is as much as can be shrunk smoothly.
const FILE_PIXELS: u32 = 256;
const DEMO_PIXELS: u32 = 440;
/// In cells. A larger map keeps the picture in its header, since a sharp one costs about as much as opening it.
const LARGEST_READ_WHOLE: u64 = 1024 * 1024;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Demo(Demo),
    File(PathBuf),
}

#[derive(Default)]
pub(crate) struct Card {
    pub(crate) name: String,
    pub(crate) author: String,
    /// Its size in cells, and how many players it is for.
    pub(crate) facts: Option<([u32; 2], u8)>,
    pub(crate) modified: Option<SystemTime>,
    pub(crate) picture: Option<Thumbnail>,
    /// Why it cannot be opened.
    pub(crate) problem: Option<String>,
    /// Whether no more of the map is to be read.
    pub(super) is_finished: bool,
    /// A demo has no file to be opened from.
    pub(super) map: Option<Map>,
}

impl Card {
    /// Quick, with a coarse picture.
    pub(super) fn from_header(path: &Path, pack: &ContentPack) -> Self {
        let header = is_ordinary(path).and_then(|()| Header::load(path).map_err(problem_of));
        let card = header.map(|header| Self {
            picture: Thumbnail::of_header(&header, pack),
            facts: Some(([header.width, header.height], header.players)),
            is_finished: u64::from(header.width) * u64::from(header.height) > LARGEST_READ_WHOLE,
            name: header.name,
            author: header.author,
            ..Self::default()
        });
        Self::of_file(card, path)
    }

    /// Slow, with a sharp picture.
    pub(super) fn finished(origin: &Origin, pack: &ContentPack) -> Self {
        match origin {
            Origin::Demo(demo) => {
                let map = demo.map();
                Self { map: Some(map.clone()), ..Self::of_map(&map, &ContentPack::builtin(), DEMO_PIXELS) }
            }
            Origin::File(path) => {
                let map = is_ordinary(path).and_then(|()| Map::load(path).map_err(problem_of));
                Self::of_file(map.map(|map| Self::of_map(&map, pack, FILE_PIXELS)), path)
            }
        }
    }

    fn of_map(map: &Map, pack: &ContentPack, pixels: u32) -> Self {
        Self {
            name: map.info().name.clone(),
            author: map.info().author.clone(),
            facts: Some(([map.layout().width, map.layout().height], map.info().players)),
            picture: Some(Thumbnail::of_map(map, pack, pixels)),
            is_finished: true,
            ..Self::default()
        }
    }

    fn of_file(card: Result<Self, String>, path: &Path) -> Self {
        let mut card = card.unwrap_or_else(|problem| Self {
            problem: Some(problem),
            is_finished: true,
            ..Self::default()
        });
        // The file's name tells one untitled map from another.
        if card.name.trim().is_empty() || card.name == "Untitled" {
            card.name = path.file_stem().unwrap_or_default().display().to_string();
        }
        let name = card.name.replace(char::is_control, " ");
        Self { name, modified: fs::metadata(path).and_then(|file| file.modified()).ok(), ..card }
    }
}

/// Reading a pipe would never end.
fn is_ordinary(path: &Path) -> Result<(), String> {
    match fs::metadata(path) {
        Ok(file) if file.is_file() => Ok(()),
        Ok(_) => Err("This is not an ordinary file.".into()),
        Err(error) if error.kind() == ErrorKind::NotFound => Err("It has been moved or deleted.".into()),
        Err(error) => Err(format!("It cannot be read: {error}.")),
    }
}

fn problem_of(error: FileError) -> String {
    match error.problem {
        FileProblem::NotAMap => "This is not a Highground map.".into(),
        FileProblem::Damaged { place, cause } => format!("This map is damaged in {place}: {cause}."),
        other => format!("It cannot be read: {other}."),
    }
}

/// A folder that is not there has none.
pub(super) fn maps_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let is_map = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION));
    Ok(entries.flatten().map(|entry| entry.path()).filter(is_map).collect())
}

//! Finding the pages, and the blocks and commands in them.

use std::fs;
use std::path::{Path, PathBuf};

use super::root;

pub struct Page {
    /// From the project's root.
    pub name: String,
    pub blocks: Vec<Block>,
    /// All that is outside the blocks.
    prose: String,
}

pub struct Block {
    pub language: String,
    pub text: String,
    line: usize,
}

/// Links are passed over, as what they lead to is found where it lies.
fn files_in(folder: &Path, extension: &str, is_deep: bool) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let (path, kind) = (entry.path(), entry.file_type().unwrap());
        if kind.is_dir() && is_deep {
            files.extend(files_in(&path, extension, true));
        } else if kind.is_file() && path.extension().is_some_and(|own| own == extension) {
            files.push(path);
        }
    }
    files.sort();
    files
}

pub fn all() -> Vec<Page> {
    let folders = [("", false), ("docs", true), ("crates", true)];
    let files =
        folders.into_iter().flat_map(|(folder, is_deep)| files_in(&root().join(folder), "md", is_deep));
    let read = |path: PathBuf| {
        let name = path.strip_prefix(root()).unwrap().display().to_string();
        Page::parse(name, &fs::read_to_string(&path).unwrap())
    };
    files.map(read).collect()
}

impl Page {
    pub fn parse(name: String, markdown: &str) -> Self {
        let mut page = Self { name, blocks: Vec::new(), prose: String::new() };
        let mut lines = (1..).zip(markdown.lines());
        while let Some((line, text)) = lines.next() {
            let Some(fence) = ["```", "~~~"].into_iter().find(|fence| text.trim_start().starts_with(fence))
            else {
                page.prose.extend([text, "\n"]);
                continue;
            };
            let (indent, language) = text.split_once(fence).unwrap();
            let inside = lines.by_ref().map(|(_, text)| text).take_while(|text| text.trim() != fence);
            let text = inside.flat_map(|text| [text.strip_prefix(indent).unwrap_or(text), "\n"]).collect();
            page.blocks.push(Block { language: language.trim().into(), text, line });
        }
        page
    }

    pub fn blocks_in(&self, language: &'static str) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.language == language)
    }

    pub fn place_of(&self, block: &Block) -> String {
        format!("{}:{}", self.name, block.line)
    }

    /// Those in backticks, and those of the command line's table, which leaves out the program's name.
    pub fn commands_in_the_text(&self) -> Vec<String> {
        let spans = |text: &str, opening: &str, program: &str| {
            let span = |rest: &str| format!("{program} {}", rest.split('`').next().unwrap());
            Vec::from_iter(text.split(opening).skip(1).map(span))
        };
        let mut commands = Vec::new();
        for program in ["highground", "highground-studio"] {
            commands.extend(spans(&self.prose, &format!("`{program} "), program));
        }
        let table = self.prose.split("\n\n").find(|part| part.starts_with("| command | does | JSON |"));
        commands.extend(spans(table.unwrap_or_default(), "\n| `", "highground"));
        commands
    }

    pub fn is_a_doctest(&self) -> bool {
        let inclusion = format!("../{}\")]", self.name);
        let includes = |line: &str| line.contains("doc = include_str!(") && line.ends_with(&inclusion);
        let sources = files_in(&root().join("crates"), "rs", true);
        sources.iter().any(|path| fs::read_to_string(path).unwrap().lines().any(includes))
    }
}

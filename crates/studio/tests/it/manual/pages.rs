//! Finding the pages, and the blocks and commands in them.

use std::fs;
use std::path::{Path, PathBuf};

use super::root;

const PROGRAMS: [&str; 5] = ["highground", "highground-studio", "cargo", "git", "sudo"];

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
        let is_a_command = |span: &&str| {
            let mut words = span.split_whitespace().skip_while(|word| word.contains('='));
            let program = words.next().unwrap_or_default();
            PROGRAMS.contains(&program) && words.next().is_some()
                || ["scripts/", ".ci/"].iter().any(|folder| program.starts_with(folder))
        };
        let spans = self.prose.split('`').skip(1).step_by(2).filter(is_a_command);
        let table = self.prose.split("\n\n").find(|part| part.starts_with("| command | does | JSON |"));
        let rows = table.unwrap_or_default().split("\n| `").skip(1);
        let rows = rows.map(|row| format!("highground {}", row.split('`').next().unwrap()));
        spans.map(|span| span.replace('\n', " ")).chain(rows).collect()
    }

    pub fn is_a_doctest(&self) -> bool {
        let inclusion = format!("../{}\")]", self.name);
        let includes = |line: &str| line.contains("doc = include_str!(") && line.ends_with(&inclusion);
        let sources = files_in(&root().join("crates"), "rs", true);
        sources.iter().any(|path| fs::read_to_string(path).unwrap().lines().any(includes))
    }
}

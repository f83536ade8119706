//! `highground manual`, for those who make packages. The help does not list it.

use std::path::PathBuf;

use anyhow::Context;
use clap_mangen::Man;
use highground::map::replace_file;
use serde_json::json;

use crate::files::{Overwrite, make_folder};
use crate::report::Report;

/// Write the manual pages: highground.1, and one for each command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  highground manual man1 && man -l man1/highground-export.1")]
pub struct Manual {
    /// The folder to write them to, which is made if need be
    dir: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Manual {
    pub fn run(self, program: clap::Command) -> anyhow::Result<Report> {
        let mut program = program.disable_help_subcommand(true);
        // That gives each command its full name, and the flags that all of them take.
        program.build();
        let (mut waiting, mut pages) = (vec![&program], Vec::new());
        while let Some(command) = waiting.pop() {
            waiting.extend(command.get_subcommands());
            let page = Man::new(command.clone()).source(concat!("Highground ", env!("CARGO_PKG_VERSION")));
            pages.push((self.dir.join(page.get_filename()), roff(&page)?));
        }
        pages.sort();

        make_folder(&self.dir)?;
        self.overwrite.check_all(pages.iter().map(|(path, _)| path))?;
        for (path, text) in &pages {
            replace_file(path, |file| file.write_all(text.as_bytes()))
                .with_context(|| path.display().to_string())?;
        }
        let files: Vec<_> = pages.iter().map(|(path, _)| path.display().to_string()).collect();
        let text = format!("wrote {} manual pages to {}", files.len(), self.dir.display());
        Ok(Report { json: json!({"files": files}), text })
    }
}

/// What follows a command's help is its examples, which get their usual heading.
fn roff(page: &Man) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    page.render(&mut bytes)?;
    let text = String::from_utf8(bytes)?.replace("\nExamples:\n", "\nExample:\n");
    Ok(text.replace(".SH EXTRA\nExample:\n", ".SH EXAMPLES\n"))
}

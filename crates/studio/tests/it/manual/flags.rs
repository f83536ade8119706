//! The flags of a command, held against the programs' help.

use std::process::Command;

use super::{Verdict, program, require};

/// The words can be a synopsis, with placeholders in capitals and brackets around what is optional.
pub fn check(name: &str, words: &[&str]) -> Verdict {
    let words = words.iter().take_while(|word| !["|", "||", "&&", ">", ">>"].contains(word));
    let words = Vec::from_iter(words.map(|word| word.trim_matches(['[', ']', '…', '\''])));
    let mut depth = 0;
    let help = loop {
        let output = Command::new(program(name)).args(&words[..depth]).arg("-h").output().unwrap();
        require(
            output.status.success(),
            format!("there is no command `{name} {}`", words[..depth].join(" ")),
        )?;
        let help = String::from_utf8(output.stdout).unwrap();
        let is_named = words.get(depth).is_some_and(|word| word.starts_with(char::is_lowercase));
        if !(is_named && help.contains("\nCommands:\n")) {
            break help;
        }
        depth += 1;
    };
    let rows = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
    let known = Vec::from_iter(rows.flat_map(|row| row.split("  ").next().unwrap().split([' ', ','])));
    let is_flag = |word: &&str| word.starts_with('-') && word.contains(char::is_alphabetic);
    let mut flags = words.into_iter().filter(is_flag).map(|word| word.split('=').next().unwrap());
    flags.try_for_each(|flag| require(known.contains(&flag), format!("it has no flag {flag}")))
}

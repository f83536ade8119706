//! The commands inside sentences and tables, which may be a synopsis or only a name, as scripts that can be run.

/// What a command takes for granted, by a part of it.
const BEFOREHAND: [(&str, &str); 3] = [
    ("pack add", "highground pack new made"),
    ("pack check", "highground pack new made"),
    ("--join", "highground serve valley.rtsmap"),
];

/// Whether it only names a program or a command, such as `git add`. Of `highground`'s, another must be whole.
pub fn is_only_a_name(command: &str, all: &[String]) -> bool {
    match Vec::from_iter(command.split_whitespace())[..] {
        ["highground", _] => all.iter().any(|other| other.starts_with(&format!("{command} "))),
        ["cargo" | "git", _] => true,
        _ => false,
    }
}

/// What is optional is left out, and each placeholder gets a value.
pub fn script_for(command: &str) -> String {
    let mut depth = 0;
    let is_required = |&letter: &char| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        depth == 0 && !"]…".contains(letter)
    };
    let required = String::from_iter(command.chars().filter(is_required));
    let words = required.split_whitespace().map(|word| value_of(word, command));
    let beforehand = BEFOREHAND.iter().filter(|(part, _)| command.contains(part));
    String::from_iter(beforehand.flat_map(|(_, line)| [line, "\n"])) + &Vec::from_iter(words).join(" ")
}

fn value_of<'a>(word: &'a str, command: &str) -> &'a str {
    match word {
        "MAP" if command.contains("--scen") => "arena.map",
        "FILE" if command.contains("--scen") => "arena.map.scen",
        "FILE" if command.contains("--points") => "points.csv",
        "OUT" if command.contains("KIND") => "made.png",
        "MAP" if command.contains(" check ") => "first-duel.rtsmap",
        "MAP" | "A" | "OURS" => "valley.rtsmap",
        "B" | "BASE" => "old.rtsmap",
        "THEIRS" => "new.rtsmap",
        "OUT" => "made.rtsmap",
        "DIR" => "made",
        "FILE" => "hills.png",
        "FILES" => "downloads/willow.glb",
        "SCRIPT" => "woods.jsonl",
        "ADDR" => "localhost:$PORT",
        "X,Z" => "12,12",
        "M" => "9",
        "KIND" => "minimap",
        "SHELL" => "bash",
        "ID" => "winter",
        "NAME" => "show_map",
        word => word,
    }
}

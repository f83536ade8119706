//! The help, shell completions and manual pages.

use crate::Folder;

impl Folder {
    /// The short help of a command such as `highground pack add`.
    pub fn help(&self, command: &str) -> String {
        let output = self.run(format!("{command} -h").trim_start_matches("highground "), "");
        assert!(output.status.success(), "{command}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The program, and every command that its help lists.
    pub fn commands(&self) -> Vec<String> {
        let (mut waiting, mut commands) = (vec!["highground".to_owned()], Vec::new());
        while let Some(command) = waiting.pop() {
            let help = self.help(&command);
            let rows = help.lines().skip_while(|line| *line != "Commands:").skip(1);
            let names = rows.map_while(|row| row.split_whitespace().next()).filter(|name| *name != "help");
            waiting.extend(names.map(|name| format!("{command} {name}")));
            commands.push(command);
        }
        commands
    }
}

#[test]
fn every_command_has_an_example_in_its_help_and_a_row_in_the_manual() {
    let (folder, page) = (Folder::with_a_map(), include_str!("../../../../docs/cli.md"));
    let commands = folder.commands();
    assert!(commands.len() > 20 && !commands.contains(&"highground manual".into()), "{commands:?}");
    for command in commands {
        let help = folder.help(&command);
        assert!(help.split_once("\nExample").is_some_and(|(_, lines)| lines.contains(&command)), "{help}");
        let name = command.trim_start_matches("highground").trim();
        assert!(page.contains(&format!("\n| `{name}")), "docs/cli.md lacks {command}");
    }
}

#[test]
fn each_shell_gets_completions_of_all_that_the_help_lists() {
    let folder = Folder::with_a_map();
    for shell in ["bash", "zsh", "fish", "elvish", "PowerShell"] {
        let output = folder.run(&format!("completions {shell}"), "");
        let script = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success() && script.contains("height-range"), "{shell}");
        assert!(!script.contains("manual pages") && !script.contains(",manual"), "{shell}");
        assert_eq!(
            folder.json(&format!("completions {shell}"))["script"].as_str().unwrap().trim(),
            script.trim()
        );
    }
    assert_eq!(folder.run("completions cmd", "").status.code(), Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_commands_flags_and_choices() {
    let folder = Folder::with_a_map();
    folder.write("completions", folder.run("completions bash", "").stdout);
    let complete = r#"source ./completions; COMP_WORDS=(highground "$@"); COMP_CWORD=$#
        _highground highground "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}""#;
    for (typed, offered) in
        [("m", "merge"), ("pack a", "add"), ("path --ra", "--radius"), ("export --as n", "navmesh")]
    {
        let mut bash = std::process::Command::new("bash");
        let output =
            bash.current_dir(&folder.0).args(["-c", complete, "bash"]).args(typed.split(' ')).output();
        assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap().trim(), offered);
    }
}

#[test]
fn every_command_gets_a_manual_page() {
    let folder = Folder::with_a_map();
    let (report, commands) = (folder.json("manual share/man1"), folder.commands());
    assert_eq!(report["files"].as_array().unwrap().len(), commands.len());
    for name in commands.iter().map(|command| command.replace(' ', "-")) {
        let page = std::fs::read_to_string(folder.path(&format!("share/man1/{name}.1"))).unwrap();
        let parts = [format!(".TH {name} 1"), r"\-\-json".into(), ".SH EXAMPLES\n".into()];
        assert!(parts.iter().all(|part| page.contains(part)), "{page}");
    }
    assert!(folder.refusal("manual share/man1").ends_with("replace it with --force"));
    folder.json("manual share/man1 --force");
}

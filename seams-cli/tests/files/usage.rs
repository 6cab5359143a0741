//! Help, completions, and advice on wrong usage.

use crate::sandbox::Sandbox;

#[test]
fn each_command_has_an_example() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("--help").clean();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = listed
        .take_while(|line| !line.is_empty())
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next().filter(|&name| name != "help"))
        .collect();
    assert!(commands.contains(&"corpus"));
    for command in commands {
        let help = sandbox.run(&format!("{command} --help")).clean();
        let examples = help.split_once("Example").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("seams {command}")), "{help}");
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Sandbox::new().run(&format!("completions {shell}")).clean();
        assert!(script.contains("overwrite-all"), "{shell}");
    }
}

#[test]
fn a_path_alone_points_to_the_commands() {
    let sandbox = Sandbox::new();
    sandbox.write("books/a-0.txt", "Hello.");
    for arguments in ["books", "--max-cpus 1 books -q"] {
        sandbox.run(arguments).says(2, &["seams corpus books"]);
    }
    sandbox.run("books/a-0.txt").says(2, &["seams split books/a-0.txt"]);
    sandbox.run("splt books").says(2, &["similar subcommand"]);
    sandbox.run("--debug-text Hello.").says(2, &["seams explain"]);
    sandbox.write("a&b", "").run("a&b").says(2, &["seams split 'a&b'"]);
    sandbox.run("split --nonsense books").says(2, &["unexpected argument"]);
}

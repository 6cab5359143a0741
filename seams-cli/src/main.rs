//! The `seams` binary: reads the arguments, runs one command, and turns its result into an exit code.

mod answers;
mod book;
mod commands;
mod error;
mod input;
mod options;
mod report;

use std::env;
use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, Path};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::error::{Error, Result};

/// Split prose into sentences, with dialog kept whole
#[derive(Parser)]
#[command(name = "seams", version, max_term_width = 100, after_help = "Example:\n  seams split novel.txt")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match parse_arguments().and_then(|cli| cli.command.run()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report::error(&error);
            error.exit_code()
        }
    }
}

fn parse_arguments() -> Result<Cli> {
    Cli::try_parse().map_err(|error| {
        let arguments: Vec<_> = env::args_os().skip(1).collect();
        match removed_flag(&arguments).or_else(|| missing_command(&arguments)) {
            Some(advice) if error.use_stderr() => Error::usage(advice),
            _ => error.exit(),
        }
    })
}

/// Advice for someone who gave a flag that only seams 0.1 had.
fn removed_flag(arguments: &[OsString]) -> Option<String> {
    let is_given = |flag: &&str| arguments.iter().any(|argument| argument == flag);
    let flag = ["--debug-text", "--debug-stdin", "--debug-seams"].into_iter().find(is_given)?;
    Some(format!("{flag} is gone; `seams explain` shows each seam of a text, and the rule that decides it"))
}

/// Advice for someone who gave a path and no command, as seams 0.1 was run.
fn missing_command(arguments: &[OsString]) -> Option<String> {
    let first = arguments.first()?;
    // Any other word may be a misspelt command, for which the parser has better advice.
    let is_flag_or_path = first.as_encoded_bytes().starts_with(b"-") || Path::new(first).exists();
    if !is_flag_or_path || Cli::command().find_subcommand(first).is_some() {
        return None;
    }
    let paths = || arguments.iter().map(Path::new);
    let path = paths().find(|path| path.is_dir()).or_else(|| paths().find(|path| path.exists()))?;
    let path = shell_word(report::name(path));
    Some(format!(
        "a command must come first\n  \
         to write the sentences beside each book:  seams corpus {path}\n  \
         to print them:                            seams split {path}"
    ))
}

/// `name` as it can be pasted into a shell.
fn shell_word(name: String) -> String {
    if name.chars().all(|it| it.is_alphanumeric() || "/._-:".contains(it) || it == MAIN_SEPARATOR) {
        return name;
    }
    format!("'{}'", name.replace('\'', r"'\''"))
}

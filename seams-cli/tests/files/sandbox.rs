//! A scratch folder to run the binary in, and texts to run it on.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::thread;

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const SEAMS: &str = env!("CARGO_BIN_EXE_seams");

pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub(crate) fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn stats(&self) -> Value {
        serde_json::from_str(&self.read("run_stats.json")).unwrap()
    }

    /// The files in `folder` and their contents, the restart log aside.
    pub(crate) fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        entries
            .filter(|entry| entry.path().is_file() && entry.file_name() != ".seams_restart.jsonl")
            .map(|entry| (entry.file_name().display().to_string(), fs::read(entry.path()).unwrap()))
            .collect()
    }

    pub(crate) fn names(&self, folder: &str) -> Vec<String> {
        self.files(folder).into_keys().collect()
    }

    /// `program` with the words of `arguments`, and with all its streams piped.
    pub(crate) fn program(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        self.program(SEAMS, arguments)
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    pub(crate) fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        thread::scope(|scope| {
            // The binary may rightly stop reading.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap().into()
        })
    }
}

pub(crate) struct Run {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    /// The output of a run that succeeded and had nothing to say.
    #[track_caller]
    pub(crate) fn clean(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    /// The output of a run that ended with `code` and said each of `phrases` once.
    #[track_caller]
    pub(crate) fn says(self, code: i32, phrases: &[&str]) -> String {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        for phrase in phrases {
            assert_eq!(self.stderr.matches(phrase).count(), 1, "{phrase:?} in {}", self.stderr);
        }
        self.stdout
    }
}

/// `path` as this system writes one that it has joined.
pub(crate) fn native(path: &str) -> String {
    path.replace('/', MAIN_SEPARATOR_STR)
}

/// What is said of a file that is not there, in this system's words.
pub(crate) fn not_found(name: &str) -> String {
    format!("{name}: {}", if cfg!(windows) { "The system cannot find" } else { "No such file" })
}

pub(crate) fn json_rows(output: &str) -> Vec<Value> {
    output.lines().map(|row| serde_json::from_str(row).unwrap()).collect()
}

/// Numbers that look random and are the same in every run.
pub(crate) fn numbers(seed: u64) -> impl Iterator<Item = usize> {
    let step = |state: &u64| Some(state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1));
    std::iter::successors(Some(seed), step).skip(2).map(|state| (state >> 33) as usize)
}

/// At least `size` bytes of paragraphs with dialog, accents and every kind of line end.
pub(crate) fn prose(seed: u64, size: usize) -> String {
    const SENTENCES: [&str; 6] = [
        "The rain had not stopped since the morning, and nobody in the\nhouse expected that it would.",
        "“Is the café open? I am cold,” said Zoë, who had walked all the way from the station.",
        "Mr. Hale (who knew better) put  down his newspaper and went on saying nothing whatever.",
        "She leaned across the table towards the window and whispered:",
        "\"Wait here. I shall\r\nnot be long, unless the bridge is down again.\"",
        "\"An unclosed quote runs on for as long as its paragraph does.",
    ];
    const GAPS: [&str; 7] = [" ", " ", "  ", "\n", "\n\n", "\r\n \r\n  ", "\r\r"];
    let (mut text, mut numbers) = (String::new(), numbers(seed));
    while text.len() < size {
        text += SENTENCES[numbers.next().unwrap() % SENTENCES.len()];
        text += GAPS[numbers.next().unwrap() % GAPS.len()];
    }
    text
}

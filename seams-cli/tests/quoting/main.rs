//! Runs `seams quote` and `seams mcp` as their users do.

mod command;
mod server;

use std::fs;
use std::io::Write;
use std::process::Command;

use tempfile::TempDir;

const STORY: &str = "CHAPTER I\n\nThe tide was out. Zoë walked\nto the harbour.\n\nCHAPTER II\n\n“Wait! Stop!” she said. The tide turned.\n";

/// A folder with these files in it.
fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn seams(folder: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seams"));
    command.current_dir(folder);
    command
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

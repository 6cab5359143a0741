//! Whether a file that has an output's name may be replaced.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use crate::error::Fault;
use crate::rows::Format;
use crate::store::{Draft, Entry, hash_file, hex, holds_rows, is_row};

/// How much of a file's end is read for its last row.
const TAIL_BYTES: u64 = 1 << 20;

/// Fails unless `target` is missing, is as a run left it by one of the `logged` entries, or is torn.
pub(super) fn check(target: &Path, logged: &[Entry], draft: &Draft<'_>, format: Format) -> Result<(), Fault> {
    if !target.is_file() {
        return Ok(());
    }
    let hash = hash_file(target).unwrap_or_default();
    let is_ours =
        hash == hex(draft.hash()) || logged.iter().any(|entry| entry.hashes().any(|it| *it == hash));
    match () {
        () if is_ours => Ok(()),
        () if logged.is_empty() => holds_rows(target).then_some(()).ok_or(Fault::Foreign(target.to_owned())),
        () => is_torn(target, draft, format)
            .unwrap_or(false)
            .then_some(())
            .ok_or(Fault::Edited(target.to_owned())),
    }
}

/// Whether it is empty or ends inside a row, as after a power cut. An editor may drop the last line end too, but leaves
/// the row whole.
fn is_torn(target: &Path, draft: &Draft<'_>, format: Format) -> Option<bool> {
    let (mut file, mut tail) = (File::open(target).ok()?, Vec::new());
    let length = file.metadata().ok()?.len();
    file.seek(SeekFrom::Start(length.saturating_sub(TAIL_BYTES)))
        .and_then(|_| file.read_to_end(&mut tail))
        .ok()?;
    let last_row = tail.rsplit(|&byte| byte == b'\n').next()?;
    Some(match last_row.last() {
        None => length == 0,
        Some(0) => true,
        Some(_) if format != Format::Text && !is_row(&String::from_utf8_lossy(last_row), format) => true,
        Some(_) => fs::read(draft.path()).ok()?.starts_with(&fs::read(target).ok()?),
    })
}

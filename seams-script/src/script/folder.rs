//! Writes a file for each chapter, and replaces only what it has written itself.

use std::collections::BTreeMap;
use std::io::{Error, ErrorKind, Result};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use twox_hash::XxHash3_64;

use super::pieces::Script;
use super::render::Format;

/// Has a line for each file that was written: the hash of what it then held, and its name.
const LEDGER: &str = ".seams-script";
/// The most bytes of a title in a file's name.
const LONGEST_TITLE: usize = 80;

impl Script<'_> {
    /// Writes a file for each chapter in `folder`, named by its number and title, and gives their paths.
    ///
    /// Files of this format that an earlier call wrote are replaced or removed, unless they have been changed.
    ///
    /// # Errors
    /// If writing fails; or, before anything is written, if any other file is in the way.
    pub fn write_chapters(&self, folder: &Path, format: Format) -> Result<Vec<PathBuf>> {
        let width = self.chapters.len().to_string().len().max(2);
        let files = BTreeMap::from_iter(self.pieces.chunk_by(|a, b| a.chapter == b.chapter).map(|pieces| {
            let name =
                format!("{:0width$}{}.{}", pieces[0].chapter, slug(pieces[0].title), format.extension());
            (name, self.render_some(pieces, format))
        }));
        fs::create_dir_all(folder)?;
        let mut ledger = Ledger::read(folder)?;
        if let Some(name) = files.keys().find(|name| !ledger.may_replace(name)) {
            let message = format!(
                "{name} is in the way, and has been changed or is no script's; move it, or name another folder"
            );
            return Err(Error::new(ErrorKind::AlreadyExists, message));
        }
        let is_stale = |name: &&String| {
            !files.contains_key(*name) && Path::new(name).extension() == Some(format.extension().as_ref())
        };
        let stale = Vec::from_iter(
            ledger.files.iter().map(|it| &it.1).filter(is_stale).filter(|it| ledger.may_replace(it)).cloned(),
        );
        // Until all is written, a file may hold either text.
        let new = Vec::from_iter(files.iter().map(|(name, text)| (hash(text.as_bytes()), name.clone())));
        ledger.files.extend(new.iter().cloned());
        ledger.write()?;
        files.iter().try_for_each(|(name, text)| replace(&folder.join(name), text))?;
        stale.iter().for_each(|name| _ = fs::remove_file(folder.join(name)));
        ledger.files.retain(|(_, name)| !files.contains_key(name) && !stale.contains(name));
        ledger.files.extend(new);
        ledger.write().map(|()| files.keys().map(|name| folder.join(name)).collect())
    }
}

struct Ledger<'a> {
    folder: &'a Path,
    files: Vec<(String, String)>,
}

impl<'a> Ledger<'a> {
    fn read(folder: &'a Path) -> Result<Self> {
        let text = fs::read_to_string(folder.join(LEDGER))
            .or_else(|it| if it.kind() == ErrorKind::NotFound { Ok(String::new()) } else { Err(it) })?;
        let entries = text.lines().filter_map(|line| line.split_once(' '));
        let entries = entries.filter(|(_, name)| Path::new(name).file_name() == Some(name.as_ref()));
        Ok(Self { folder, files: entries.map(|(hash, name)| (hash.into(), name.into())).collect() })
    }

    fn may_replace(&self, name: &str) -> bool {
        let path = self.folder.join(name);
        let is_own = |bytes: Vec<u8>| self.files.contains(&(hash(&bytes), name.to_owned()));
        fs::symlink_metadata(&path).map_or(true, |it| it.is_file() && fs::read(&path).is_ok_and(is_own))
    }

    fn write(&self) -> Result<()> {
        replace(
            &self.folder.join(LEDGER),
            &String::from_iter(self.files.iter().flat_map(|(hash, name)| [hash, " ", name, "\n"])),
        )
    }
}

fn hash(bytes: &[u8]) -> String {
    format!("{:016x}", XxHash3_64::oneshot(bytes))
}

/// Writes all of `text` or nothing.
fn replace(path: &Path, text: &str) -> Result<()> {
    let mut file =
        tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |it| fs::File::create_new(it))?;
    std::io::Write::write_all(&mut file, text.as_bytes())?;
    file.persist(path).map(drop).map_err(|it| it.error)
}

/// The words of a title, each after a hyphen.
fn slug(title: &str) -> String {
    let words = title.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug = String::from_iter(words.flat_map(|word| iter::once("-").chain([word]))).to_lowercase();
    slug[..slug.floor_char_boundary(LONGEST_TITLE)].trim_end_matches('-').to_owned()
}

//! How messages show a path.

use std::path::Path;

/// A path as a message shows it: quoted and escaped if it could garble a terminal.
pub(crate) fn name(path: &Path) -> String {
    match path.to_str() {
        Some("-") => "standard input".to_owned(),
        Some(plain) if !plain.is_empty() && !plain.contains(seams_text::is_active) => plain.to_owned(),
        _ => format!("{path:?}"),
    }
}

//! Patterns for the names of files.

use std::path::Path;
use std::str::FromStr;

use globset::{GlobBuilder, GlobMatcher};

/// A glob for names or, if it has a slash before its end, for paths from the folder. Letter case is ignored.
#[derive(Clone, Debug)]
pub struct Pattern(GlobMatcher);

impl FromStr for Pattern {
    type Err = globset::Error;

    fn from_str(glob: &str) -> Result<Self, globset::Error> {
        let glob = GlobBuilder::new(glob.trim_end_matches('/'))
            .literal_separator(true)
            .case_insensitive(true)
            .build()?;
        Ok(Self(glob.compile_matcher()))
    }
}

impl Pattern {
    pub(super) fn text(&self) -> &str {
        self.0.glob().glob()
    }

    pub(super) fn matches(&self, relative: &Path) -> bool {
        if self.text().starts_with("./") {
            self.0.is_match(Path::new(".").join(relative))
        } else if self.text().contains('/') {
            self.0.is_match(relative)
        } else {
            relative.file_name().is_some_and(|name| self.0.is_match(name))
        }
    }
}

//! What is left out of a folder, and the count of it.

use std::collections::BTreeMap;
use std::path::Path;

use seams_text::{Format, extension};

/// Pictures, sound and fonts; code; styles; tables of data and settings. Other binary data is known by its bytes.
const LISTED: &str = "\
    avif bmp eps gif heic ico icns jpeg jpg pbm pgm png ppm psd svg svgz tif tiff webp xbm xpm drawio \
    avi flac m4a m4b mkv mov mp3 mp4 ogg opus wav webm eot otf ttf woff woff2 \
    asm bash bat c cc cjs clj cmake cmd cpp cs cu cxx dart diff el erl ex exs fish go gradle h hh hpp hs ipynb java \
    jl js jsx kt lua m mjs mk ml patch php pl pm proto ps1 py pyi r rb rs scala sh sql svelte swift tcl tf ts tsx vb \
    vim vue wat zig zsh \
    css less sass scss styl sty cls xsl xslt \
    bib cfg conf conllu csv dtd geojson ini json json5 jsonc lock map ncx ods opf plist properties toml tsv \
    webmanifest xls xlsx xml xsd yaml yml";
/// Code that goes by a name alone.
const NAMES: [&str; 5] = ["cmakelists.txt", "dockerfile", "gemfile", "makefile", "requirements.txt"];

/// Whether a file's name says that it is a picture, code, a style or a table of data, which folders pass over.
pub fn is_listed(path: &Path) -> bool {
    let (extension, name) = (extension(path), path.file_name().unwrap_or_default());
    LISTED.split(' ').any(|it| it == extension) || NAMES.iter().any(|it| name.eq_ignore_ascii_case(it))
}

/// Whether a file's name says that it is a text, perhaps a packed one. It is then a fault if that cannot be read.
pub fn is_called_text(path: &Path) -> bool {
    let is_text =
        |path: &Path| Format::of_name(path).is_some() || ["txt", "text"].contains(&&*extension(path));
    is_text(path)
        || ["bz2", "xz", "zip", "7z"].contains(&&*extension(path)) && is_text(&path.with_extension(""))
}

/// Why a file is passed over.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reason {
    Listed(String),
    Binary,
    Hidden,
    Twin,
}

impl Reason {
    pub(crate) fn listed(path: &Path) -> Self {
        match extension(path) {
            extension if extension.is_empty() || extension == "txt" => Self::Listed("for builds".into()),
            extension => Self::Listed(format!(".{}", extension.escape_debug())),
        }
    }
}

/// How many files have been left out of folders, for each reason.
#[derive(Clone, Debug, Default)]
pub struct PassedOver(BTreeMap<Reason, u64>);

impl PassedOver {
    pub(crate) fn add(&mut self, reason: Reason) {
        *self.0.entry(reason).or_default() += 1;
    }

    /// A line that sums them up, unless there are none.
    pub fn note(&self) -> Option<String> {
        let kinds = self.0.iter().map(|(reason, count)| match reason {
            Reason::Listed(extension) => format!("{count} {extension}"),
            Reason::Binary => format!("{count} binary"),
            Reason::Hidden => format!("{count} hidden"),
            Reason::Twin => format!("{count} with a twin from Project Gutenberg that is taken instead"),
        });
        let (kinds, total) = (Vec::from_iter(kinds).join(", "), self.0.values().sum::<u64>());
        (total > 0)
            .then(|| format!("passed over {total} {}: {kinds}", if total == 1 { "file" } else { "files" }))
    }
}

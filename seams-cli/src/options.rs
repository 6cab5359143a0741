//! Options that several commands share. Add them with `#[command(flatten)]`.

use encoding_rs::Encoding;

/// `--encoding`, for every command that reads text.
#[derive(clap::Args, Clone, Copy)]
pub(crate) struct EncodingOption {
    /// The input's encoding, such as utf-8, utf-16le or windows-1252 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    pub(crate) encoding: Option<&'static Encoding>,
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    // People write `latin-1`, `utf16le` and `utf_8`, which the standard's labels leave out.
    let bare = label.to_ascii_lowercase().replace(['-', '_'], "");
    [label, &bare, &bare.replace("utf", "utf-")]
        .iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
        .ok_or("try utf-8, utf-16le, utf-16be, windows-1252 or another WHATWG encoding label")
}

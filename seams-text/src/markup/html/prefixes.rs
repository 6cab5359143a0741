//! Which names with a prefix are HTML's own.

use super::tokens::Tag;

const MOST_PREFIXES: usize = 16;
/// Of XHTML, SVG, MathML and SSML. Word's `<o:p>` is in none of them, and so is no paragraph.
const NAMESPACES: [&[u8]; 4] = [b"/1999/xhtml", b"/2000/svg", b"/Math/MathML", b"/10/synthesis"];

/// Those that a page has declared for the [`NAMESPACES`].
#[derive(Default)]
pub(super) struct Prefixes(Vec<Vec<u8>>);

impl Prefixes {
    pub(super) fn take(&mut self, tag: &Tag) {
        for (name, value) in tag.attributes() {
            if let Some(prefix) = name.strip_prefix(b"xmlns:")
                && NAMESPACES.iter().any(|it| value.ends_with(it))
                && self.0.len() < MOST_PREFIXES
                && !self.has(prefix)
            {
                self.0.push(prefix.to_vec());
            }
        }
    }

    fn has(&self, prefix: &[u8]) -> bool {
        self.0.iter().any(|it| it == prefix)
    }

    /// The tag's name, less a prefix that leaves it one of HTML's, as any does inside SVG or MathML.
    pub(super) fn name<'t>(&self, tag: &'t Tag, is_foreign: bool) -> &'t [u8] {
        let Some(colon) = tag.name.iter().position(|&byte| byte == b':') else { return &tag.name };
        let (prefix, local) = (&tag.name[..colon], &tag.name[colon + 1..]);
        if is_foreign || matches!(local, b"math" | b"svg") || self.has(prefix) { local } else { &tag.name }
    }
}

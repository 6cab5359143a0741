//! Knows UTF-16 by its zeros, and finds where a text changes to it or from it.
//!
//! Such texts come of appending one file to another, as `>>` does in Windows PowerShell.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::bytes::{is_clean, is_control};
use crate::lines::line_start;

/// How much is looked at to confirm a change.
const WINDOW: usize = 128;
/// How far before its first zero UTF-16 may start.
const REACH: usize = 1024;

/// UTF-16 shows itself by ASCII characters padded with a zero, always on the same side. In English
/// that is nearly every character; in other alphabets, only the spaces and stops.
pub(super) fn order(head: &[u8]) -> Option<&'static Encoding> {
    let (units, _) = head.as_chunks::<2>();
    let count = |test: fn(&[u8; 2]) -> bool| units.iter().filter(|unit| test(unit)).count();
    let little = count(|&[low, high]| high == 0 && !is_control(low));
    let big = count(|&[high, low]| high == 0 && !is_control(low));
    let nuls = count(|&unit| unit == [0, 0]);

    let (most, least) = (little.max(big), little.min(big));
    let is_common = most * 2 > units.len() || most >= 8 && most * 20 > units.len();
    let is_one_sided = (least + nuls) * 4 < most;
    (is_common && is_one_sided).then_some(if little > big { UTF_16LE } else { UTF_16BE })
}

/// How far some bytes go on in the encoding that they start in.
pub(super) struct Stretch {
    pub(super) length: usize,
    /// What follows, if that is known to be another encoding. If not, it needs more bytes to be told.
    pub(super) next: Option<&'static Encoding>,
}

/// The stretch before any UTF-16.
pub(super) fn before_utf16(bytes: &[u8], starts_line: bool, is_last: bool) -> Stretch {
    let mut from = 0;
    while let Some(zero) = memchr::memchr(0, &bytes[from..]).map(|at| from + at) {
        let start = start_before(bytes, zero);
        let window = &bytes[start..bytes.len().min(zero + WINDOW)];
        if window.len() < zero + WINDOW - start && !is_last {
            return Stretch { length: start, next: None };
        }
        let marked = Encoding::for_bom(window).map(|(marked, _)| marked).filter(|&it| it != UTF_8);
        if let next @ Some(_) = marked.or_else(|| order(window).filter(|_| window.len() >= 8)) {
            return Stretch { length: start, next };
        }
        from = bytes.len().min(zero + WINDOW / 2);
    }
    // The zero that would give away the last bytes may be still to come.
    let tail = bytes.len().saturating_sub(REACH);
    let line = tail + line_start(&bytes[tail..], bytes.len() - tail);
    let is_whole_line = line > tail || tail == 0 && starts_line;
    let is_doubtful = is_whole_line && (bytes.len() - line == 1 || !is_clean(&bytes[line..]));
    Stretch { length: if is_doubtful && !is_last { line } else { bytes.len() }, next: None }
}

/// Where UTF-16 would start whose first zero is at `zero`: at a mark, with the line, or with the first odd character.
fn start_before(bytes: &[u8], zero: usize) -> usize {
    let near = zero.saturating_sub(REACH);
    let is_mark = |pair: &[u8]| matches!(pair, [0xFF, 0xFE] | [0xFE, 0xFF]);
    if let Some(at) = bytes[near..zero].windows(2).position(is_mark) {
        return near + at;
    }
    let line = near + line_start(&bytes[near..], zero - near);
    let control = bytes[line..zero].iter().copied().position(is_control).map(|at| line + at);
    match control {
        _ if line == zero => line,
        Some(at) if at <= line + 1 => line,
        Some(at) => at,
        None => zero - 1,
    }
}

/// The stretch of UTF-16 before any UTF-8, which is looked for after each character of ASCII.
pub(super) fn before_utf8(bytes: &[u8], encoding: &'static Encoding, is_last: bool) -> Stretch {
    let high = usize::from(encoding == UTF_16LE);
    let (units, _) = bytes.as_chunks::<2>();
    for at in (0..units.len()).filter(|&at| units[at][high] == 0) {
        let start = 2 * at + 2;
        let window = &bytes[start..bytes.len().min(start + WINDOW)];
        if !is_clean(window) {
            continue;
        } else if window.len() < WINDOW && !is_last {
            return Stretch { length: start - 2, next: None };
        }
        // Read as bytes, a few ideographs can be letters, but they come neither in words nor as sound UTF-8.
        let spaces = window.iter().filter(|byte| byte.is_ascii_whitespace()).count();
        let marks = window.iter().filter(|byte| byte.is_ascii_punctuation()).count();
        let wide = window.iter().filter(|byte| !byte.is_ascii()).count();
        if spaces >= 2 && marks * 4 < window.len() || wide >= 24 {
            return Stretch { length: start, next: Some(UTF_8) };
        }
    }
    Stretch { length: if is_last { bytes.len() } else { 2 * units.len() }, next: None }
}

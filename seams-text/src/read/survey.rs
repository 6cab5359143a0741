//! Tells whether a text is plain UTF-8, which then needs neither a census nor a decoder.

use std::fs::File;

/// A character has at most this many bytes after its first.
const OVERLAP: usize = 3;
/// The second check finds this much in the fastest cache, where the first has left it.
const PIECE_BYTES: usize = 16 << 10;
/// A thread reads this much of a file at a time.
#[cfg(unix)]
const SLICE_BYTES: usize = 256 << 10;

/// Whether `bytes` are UTF-8, and have nothing with which UTF-16 or ISO-2022-JP could begin.
pub(super) fn is_plain(mut bytes: &[u8]) -> bool {
    while !bytes.is_empty() {
        let piece;
        (piece, bytes) = bytes.split_at(boundary(bytes, PIECE_BYTES));
        if simdutf8::basic::from_utf8(piece).is_err() || memchr::memchr2(0, 0x1B, piece).is_some() {
            return false;
        }
    }
    true
}

/// Whether the `size` bytes of `file` are [plain](is_plain). No text can be given out before this is known, so
/// it is found on several threads. A fault in reading gives `false`, and is left for the census to tell of.
#[cfg(unix)]
pub(super) fn is_plain_file(file: &File, size: u64, threads: usize) -> bool {
    use std::os::unix::fs::FileExt;
    use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
    use std::thread;

    /// Fewer do not repay starting a thread.
    const THREAD_BYTES: u64 = 2 << 20;

    let (next, is_all_plain) = (AtomicU64::new(0), AtomicBool::new(true));
    let survey = || {
        let mut buffer = vec![0; SLICE_BYTES + OVERLAP];
        while is_all_plain.load(Relaxed) {
            let start = next.fetch_add(SLICE_BYTES as u64, Relaxed);
            let Some(left) = size.checked_sub(start) else { return };
            let slice = &mut buffer[..left.min((SLICE_BYTES + OVERLAP) as u64) as usize];
            let is_read = file.read_exact_at(slice, start).is_ok();
            // A slice answers for the characters that start in it.
            let first = if start == 0 { 0 } else { boundary(slice, 0) };
            if !is_read || !is_plain(&slice[first..boundary(slice, SLICE_BYTES)]) {
                is_all_plain.store(false, Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..(size / THREAD_BYTES).min(threads as u64) {
            // If the system refuses a thread, the others do its work.
            let _ = thread::Builder::new().spawn_scoped(scope, survey);
        }
        survey();
    });
    is_all_plain.into_inner()
}

/// Elsewhere threads cannot read one file without moving its position.
#[cfg(not(unix))]
pub(super) fn is_plain_file(_: &File, _: u64, _: usize) -> bool {
    false
}

/// The first place from `at` on that is not inside a character, if `bytes` are UTF-8.
fn boundary(bytes: &[u8], at: usize) -> usize {
    let at = at.min(bytes.len());
    at + bytes[at..].iter().take(OVERLAP).take_while(|&it| it & 0xC0 == 0x80).count()
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn what_lies_across_two_pieces_or_slices_is_judged_whole() {
        let cases: [(&[u8], bool); 7] = [
            ("é".as_bytes(), true),
            ("😀😀".as_bytes(), true),
            (b"\x80", false),
            (b"\xF0\x9F\x98", false),
            (b"\xF0\x9F\x98\x80\x80", false),
            (b"\0", false),
            (b"\x1B", false),
        ];
        let places = [PIECE_BYTES, SLICE_BYTES].into_iter().flat_map(|edge| edge - 5..edge + 4);
        for (at, tail) in places.chain([0]).flat_map(|at| [(at, ""), (at, "and more")]) {
            for (odd, expected) in cases {
                let (bytes, mut file) =
                    ([&vec![b'a'; at], odd, tail.as_bytes()].concat(), tempfile::tempfile().unwrap());
                file.write_all(&bytes).unwrap();
                assert_eq!(is_plain(&bytes), expected, "{odd:?} at {at}");
                assert_eq!(is_plain_file(&file, bytes.len() as u64, 2), expected, "{odd:?} at {at}");
            }
        }
    }
}

//! Sizes that are functions, and limits that cannot be kept.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use seams_chunk::{Chunker, Error, Size};

const PARAGRAPH: &str = "The ferry was late again, and nobody on the quay seemed to mind. \"It will come,\" \
    said Mrs. Hale. \"It always does. Sit down, and have some tea.\" We sat. The gulls went round and round \
    over the sheds, the tide crept up the steps, and a boy who had been sent for the post came back without \
    it, as he did on most days.\n\n";

#[test]
fn a_function_is_called_few_times_and_on_little_text() {
    let text = PARAGRAPH.repeat(300);
    for max in [30, 100, 1000] {
        let (calls, bytes) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let size = Size::function(|text| {
            calls.fetch_add(1, Relaxed);
            bytes.fetch_add(text.len(), Relaxed);
            text.split_whitespace().map(|word| word.len().div_ceil(4)).sum::<usize>() + 2
        });
        let chunks = Chunker::builder(max).size(size).build().unwrap().split(&text).unwrap().len();
        let (calls, bytes) = (calls.into_inner(), bytes.into_inner());
        assert!(calls <= chunks * 4, "{calls} calls for {chunks} chunks of {max}");
        assert!(bytes <= text.len() * 5, "{bytes} bytes measured of {} at {max}", text.len());
    }
}

#[test]
fn a_function_that_leaps_is_still_called_few_times() {
    let (text, calls) = ("word ".repeat(20_000), AtomicUsize::new(0));
    let size = Size::function(|text| {
        calls.fetch_add(1, Relaxed);
        if text.len() > 9000 { 1_000_000 } else { 100 }
    });
    let chunks = Chunker::builder(100).size(size).build().unwrap().split(&text).unwrap();
    assert_eq!(chunks[0].len(), 8999);
    assert!(calls.into_inner() < chunks.len() * 40);
}

#[test]
fn a_grapheme_is_never_cut_and_one_over_the_limit_is_an_error() {
    let family = "👩‍👩‍👧";
    let text = family.repeat(3);
    assert_eq!(Chunker::builder(9).build().unwrap().split(&text).unwrap(), [family; 3]);

    let (chunker, text) = (Chunker::builder(4).build().unwrap(), format!("Go. {family} Go."));
    let mut chunks = chunker.chunks(&text);
    assert_eq!(chunks.next().unwrap().unwrap().text, "Go.");
    let error = chunks.next().unwrap().unwrap_err();
    assert_eq!(error.to_string(), "the grapheme at offset 4 has size 5, which is over the limit of 4");
    assert!(chunks.next().is_none());
}

#[test]
fn a_fault_of_the_function_comes_back() {
    let chunker = Chunker::builder(9).size(Size::try_function(|_| Err("no model".into()))).build().unwrap();
    assert!(matches!(chunker.split("Go."), Err(Error::Size(cause)) if cause.to_string() == "no model"));
}

#[cfg(feature = "tokenizer")]
#[test]
fn a_tokenizer_counts_without_padding_truncation_or_special_tokens() {
    let size = Size::tokenizer(include_bytes!("../tokenizer.json")).unwrap();
    assert_eq!(size.of("We").unwrap(), 1);
    assert_eq!(size.of("We walked. We talked. We walked.").unwrap(), 12);
    let chunker = Chunker::builder(8).size(size).build().unwrap();
    assert_eq!(
        chunker.split("We walked. We talked. We walked.").unwrap(),
        ["We walked. We talked.", "We walked."]
    );
    assert!(Size::tokenizer(b"{}").unwrap_err().to_string().starts_with("not a usable tokenizer.json: "));
}

//! A program written against the release. It holds what cargo-semver-checks does not look at: the types of
//! arguments, results and fields, and the names that one crate takes from another.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::Path;

use seams::{
    Action, Dialog, Event, Paragraphs, Piece, Rule, Seam, Seams, Sentence, SentenceStream, Sentences,
};
use seams::{Splitter, State, Stream, StreamedSentence, Text};
use seams_codegen::{BuildError, Compiled, Faults, Spec};
use seams_quote::{Answer, Declined, Document, Error, Query, Unit};

fn count<T: Text + ?Sized>(text: &T) -> usize {
    [seams::ENGLISH, seams::ENGLISH_FINE, seams::CLASSIC].iter().map(|it| it.sentences(text).count()).sum()
}

#[test]
fn it_splits() {
    let splitter: Splitter<'static> = seams::built_in("english").unwrap().with_paragraphs(Paragraphs::Line);
    let _: u64 = splitter.fingerprint();
    let mut sentences: Sentences<'_, str> = splitter.parts("Go (now). We did.", 100usize).next().unwrap();
    let _: Range<usize> = sentences.range();
    let first: Sentence<'_, str> = sentences.next().unwrap();
    let Dialog { start, end, pair, .. } = first.dialog().next().unwrap();
    assert_eq!((first.text(), first.range(), start..end, pair), ("Go (now).", 0..9usize, 3..8usize, "round"));
    assert_eq!(seams::split("Go. We did.").collect::<Vec<&str>>(), ["Go.", "We did."]);
    assert_eq!(count("Go. We did.".as_bytes()), 6);

    let mut seams: Seams<'_> = splitter.seams("Ask Dr. Hale");
    let seam: Seam<'_> = seams.next().unwrap();
    let (rule, [state, _]): (Rule<'_>, [State<'_>; 2]) = (seam.rule, [seam.before, seam.after]);
    let _: ([usize; 2], [&str; 2]) = ([rule.index(), state.index()], [rule.name(), state.name()]);
    assert_eq!(
        (seam.start..seam.end, seam.action, state.pair()),
        (6..7usize, Action::Continue, None::<&str>)
    );
}

#[test]
fn it_streams() {
    let mut stream = SentenceStream::new(seams::ENGLISH);
    stream.push(b"Go (now).");
    let _: usize = stream.held();
    stream.finish();
    let Some(Piece::Sentence(sentence)) = stream.next_piece() else { panic!("a sentence comes first") };
    let sentence: StreamedSentence<'_> = sentence;
    let dialog: Dialog<'_, u64> = sentence.dialog().next().unwrap();
    assert_eq!((sentence.text(), sentence.range(), dialog.start), (&b"Go (now)."[..], 0..9u64, 3));

    let (mut stream, mut events): (Stream<'_>, Vec<Event<'_>>) =
        (seams::ENGLISH.stream().without_dialog(), vec![]);
    stream.push(b"Go.", |event| events.push(event));
    stream.finish(|event| events.push(event));
    assert!(!events.is_empty());
}

#[test]
fn it_compiles_a_spec() {
    let _: fn(&'static str) -> Result<(), BuildError> = seams_codegen::build;
    let spec: seams_spec::Spec = Spec::parse("mine.toml", "format = 1\nextends = 'classic'").unwrap();
    let _: Vec<&Path> = spec.files().collect();
    let compiled: Result<Compiled, seams_spec::Faults> = Compiled::new(&spec);
    let compiled = compiled.unwrap();
    let splitter: Splitter<'_> = compiled.splitter();
    assert_eq!(splitter.sentences("Go. We did.").count(), 2);
    let faults: Faults = Spec::load("none.toml").unwrap_err();
    let _: String = faults.styled();
    assert_eq!(faults.codes().collect::<Vec<&'static str>>(), ["unreadable"]);
}

#[test]
fn it_quotes() {
    let _: (&[&str], usize) = (seams_quote::EXAMPLES, seams_quote::MAX_REQUEST);
    let size: NonZeroUsize = seams_quote::DEFAULT_PAGE_SIZE;
    let document = Document::new("Go. We did.").with_splitter(seams::CLASSIC).with_page_size(size);
    let query: Result<Query, Declined> = "the last sentence".parse();
    assert_eq!(query, Ok(Query::Slice { unit: Unit::Sentence, from: -1i64, to: -1i64 }));
    let answer: Answer<'_> =
        document.with_paragraphs(Paragraphs::Blank).answer(&query.unwrap(), None).unwrap();
    let _: (Query, Option<usize>, Option<String>, bool) =
        (answer.query, answer.matches, answer.note, answer.more);
    let passage = &answer.passages[0];
    let text: &Cow<'_, str> = &passage.text;
    assert_eq!(
        (&**text, [passage.start, passage.end, passage.line, passage.end_line]),
        ("We did.", [4usize, 11, 1, 1])
    );
    let cursor: Option<String> = answer.cursor;
    let words: usize = document.quote("stats", cursor.as_deref()).unwrap().stats.unwrap().words;
    assert_eq!(words, 3);
    assert!(matches!(
        document.quote("line 2", None),
        Err(Error::OutOfRange { number: 2i64, count: 1usize, .. })
    ));
}

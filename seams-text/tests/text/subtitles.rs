//! SubRip and WebVTT.

use seams_text::{Document, Format};

/// Each sentence after its paragraph and its times in milliseconds.
fn rows(text: &str) -> Vec<String> {
    let document = Document::parse(text, Format::Subtitles).unwrap();
    crate::invariants::assert_sound(&document);
    let describe = |it: seams_text::Sentence<'_>| {
        let times = it.times().unwrap();
        format!("{} {}-{} {}", it.paragraph(), times.start.as_millis(), times.end.as_millis(), it.plain())
    };
    document.sentences(seams::ENGLISH).map(describe).collect()
}

const SRT: &str = "1\n00:00:01,000 --> 00:00:02,500\n{\\an8}<i>It rained</i>\nall\n\n\
    2\n00:00:02,600 --> 00:00:04,000\nday. We were\n\n\
    3\n00:00:04,000 --> 00:00:05,000\n42\n\n\
    4\n00:00:05,000 --> 01:00:06,000\n- Is a < b?\n- Yes <3\n";

#[test]
fn a_sentence_runs_across_cues_however_the_file_is_saved() {
    let wanted = [
        "0 1000-4000 It rained all day.",
        "0 2600-5000 We were 42",
        "1 5000-3606000 - Is a < b?",
        "2 5000-3606000 - Yes <3",
    ];
    let unnumbered: String = SRT.split_inclusive('\n').filter(|line| line.len() != 2).collect();
    for text in [
        SRT.to_owned(),
        format!("\u{FEFF}\r\n{}", SRT.replace('\n', "\r\n")),
        SRT.replace('\n', "\r"),
        SRT.replace("\n\n", "\n"),
        SRT.replace('\n', " \n\n"),
        SRT.replace(',', ".").replace(" --> ", "-->"),
        unnumbered,
    ] {
        assert_eq!(rows(&text), wanted, "{text:?}");
    }
}

#[test]
fn webvtt_has_voices_and_blocks_that_are_no_cues() {
    let text = "WEBVTT - A film\nKind: captions\n\nNOTE Not\nthis.\n\nSTYLE\n::cue { color: red }\n\n\
        intro\n00:01.000 --> 00:02.000 align:start\n<v Ann>Salt &amp; <c.loud>vinegar</c>\n\n\
        00:02.000 --> 00:03.000\n<v Bo>No.\n\n00:03.000 --> 00:04.000\n[door slams]\n\n\
        00:04.000 --> 00:05.000\n<ruby>山<rt>やま</rt></ruby> and\n\n00:30.000 --> 00:31.000\nlater";
    assert_eq!(
        rows(text),
        [
            "0 1000-2000 Salt & vinegar",
            "1 2000-3000 No.",
            "2 3000-4000 [door slams]",
            "3 4000-5000 山 and",
            "4 30000-31000 later"
        ]
    );
}

#[test]
fn captions_that_roll_give_each_line_once() {
    let text = "WEBVTT\n\n00:00.000 --> 00:02.000\n \nit<00:00.500><c> rained</c>\n\n00:02.000 --> 00:02.010\nit rained\n \n\n\
        00:02.010 --> 00:04.000\nit rained\nall<00:03.000><c> day</c>\n";
    assert_eq!(rows(text), ["0 0-4000 it rained all day"]);
}

#[test]
fn a_cue_with_no_times_is_refused_at_its_line() {
    for (text, line) in
        [(SRT.replace("02,600 -->", "02,6x0 -->"), "line 7 "), ("Just prose.".into(), "line 1 ")]
    {
        let error = Document::parse(text, Format::Subtitles).unwrap_err().to_string();
        assert!(error.contains(line), "{error}");
    }
}

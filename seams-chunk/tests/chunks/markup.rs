//! Documents with markup, whole and live.

use proptest::prelude::*;
use proptest::sample::select;
use seams_chunk::{Builder, Chunk, Chunker, Level};
use seams_text::{Document, Format};

use crate::invariants::pieces;
use crate::properties::{check, options, steps, text_of};

fn chunks_of(chunker: &Chunker<'_>, source: &str, format: Format) -> Vec<Chunk<'static>> {
    let document = Document::parse(source, format).unwrap();
    chunker.document_chunks(&document).map(|chunk| chunk.unwrap().into_owned()).collect()
}

fn plains(max: usize, source: &str) -> Vec<String> {
    let chunks = chunks_of(&Chunker::builder(max).build().unwrap(), source, Format::Markdown);
    chunks.iter().map(|chunk| chunk.plain().replace("\n\n", "¶")).collect()
}

#[test]
fn a_chunk_has_its_source_its_plain_text_and_its_headings() {
    let source =
        "# Tea\n\nBoil **fresh water.** Wait.\n\n## Green\n\nUse [less](http://a.b) heat.\n\n# Ale\n\nNo.";
    let chunks = chunks_of(&Chunker::builder(24).build().unwrap(), source, Format::Markdown);
    let row = |chunk: &Chunk<'_>| {
        assert_eq!((&*chunk.text, chunk.size), (&source[chunk.range()], chunk.plain().len()));
        format!("{}|{}|{}", chunk.plain(), chunk.markup.as_ref().unwrap().headings.join(">"), chunk.cut)
    };
    assert_eq!(
        chunks.iter().map(row).collect::<Vec<_>>(),
        [
            "Tea\n\nBoil fresh water.|Tea|sentence",
            "Wait.|Tea|section",
            "Green\n\nUse less heat.|Tea>Green|section",
            "Ale\n\nNo.|Ale|section"
        ]
    );
}

#[test]
fn a_heading_stays_with_its_text() {
    assert_eq!(
        plains(30, "One two.\n\n## Next\n\nThree four five six."),
        ["One two.", "Next¶Three four five six."]
    );
    assert_eq!(plains(24, "# A\n\n## Next\n\nThree four five six."), ["A¶Next¶Three four five", "six."]);
    assert_eq!(plains(20, "## Next\n\n```\nlet a = 1;\nlet b;\n```"), ["Next", "let a = 1;\nlet b;"]);
}

#[test]
fn code_stays_whole_where_it_fits_and_is_otherwise_cut_at_its_lines() {
    let source = "Run this:\n\n```\na. B, c\nd. E\n\nf. G, h\n```\n\nDone.";
    assert_eq!(plains(24, source), ["Run this:", "a. B, c\nd. E¶f. G, h", "Done."]);
    assert_eq!(plains(18, source), ["Run this:", "a. B, c\nd. E", "f. G, h¶Done."]);
    assert_eq!(plains(20, "Now you call `f(a, b). Go` on it"), ["Now you call", "f(a, b). Go on it"]);
}

#[test]
fn the_tail_of_finished_code_is_no_overlap() {
    let source = "```\nfn main() {\n    go();\n}\n```\n\nThat is all there is to it.";
    let chunks = chunks_of(&Chunker::builder(40).overlap(10).build().unwrap(), source, Format::Markdown);
    assert_eq!(chunks[1].plain(), "That is all there is to it.");
}

#[test]
fn a_row_stays_whole_where_it_fits() {
    let source = "| Name | Use |\n|-|-|\n| Tea | Hot. Not iced. |\n| Ale | Cold. |";
    assert_eq!(plains(24, source), ["Name | Use", "Tea | Hot. Not iced.", "Name | Use\nAle | Cold."]);
    assert_eq!(plains(15, source), ["Name | Use\nTea", "Hot.", "Not iced.", "Ale | Cold."]);
}

#[test]
fn each_chunk_of_a_table_has_its_header_and_its_empty_cells() {
    let source = "| Plan | Seats | Price |\n|-|-|-|\n| Free | 1 | |\n| Team | | 49 |\n| | 20 | 99 |";
    let source = &format!("{source}\n| Whole firm | 500 | 999 |");
    let rows = ["Free | 1 |\nTeam | | 49", "| 20 | 99", "Whole firm | 500 | 999"];
    assert_eq!(plains(46, source), rows.map(|row| format!("Plan | Seats | Price\n{row}")));
}

#[test]
fn a_row_that_is_cut_fits_by_a_size_that_grows_without_its_bars() {
    let size = |text: &str| text.len() + if text.ends_with('|') { 0 } else { 3 };
    let source = "| Team one | Goals so far |\n|---|---|\n| Ely Town | Nine in all |";
    for max in 8..24 {
        let chunker = Chunker::builder(max).size(seams_chunk::Size::function(size)).build().unwrap();
        for chunk in chunks_of(&chunker, source, Format::Markdown) {
            assert!(chunk.size == size(chunk.plain()) && chunk.size <= max, "{max}: {chunk:?}");
        }
    }
}

fn labelled(chunker: Builder<'_>, source: &str) -> Vec<String> {
    let row = |chunk: &Chunk<'_>| {
        let markup = chunk.markup.as_ref().unwrap();
        format!("{}|{}|{}", markup.plain.replace("\n\n", "¶"), markup.headings.join(">"), markup.kind.name())
    };
    chunks_of(&chunker.build().unwrap(), source, Format::Markdown).iter().map(row).collect()
}

#[test]
fn a_heading_starts_a_chunk_unless_small_sections_are_packed() {
    let source = "# Shop\n\n## Post\n\nIt is free.\n\n## Returns\n\nSend it back.\n\n## Hours\n\n- All day.";
    let apart = [
        "Shop¶Post¶It is free.|Shop>Post|prose",
        "Returns¶Send it back.|Shop>Returns|prose",
        "Hours¶All day.|Shop>Hours|item",
    ];
    assert_eq!(labelled(Chunker::builder(200), source), apart);
    let packed = ["Shop¶Post¶It is free.¶Returns¶Send it back.|Shop|prose", apart[2]];
    assert_eq!(labelled(Chunker::builder(200).min_size(30), source), packed);
}

#[test]
fn context_is_within_the_limit() {
    let source = "# Shop\n\n## Post\n\nIt is free. It takes a week or so.";
    let rows =
        ["Shop > Post¶It is free.|Shop>Post|prose", "Shop > Post¶It takes a week or so.|Shop>Post|prose"];
    assert_eq!(labelled(Chunker::builder(40).context(true), source), rows);
}

#[test]
fn a_note_is_apart_from_the_story_and_can_be_left_out() {
    let source = "It rained.[^1]\n\n[^1]: In May.\n\nWe left.\n\n```\nls\n```";
    assert_eq!(
        labelled(Chunker::builder(99), source),
        ["It rained.||prose", "In May.||note", "We left.¶ls||prose"]
    );
    assert_eq!(labelled(Chunker::builder(99).body(true).prose(true), source), ["It rained.¶We left.||prose"]);
}

#[test]
fn html_is_chunked_too() {
    let source = "<h1>Tea</h1><p>Boil &amp; pour. Wait a while.<script>x()</script>";
    let chunks = chunks_of(&Chunker::builder(20).build().unwrap(), source, Format::Html);
    assert_eq!(chunks.iter().map(Chunk::plain).collect::<Vec<_>>(), ["Tea\n\nBoil & pour.", "Wait a while."]);
}

#[test]
fn live_markdown_speaks_before_its_paragraph_ends() {
    let mut live = Chunker::builder(200).eager(true).build().unwrap().markdown_stream();
    let mut push =
        |piece| live.push(piece).unwrap().iter().map(|it| it.plain().to_owned()).collect::<Vec<_>>();
    assert_eq!(push("# Tea\n\nIt costs $5. Now boil **the water. Pour it "), ["Tea\n\nIt costs $5."]);
    assert_eq!(push("out.** See [the page](http://a"), ["Now boil the water.", "Pour it out."]);
    assert_eq!(push(".b/c). Then we"), ["See the page."]);
    assert_eq!(live.pending(), "Then we");
}

#[test]
fn a_sign_that_opens_nothing_holds_no_live_text_back() {
    for sentence in [
        "It costs $5 a month.",
        "It is ~5 miles.",
        "If a<b we go.",
        "Set $HOME first.",
        "It is $$ for lunch.",
    ] {
        let mut live = Chunker::builder(200).eager(true).build().unwrap().markdown_stream();
        let chunks = live.push(&format!("{sentence} We left and then")).unwrap();
        assert_eq!(chunks.iter().map(Chunk::plain).collect::<Vec<_>>(), [sentence]);
    }
}

#[test]
fn a_flush_inside_markup_loses_and_repeats_nothing() {
    let mut live = Chunker::builder(200).build().unwrap().markdown_stream();
    live.push("- Boil **the water").unwrap();
    let flushed = live.flush().unwrap();
    assert_eq!((flushed[0].plain(), flushed[0].cut), ("Boil **the water", Level::Flush));
    live.push(" well.** Pour it.").unwrap();
    assert_eq!(live.finish().unwrap()[0].plain(), "well. Pour it.");

    for (opening, rest) in [("**", "water**."), ("[", "water](w)."), ("<b", ">water</b>."), ("`", "water`.")]
    {
        live.push(&format!("Boil {opening}")).unwrap();
        live.flush().unwrap();
        live.push(rest).unwrap();
        assert_eq!(live.finish().unwrap()[0].plain(), "water.", "after {opening}");
    }

    live.push("Run `make\r\nall and").unwrap();
    live.flush().unwrap();
    live.push(" test` now.").unwrap();
    assert_eq!(live.finish().unwrap()[0].plain(), "test now.");

    for piece in ["Run `a$$b$$\r\nc``", "`d*"] {
        live.push(piece).unwrap();
        live.flush().unwrap();
    }
    live.push("e` now.").unwrap();
    assert_eq!(live.finish().unwrap()[0].plain(), "e now.");
}

/// Each is text, then markup that shows nothing, and then text again.
#[test]
fn text_that_later_text_denies_for_a_time_is_given_once() {
    for source in [">[!NOTE]>", "[list]: ps:=//&1 So.", "be|\n|-|-|\n|l!p>,", "a|\n|-|y|"] {
        let chunks = flushed_at_each_char(source, 20);
        assert!(chunks.iter().all(|chunk| !chunk.text.is_empty()), "{chunks:?}");
        assert!(chunks.windows(2).all(|pair| pair[0].end <= pair[1].start), "{chunks:?}");
    }
}

#[test]
fn a_fence_that_was_flushed_as_text_gives_no_empty_chunk() {
    let chunks = flushed_at_each_char("``\r```\r```.", 1);
    assert!(chunks.iter().all(|chunk| !chunk.text.is_empty()), "{chunks:?}");
}

fn flushed_at_each_char(source: &str, max: usize) -> Vec<Chunk<'static>> {
    let (mut live, mut chunks) = (Chunker::builder(max).build().unwrap().markdown_stream(), Vec::new());
    for piece in source.split_inclusive(|_| true) {
        chunks.extend(live.push(piece).unwrap().into_iter().chain(live.flush().unwrap()));
    }
    chunks.extend(live.finish().unwrap());
    chunks
}

#[rustfmt::skip]
const INLINE: &[&str] = &[
    "We went on", "It rained.", "Dr. Hale said,", "\"Go home. Now.\"", "**Very bold. Indeed.**", "*so*", "_it is,_",
    "`a. B(c, d)`", "`x`.", "[a link. Here](http://a.b/c_d)", "![alt](i.png)", "~~gone~~", "snake_case", "2 * 3",
    "&amp;", "\\*", "~5", "$A/$B", "<b>tag</b>", "<http://a.b>", "$x + y$", "[1] and", "(an aside)", "雨が降り、風。", "12", "and\nso",
];

/// Markdown as models write it, in which nothing rests on later blocks.
fn markdown() -> impl Strategy<Value = String> {
    let line = || prop::collection::vec(select(INLINE), 1..8).prop_map(|words| words.join(" "));
    let one_line = move || line().prop_map(|line| line.replace('\n', " "));
    let lines = move |marker: &'static str| {
        prop::collection::vec(one_line(), 1..4)
            .prop_map(move |it| format!("{marker}{}", it.join(&format!("\n{marker}"))))
    };
    let block = prop_oneof![
        line(),
        line(),
        (1..4_usize, one_line()).prop_map(|(level, line)| format!("{} {line}", "#".repeat(level))),
        lines("- "),
        lines("1. "),
        lines("> "),
        select(&["$$\na\n=\nb\n- c\n$$", "\\[\na\n=\nb\n\\]"][..]).prop_map(String::from),
        lines("  ").prop_map(|code| format!("```rust\n{code}\n\nend\n```")),
        (one_line(), one_line())
            .prop_map(|(a, b)| format!("| Name | Use |\n|---|---|\n| {a} | {b} |\n| c | d |")),
        Just("---".to_owned()),
    ];
    prop::collection::vec(block, 0..8).prop_map(|blocks| format!("\n{}", blocks.join("\n\n")))
}

fn solid(text: &str) -> String {
    text.replace('|', "").split_whitespace().collect()
}

/// What no other chunk has.
fn own<'c>(chunk: &'c Chunk<'_>) -> &'c str {
    &chunk.plain()[chunk.markup.as_ref().unwrap().lead..]
}

#[test]
fn live_markdown_gives_the_chunks_of_the_whole_document() {
    check((options(), markdown(), steps(), any::<bool>()), |(options, source, steps, has_context)| {
        let chunker = options.builder().context(has_context).build().unwrap();
        let chunks = chunks_of(&chunker, &source, Format::Markdown);
        chunks.iter().for_each(|chunk| options.assert_sound(chunk, chunk.plain()));
        if options.overlap == 0 && !has_context {
            let plain: String = chunks.iter().map(own).collect();
            assert_eq!(solid(&plain), solid(Document::parse(&*source, Format::Markdown).unwrap().plain()));
        }
        let mut live = chunker.markdown_stream();
        let mut pushed: Vec<_> =
            pieces(&source, &steps).flat_map(|piece| live.push(piece).unwrap()).collect();
        pushed.extend(live.finish().unwrap());
        assert_eq!(pushed, chunks);
    });
}

#[rustfmt::skip]
const SOUP: &[&str] = &[
    "Q", "Q", "Q. ", " ", " ", "\n", "\n", "\n\n", "\r\n", "# ", "- ", "1. ", "> ", "    ", "```", "`", "*", "**", "_", "|",
    "|-|", "===", "---", "$", "$$", "\\", "é", "雨", "\"", "[", "]", "!", "&amp;", "<br>", "<p>", "\u{FEFF}", "\u{A0}",
];

#[test]
fn any_markdown_is_chunked_soundly_with_flushes_too() {
    check((options(), text_of(SOUP, 60), steps(), 1..30_usize), |(options, source, steps, every)| {
        let (mut live, mut chunks) = (options.chunker().markdown_stream(), Vec::new());
        for (index, piece) in pieces(&source, &steps).enumerate() {
            chunks.extend(live.push(piece).unwrap());
            chunks.extend(if index % every == every - 1 { live.flush().unwrap() } else { Vec::new() });
        }
        chunks.extend(live.finish().unwrap());
        let whole = chunks_of(&options.chunker(), &source, Format::Markdown);
        for chunk in chunks.iter().chain(&whole) {
            options.assert_sound(chunk, chunk.plain());
            assert_eq!(chunk.text, source[chunk.range()]);
        }
        let count =
            |chunks: &[Chunk<'_>]| chunks.iter().map(|it| own(it).matches('Q').count()).sum::<usize>();
        if options.overlap == 0 {
            assert!((count(&whole)..=source.matches('Q').count()).contains(&count(&chunks)), "{chunks:#?}");
        }
    });
}

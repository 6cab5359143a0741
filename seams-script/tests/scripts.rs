//! Casts, speakers and scripts, through the public interface.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use seams_script::{Cast, Format, Pause, Pronoun, Voices};
use seams_text::Document;

fn plain(text: &str) -> Document<'_> {
    Document::parse(text, seams_text::Format::Text).unwrap()
}

fn cast_of(paragraphs: &[&str]) -> Cast {
    Voices::find(&plain(&paragraphs.join("\n\n")), seams::ENGLISH, None).cast()
}

/// All the names of the character who has this one.
fn names<'c>(cast: &'c Cast, name: &str) -> Vec<&'c str> {
    let all = cast
        .characters
        .iter()
        .map(|it| Vec::from_iter([&it.name].into_iter().chain(&it.aliases).map(String::as_str)));
    let mut names = all.into_iter().find(|names| names.contains(&name)).unwrap_or_default();
    names.sort_unstable();
    names
}

#[test]
fn each_scene_has_its_speakers() {
    for scene in include_str!("data/scenes.txt").split("\n## ").skip(1) {
        let (heading, lines) = scene.split_once('\n').unwrap();
        let (speakers, paragraphs): (Vec<_>, Vec<_>) =
            lines.lines().filter_map(|it| it.split_once("| ")).unzip();
        let wanted = speakers.iter().flat_map(|it| it.trim().split(", ")).filter(|it| !it.is_empty());
        let text = paragraphs.join("\n\n");
        let (book, splitter) = (plain(&text), seams::built_in(heading.split(':').next().unwrap()).unwrap());
        let voices = Voices::find(&book, splitter, None);
        let found = Vec::from_iter(voices.speeches().map(|it| it.speaker.unwrap_or("unknown")));
        assert_eq!(found, Vec::from_iter(wanted), "{heading}");
    }
}

#[test]
fn the_forms_of_a_name_are_joined_and_a_family_is_not() {
    let cast = cast_of(&[
        "Nora Hale came down the lane. Nora Hale was late.",
        r#""Good day," said Nora. She smiled."#,
        r#""Good day, Nora," said Mrs. Hale."#,
        r#""Is tea ready?" asked Nora."#,
        r#""Not yet," said Mr. Hale."#,
    ]);
    assert_eq!(names(&cast, "Nora"), ["Nora", "Nora Hale"]);
    assert_eq!((names(&cast, "Mrs. Hale"), names(&cast, "Mr. Hale")), (vec!["Mrs. Hale"], vec!["Mr. Hale"]));
    assert_eq!((&*cast.characters[0].name, cast.characters[0].turns), ("Nora", 2));
}

#[test]
fn men_who_share_one_name_stay_apart() {
    let cast = cast_of(&[
        "It was Mr. Grant Hale who came first. Then came Sir Tom Lowe, and with him Mr. Tom Pike.",
        r#""Good day," said Mr. Hale."#,
        "A week went by, and the roads dried.",
        "* * *",
        r#""It is fine," said Colonel Grant."#,
        "* * *",
        r#""So it is," said Sir Tom."#,
        "THE STORY OF MR. HALE’S LONG RIDE",
    ]);
    assert!(
        !names(&cast, "Mr. Hale").iter().any(|it| it.contains("Colonel") || it.contains("RIDE")),
        "{cast}"
    );
    assert!(names(&cast, "Sir Tom").len() <= 2, "{cast}");
}

#[test]
fn titles_that_tags_keep_apart_are_two_people() {
    let cast = cast_of(&[
        "Here is Hale Cottage.",
        r#""Come in," said Mrs. Hale."#,
        "* * *",
        r#""I'm Jo. Sit," cried Aunt Hale."#,
    ]);
    assert_eq!(
        (names(&cast, "Mrs. Hale"), names(&cast, "Aunt Hale")),
        (vec!["Mrs. Hale"], vec!["Aunt Hale"])
    );
}

#[test]
fn a_first_person_narrator_is_named_by_those_who_address_them() {
    let exchange = [r#""Where now, Watts?" asked Mr. Hale."#, r#""To the quay," said I."#];
    let cast = cast_of(&exchange.repeat(3));
    let narrator = cast.characters.iter().find(|it| it.narrator).unwrap();
    assert_eq!(narrator.name, "Watts");
}

#[test]
fn a_given_cast_names_the_speakers() {
    let cast: Cast =
        "[[character]]\nname = 'Nora Hale'\naliases = ['the nurse']\npronoun = 'she'".parse().unwrap();
    let book = plain("\"Lie still,\" said the nurse.\n\n\"It hurts,\" said Tom.\n\n\"I know,\" said Nora.");
    let voices = Voices::find(&book, seams::ENGLISH, Some(&cast));
    assert_eq!(
        Vec::from_iter(voices.speeches().map(|it| it.speaker)),
        [Some("Nora Hale"), None, Some("Nora Hale")]
    );
}

#[test]
fn a_name_is_found_in_either_normal_form() {
    let cast: Cast = "[[character]]\nname = 'Zoe\u{308}'".parse().unwrap();
    let book = plain("\"Go,\" said Zo\u{EB}.");
    let voices = Voices::find(&book, seams::ENGLISH, Some(&cast));
    assert!(voices.speeches().next().unwrap().is_sure);
}

#[test]
fn a_shared_name_and_a_quotation_in_narration_need_checking() {
    let cast: Cast = "[[character]]\nname = 'Tom Hale'\n[[character]]\nname = 'Tom Pike'".parse().unwrap();
    let book = plain("\"Go,\" said Tom.\n\nIt was a \"short cut\" at best.\n\n\"Go,\" said Tom Pike.");
    let voices = Voices::find(&book, seams::ENGLISH, Some(&cast));
    assert_eq!(
        Vec::from_iter(voices.script(99).unwrap().pieces.iter().map(|it| it.sure)),
        [false, true, false, true, true]
    );
}

#[test]
fn a_cast_file_opens_however_it_is_saved() {
    let file = "[[character]] # 0 turns\nname = \"Zoë \\\"Z\\\" Hale\"\naliases = [\"Zoë\"]\npronoun = \"she\"\nnarrator = true\n";
    for saved in
        [file.to_owned(), format!("\u{FEFF}{}", file.replace('\n', "\r\n")), file.replace('\n', "\r")]
    {
        let cast: Cast = saved.parse().unwrap();
        assert_eq!((cast.to_string(), cast.characters[0].pronoun), (file.to_owned(), Some(Pronoun::She)));
    }
}

#[test]
fn a_fault_in_a_cast_file_has_its_line() {
    for (rest, line, message) in [
        ("name = 'A'\nalias = ['B']", 3, "unknown key `alias`"),
        ("name = 'A'\n\npronoun = 'him'", 4, "`pronoun` must be"),
        ("name = “A”", 2, "straight quotation marks"),
        ("aliases = []", 1, "no `name`"),
    ] {
        let error = format!("[[character]]\n{rest}").parse::<Cast>().unwrap_err();
        assert!(error.line == line && error.message.contains(message), "{error}");
    }
}

const BOOK: &str = "<section epub:type='imprint'><p>Printed in Ely.</p></section>\
    <section epub:type='bodymatter chapter'><h2>I. The Ferry</h2>\
    <p>It was <i>late</i>.<a epub:type='noteref' href='#n'>1</a> “Salt &amp; &lt;tar&gt;,” said Nora.</p><hr/>\
    <p>Night\u{2060} fell.<span epub:type='pagebreak' title='2'>2</span></p></section>\
    <section epub:type='bodymatter chapter'><h2>II. The Far/Side</h2><p>They slept.</p></section>\
    <aside epub:type='footnote' id='n'><p>By an hour.</p></aside>";

fn book() -> Document<'static> {
    Document::parse(BOOK, seams_text::Format::Html).unwrap()
}

#[test]
fn a_script_has_only_what_is_read_out() {
    let book = book();
    let voices = Voices::find(&book, seams::ENGLISH, None);
    let script = voices.script(250).unwrap();
    let rows = Vec::from_iter(script.pieces.iter().map(|it| (it.chapter, it.speaker, &*it.plain, it.pause)));
    let wanted = [
        (1, None, "I. The Ferry", Pause::Heading),
        (1, None, "It was late.", Pause::Sentence),
        (1, Some("Nora"), "Salt & <tar>,", Pause::None),
        (1, None, "said Nora.", Pause::Scene),
        (1, None, "Night fell.", Pause::Chapter),
        (2, None, "II. The Far/Side", Pause::Heading),
        (2, None, "They slept.", Pause::Chapter),
    ];
    assert_eq!(rows, wanted);
    assert!(script.render(Format::Ssml).contains("<voice name=\"Nora\">Salt &amp; &lt;tar&gt;,</voice>\n"));
}

#[test]
fn a_folder_loses_only_its_own_unchanged_files() {
    let (book, folder) = (book(), tempfile::tempdir().unwrap());
    let voices = Voices::find(&book, seams::ENGLISH, None);
    let write = |max| voices.script(max).unwrap().write_chapters(folder.path(), Format::Text);
    let files = write(250).unwrap();
    assert_eq!(files, ["01-i-the-ferry.txt", "02-ii-the-far-side.txt"].map(|it| folder.path().join(it)));
    let first = fs::read_to_string(&files[0]).unwrap();
    write(8).unwrap();
    assert_ne!(fs::read_to_string(&files[0]).unwrap(), first);

    fs::write(&files[1], "My own notes.").unwrap();
    assert!(write(250).unwrap_err().to_string().contains("02-ii-the-far-side.txt is in the way"));
    assert_eq!(fs::read_to_string(&files[1]).unwrap(), "My own notes.");
    assert_ne!(fs::read_to_string(&files[0]).unwrap(), first);
}

fn story() -> impl Strategy<Value = String> {
    let pieces = [
        "\"", "“", "”", "'", "—", " ", " ", "\n", "\n\n", ". ", ", ", "? ", "said ", "Nora", "Mr. Hale",
        "she ", "I ", "the man ", "go", "é", "(", ")", "TOM. ", "* * *", "\u{AD}",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..60).prop_map(|it| it.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn pieces_are_in_order_and_fit(text in story(), max in 2..40_usize) {
        let book = plain(&text);
        let voices = Voices::find(&book, seams::ENGLISH, None);
        let mut end = 0;
        for piece in voices.script(max).unwrap().pieces {
            prop_assert!(end <= piece.start && text[piece.start..piece.end] == piece.text);
            prop_assert!(piece.plain.chars().count() <= max && piece.plain.contains(char::is_alphanumeric));
            end = piece.end;
        }
    }

    #[test]
    fn a_script_loses_no_letter(text in story().prop_map(|it| it.replace("TOM. ", "")), max in 2..40_usize) {
        let letters = |text: &str| String::from_iter(text.chars().filter(|it| it.is_alphabetic()));
        let book = plain(&text);
        let voices = Voices::find(&book, seams::ENGLISH, None);
        let said = String::from_iter(voices.script(max).unwrap().pieces.iter().map(|it| letters(&it.plain)));
        prop_assert_eq!(said, letters(&text));
    }
}

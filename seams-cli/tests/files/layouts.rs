//! Texts whose paragraphs are not marked by blank lines.

use crate::sandbox::{Sandbox, json_rows};

const PARAGRAPHS: [&str; 2] = [
    "\"The rain had not stopped since the morning, and\nnobody in the house expected that it would.",
    "Zoë walked all the way from the station. She was\ncold, and she said so to the man at the door.",
];

/// Each layout's name, and how it writes an indent, a line end and a paragraph's end.
const LAYOUTS: [(&str, [&str; 3]); 6] = [
    ("indent", ["  ", "\n", "\n"]),
    ("indent", ["\t", "\r", "\r"]),
    ("double", ["", "\r\n\r\n", "\r\n\r\n\r\n\r\n"]),
    ("double", ["", "\n\r", "\n\r\n\r"]),
    ("double", ["", "\r\r\n", "\r\r\n\r\r\n"]),
    ("double-indent", ["\u{3000}", "\n\n", "\n\n"]),
];

fn text([indent, line_end, end]: [&str; 3], times: usize) -> String {
    PARAGRAPHS.map(|it| format!("{indent}{}{end}", it.replace('\n', line_end))).concat().repeat(times)
}

#[test]
fn each_is_known_and_gives_the_sentences_of_the_clean_file() {
    let sandbox = Sandbox::new();
    let clean = sandbox.pipe("split", text(["", "\n", "\n\n"], 6)).clean();
    for (name, marks) in LAYOUTS {
        let text = text(marks, 6);
        sandbox.write("a-0.txt", &text);
        for option in [name, "auto"] {
            assert_eq!(sandbox.pipe(&format!("split --paragraphs {option}"), &text).clean(), clean);
            sandbox.run(&format!("corpus . -q --format text --paragraphs {option}")).clean();
            assert_eq!(sandbox.read("a-0_seams2.txt"), clean);
        }
        let rows = json_rows(&sandbox.run("split --format jsonl a-0.txt").clean());
        let (last, offset) =
            (rows.last().unwrap(), |key| rows.last().unwrap()[key].as_u64().unwrap() as usize);
        assert_eq!(
            (&last["paragraph"], &last["text"]),
            (&11.into(), &text[offset("start")..offset("end")].into())
        );
    }
}

#[test]
fn a_large_indented_file_gives_the_same_rows_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    sandbox.write("a", text(LAYOUTS[0].1, 23_000));
    let rows = |jobs| sandbox.run(&format!("split --format csv -j {jobs} a")).clean();
    let one = rows(1);
    assert!(one == rows(2) && one.lines().count() == 1 + 3 * 23_000);
}

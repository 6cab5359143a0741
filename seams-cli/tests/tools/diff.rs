//! `seams diff`.

use crate::SMALL;
use crate::sandbox::Sandbox;

/// The small spec, and a copy in which each text is replaced by another.
fn edited(edits: &[(&str, &str)]) -> Sandbox {
    let edit = |spec: String, &(old, new): &(&str, &str)| {
        assert!(spec.contains(old), "{old}");
        spec.replace(old, new)
    };
    let sandbox = Sandbox::new();
    sandbox.write("old.toml", SMALL).write("new.toml", edits.iter().fold(SMALL.into(), edit));
    sandbox
}

#[track_caller]
fn assert_proved_equal(edits: &[(&str, &str)]) {
    let output = edited(edits).run("diff old.toml new.toml --check").clean();
    assert!(output.contains("No difference: proved"), "{output}");
}

#[track_caller]
fn assert_shows(edits: &[(&str, &str)], parts: &[&str]) {
    let output = edited(edits).run("diff old.toml new.toml --check").says(1, &[]);
    assert!(!output.contains("No difference") && parts.iter().all(|part| output.contains(part)), "{output}");
}

const NEW_TITLE: (&str, &str) = ("\"Dr\"", "\"Dr\", \"Insp\"");

#[test]
fn a_kind_has_a_witness_and_each_specs_result_and_rule() {
    let wanted = "--- old.toml\n+++ new.toml

1 entry was added to `title`: Insp
Insp⟦.⟧ Go
- Insp. |Go
    in narrative: split, by `stop` at old.toml:34
+ Insp. Go
    in narrative: continue, by `title` at new.toml:43

No other difference: proved for every text that has none of those entries.
";
    assert_eq!(edited(&[NEW_TITLE]).run("diff old.toml new.toml").clean(), wanted);
}

#[test]
fn names_classes_and_idle_marks_are_not_behaviour() {
    assert_proved_equal(&[]);
    assert_proved_equal(&[("\"stop\"", "\"end\""), ("inside", "aside")]);
    assert_proved_equal(&[
        ("lower = '[a-z0-9]'", "lower = '[a-z]'\ndigit = '[0-9]'"),
        ("\"lower\"]", "\"lower\", \"digit\"]"),
        ("| lower)", "| lower | digit)"),
    ]);
    let comma =
        "[[rule]]\nname = 'comma'\nin = 'any'\nmark = '[,]'\nthen = 'continue'\nexamples = [',']\n[kinds]";
    assert_proved_equal(&[("marks = \"", "marks = \"[,] | "), ("[kinds]", comma)]);
}

#[test]
fn cuts_that_cannot_be_seen_are_no_difference() {
    assert_proved_equal(&[("new-sentence = \"", "new-sentence = \"space? edge | paragraph | ")]);
}

#[test]
fn contexts_that_contradict_their_state_are_no_difference() {
    // Just after an opener, the state is never `narrative`.
    assert_proved_equal(&[
        ("\"!title\"", "\"!title & !opener\""),
        ("before = \"title\"", "before = \"title | opener\""),
    ]);
}

#[test]
fn a_difference_on_one_rare_character_is_found() {
    assert_shows(&[("opener? capitalised", "(opener | 'ꙮ')? capitalised")], &["+ . |ꙮGo\n"]);
}

#[test]
fn a_witness_leads_to_the_state_that_it_needs() {
    let rule = "[[rule]]\nname = 'far'\nin = 'inside'\nbefore = 'title space title'\nmark = '[,]'\nthen = 'split'
        examples = ['(Dr Dr,|x']
        [[rule]]\nname = 'near'\nin = 'inside'\nbefore = '!(title space title)'\nmark = '[,]'\nthen = 'continue'
        examples = ['(,']
        [[rule]]\nname = 'out'\nin = 'narrative'\nmark = '[,]'\nthen = 'continue'\nexamples = [',']\n[kinds]";
    assert_shows(
        &[("marks = \"", "marks = \"[,] | "), ("[kinds]", rule)],
        &["(Dr Dr⟦,⟧Go\n", "no seam", "1 kind"],
    );
}

#[test]
fn dialog_is_behaviour() {
    assert_shows(&[("round =", "paren =")], &["- ⟨round: (⟩\n", "+ ⟨paren: (⟩\n"]);
}

#[test]
fn characters_that_make_different_tokens_get_a_witness() {
    let edits = [("[a-z0-9]", "[a-z0-9é]"), ("[^A-Z", "[^éA-Z")];
    assert_shows(&edits, &["⟦é⟧", "1 character such as é", "a token of its own", "part of a word"]);
}

#[test]
fn what_is_neither_shown_nor_proved_is_undecided() {
    let spec = |letters: &str| {
        format!(
            "format = 1\nmarks = 'paragraph'\ntokens = {{ word = ['letter'], whitespace = ['blank'] }}
            classes = {{ letter = '[{letters}]', blank = '\\p{{White_Space}}', other = '[^\\p{{White_Space}}{letters}]' }}
            [[rule]]\nname = 'all'\nin = 'any'\nmark = 'any'\nthen = 'split'\nexamples = [\"a\\n\\n|b\"]"
        )
    };
    let sandbox = Sandbox::new();
    sandbox.write("old.toml", spec("a-z")).write("new.toml", spec("a-y"));
    let output = sandbox.run("diff old.toml new.toml --check").says(1, &[]);
    assert!(output.contains("Undecided") && !output.contains("No difference"), "{output}");
}

#[test]
fn files_give_the_places_that_change() {
    let sandbox = edited(&[NEW_TITLE]);
    sandbox
        .write("a.txt", "\u{FEFF}Ask Insp. Hale.\r\nNo.\r\rCafé. Insp. Moss\nand Insp. Roe. End")
        .write("b.txt", "No.");
    let output = sandbox.run("diff old.toml new.toml a.txt absent.txt b.txt").says(1, &["absent.txt"]);
    let wanted = "
a.txt:1:1
- Ask Insp.
- Hale.
+ Ask Insp. Hale.

a.txt:4:7
- Insp.
- Moss and Insp.
- Roe.
+ Insp. Moss and Insp. Roe.

2 changes in 2 files.
";
    assert!(output.ends_with(wanted), "{output}");
}

#[test]
fn a_place_where_only_dialog_changes_shows_it() {
    let output = edited(&[("round =", "paren =")]).pipe("diff old.toml new.toml -", "No. Go (now).").clean();
    assert!(output.contains("standard input:1:5\n- Go ⟨round: (now)⟩.\n+ Go ⟨paren: (now)⟩.\n"), "{output}");
}

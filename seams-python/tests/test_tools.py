"""The tools for specs."""

import pytest

import seams

OVERRIDE = """[[rule]]
name = "zq"
overrides = true
in = "narrative"
before = "'Zq'"
mark = "'.'"
then = "continue"
examples = ["Zq. |Wrong"]
"""


@pytest.fixture
def layer(tmp_path):
    def write(changes):
        path = tmp_path / "mine.toml"
        path.write_text(f'format = 2\nextends = "classic"\n{changes}', encoding="utf-8")
        return path

    return write


def test_check_gives_each_law_and_what_changed(tmp_path):
    spec = tmp_path / "mine.toml"
    spec.write_text('format = 2\nextends = "english"\nremove.rules = "full-stop"\nwaive = "question-ends"')
    report = seams.check(spec, base="english")
    results = [
        report.laws[name] for name in ("title-never-ends", "stop-before-starter-ends", "question-ends")
    ]
    assert (report.passed, results) == (False, ["proved", "failed", "waived"])
    assert "The rule `full-stop` is removed" in str(report)


def test_check_reports_faults_and_raises_nothing(layer):
    report = seams.check(layer('remove.rules = ["stop"]'))
    assert (report.passed, report.codes) == (False, ("gap",))
    assert "error[gap]" in report.diagnostics
    assert "FAILED   complete" in str(report)
    assert "GAP" in report.render("html")
    assert report.data["faults"][0]["witness"]["mark"] == "."
    assert seams.check("absent.toml").codes == ("unreadable",)
    with pytest.raises(ValueError, match="format must be"):
        report.render("pdf")


def test_a_splitter_warns_of_a_list_that_nothing_uses(layer):
    with pytest.warns(UserWarning, match="add.words.title"):
        seams.Splitter(layer('words.titles = ["Insp"]'))


def test_explain_counts_code_points_and_works_when_an_example_fails(layer):
    text = "\ufeff𝒳é “Go.” Zq. Now"
    explanation = seams.explain(text, layer(OVERRIDE))
    assert [text[seam.start : seam.end] for seam in explanation.seams] == ["“", ".", "”", "."]
    assert (explanation.seams[-1].rule, explanation.seams[-1].line) == ("zq", 4)
    assert explanation.data["sentences"][-1]["end"] == len(text)
    assert "Zq⟦.⟧ Now" in str(explanation)
    with pytest.raises(seams.SpecError, match="gap"):
        seams.explain(text, layer('remove.rules = ["stop"]'))
    with pytest.raises(ValueError, match="1 MiB"):
        seams.explain("x" * (2**20 + 1))


def test_diff(layer):
    assert seams.diff("classic", layer("")).equal
    assert "1 entry was added to `title`: Insp" in str(
        seams.diff("classic", layer('add.words.title = ["Insp"]'))
    )


def test_score_takes_sentences_or_the_text_of_a_file():
    score = seams.score(iter(["Ask Insp.\nHale.", "No mark", "Here.", "", "Next."]), "classic")
    assert (score.right, score.extra, score.missed, score.f1) == (1, 1, 1, 50)
    assert score.data["groups"][0]["rule"]["name"] == "stop"
    assert seams.score('{"text": "Go. Now.", "ends": [3]}').f1 == 100
    with pytest.raises(ValueError, match="line 1"):
        seams.score('{"text": "Go."}')


def test_learn_gives_a_layer_that_a_splitter_takes(tmp_path):
    text = (
        "The river rose over the bridge. They saw the river. " * 9 + "We met Wiz. Hale, and then Hale left."
    )
    path = tmp_path / "learnt.toml"
    path.write_text(seams.learn((text for _ in range(6)), "classic"), encoding="utf-8")
    assert seams.Splitter(path).split("Ask Wiz. Moss.") == ["Ask Wiz. Moss."]


def test_specs():
    assert {"english", "english-fine", "classic"} <= seams.specs().keys()

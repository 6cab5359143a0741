"""`seams.cast` and `seams.script`, and the example that reads a script aloud."""

import os
import pickle
import struct
import subprocess
import sys
import wave
from pathlib import Path

import pytest

import seams

TEXT = 'Zoë 😀 left.\n\n"Is it far?" asked Nora.\n\n"A mile," said Tom.\n\n"Then we walk."'
TOML = '[[character]]\nname = "Eleanor"\naliases = ["Nora"]\n\n[[character]]\nname = "Tom"\n'
EXAMPLE = Path(__file__).parents[2] / "examples" / "audiobook" / "read_aloud.py"
# A voice that hums at a level of its own: the number in its file.
FAKE_PIPER = """
from types import SimpleNamespace as SynthesisConfig
import numpy

class PiperVoice:
    config = SynthesisConfig(length_scale=1.0, sample_rate=16_000)

    def __init__(self, model, config):
        self.level = float(model.read_text())

    def synthesize(self, text, config):
        yield SynthesisConfig(audio_float_array=numpy.full(len(text), self.level))

PiperVoice.load = PiperVoice
"""


def speakers(script):
    return [piece.speaker for piece in script if piece.speaker]


def test_a_text_has_its_speakers_and_offsets_in_characters():
    script = seams.script(TEXT)
    assert speakers(script) == ["Nora", "Tom", "Nora"]
    assert all(TEXT[piece.start : piece.end] == piece.text for piece in script)
    assert script.cast == seams.cast(TEXT)
    assert [(it.name, it.turns) for it in script.cast] == [("Nora", 2), ("Tom", 1)]
    assert pickle.loads(pickle.dumps([script[:], script.cast])) == [list(script), script.cast]
    assert (len(seams.script("")), seams.cast("")) == (0, [])


def test_all_is_as_the_command_line_gives_it(command, command_rows, epub):
    book = seams.read(epub)
    script = seams.script(book, max_size=12)
    assert [piece.to_dict() for piece in script] == command_rows(epub, "script", "--max", "12")
    assert {piece.part for piece in script} == {"one.xhtml", "two.xhtml"}
    assert str(seams.cast(book)) == command("cast", epub)
    for format in ["text", "jsonl", "ssml"]:
        assert script.render(format) == command("script", "--max", "12", "--format", format, epub)


def test_a_cast_is_characters_a_path_or_toml(tmp_path):
    path, found = tmp_path / "cast.toml", seams.cast(TEXT)
    path.write_text(TOML, encoding="utf-16")
    found[0].name, found[0].aliases = "Eleanor", ["Nora"]
    made = (seams.Character("Eleanor", ["Nora"], "she"), seams.Character("Tom"))
    for cast in [TOML, path, str(path), found, str(found), made]:
        assert speakers(seams.script(TEXT, cast)) == ["Eleanor", "Tom", "Eleanor"]


def test_a_fault_in_a_cast_is_shown_at_its_line(tmp_path):
    path = tmp_path / "cast.toml"
    path.write_text(TOML + 'pronoun = "him"\n')
    for cast, start in [(path.read_text(), "^"), (path, r"cast\.toml': ")]:
        with pytest.raises(seams.CastError, match=f"{start}line 7: `pronoun` must be") as caught:
            seams.script(TEXT, cast)
        assert pickle.loads(pickle.dumps(caught.value)).line == 7


def test_chapters_are_written_over_no_file_of_anothers(epub, tmp_path):
    script = seams.script(seams.read(epub))
    paths = script.write_chapters(tmp_path / "script")
    assert [path.name for path in paths] == ["01-chapter-1.txt", "02-chapter-2.txt"]
    assert "".join(path.read_text("utf-8") for path in paths) == str(script)
    paths[0].write_text("Mine now.")
    with pytest.raises(FileExistsError, match="in the way"):
        script.write_chapters(tmp_path / "script")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: seams.cast(b"Go."), TypeError, "decode it first"),
        (lambda: seams.script(TEXT, max_size=0), ValueError, "max_size must be at least 1"),
        (lambda: seams.script(TEXT, "absent.toml"), FileNotFoundError, "absent.toml"),
        (lambda: seams.script(TEXT, ["Nora"]), TypeError, "must hold Character, not str"),
        (lambda: seams.script(TEXT, [seams.Character("Tom", pronoun="him")]), ValueError, "him"),
        (lambda: seams.script(TEXT).render("wav"), ValueError, "format must be"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_chapter_is_read_aloud_with_a_voice_a_character(epub, tmp_path):
    (tmp_path / "piper.py").write_text(FAKE_PIPER)
    for tenths, name in enumerate(["narrator", "female", "male"], 1):
        (tmp_path / f"{name}.onnx").write_text(f"0.{tenths}")

    def run(*options):
        voices = ["--voices", tmp_path, "--narrator", "narrator", "--female", "female", "--male", "male"]
        command = [sys.executable, EXAMPLE, epub, tmp_path / "out.wav", *voices, *options]
        return subprocess.run(command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True)

    assert run().returncode == 0
    assert b"the book has 2" in run("--chapter", "3").stderr
    assert b"absent.onnx" in run("--male", "absent").stderr
    with wave.open(str(tmp_path / "out.wav")) as sound:
        samples = [sample for (sample,) in struct.iter_unpack("<h", sound.readframes(sound.getnframes()))]
    levels = [
        round(now / 3277) for last, now in zip([0, *samples], samples, strict=False) if now and not last
    ]
    assert levels == [1, 1, 2, 1, 3, 1, 2]

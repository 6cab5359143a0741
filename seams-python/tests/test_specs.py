"""Spec files, their faults, and pickling."""

import copy
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

from seams import SpecError, Splitter

TEXT = "Ask Wizard. Hale or Witch. Lee\nThey know."


def test_a_file_changes_the_rules(spec_file):
    assert len(Splitter("classic").split(TEXT)) == 3
    assert Splitter(spec_file).split(TEXT) == Splitter(str(spec_file)).split(TEXT) == [TEXT]
    assert Splitter(spec_file).fingerprint != Splitter("classic").fingerprint


def test_a_changed_file_is_read_again(spec_file):
    before = Splitter(spec_file)
    spec_file.write_text("format = 1\nextends = 'classic'\n")
    assert len(Splitter(spec_file).split(TEXT)) == 3
    assert pickle.loads(pickle.dumps(before)).split(TEXT) == [TEXT]


def test_a_path_object_is_always_a_file(spec_file, monkeypatch):
    monkeypatch.chdir(spec_file.parent)
    spec_file.rename("classic")
    assert Splitter(Path("classic")).split(TEXT) == [TEXT]
    assert len(Splitter("classic").split(TEXT)) == 3


def test_a_stream_outlives_its_splitter(spec_file):
    stream = Splitter(spec_file).stream()
    assert [sentence.text for sentence in stream.push(TEXT) + stream.finish()] == [TEXT]


@pytest.mark.parametrize(
    ("spec", "code", "message"),
    [
        ("format = 1\nextends = 'classic'\nremove.rules = ['stop']", "gap", "witness"),
        ("format = 1\nextends = [", "syntax", r"bad\.toml:2"),
    ],
)
def test_a_bad_spec_carries_its_diagnostic(tmp_path, spec, code, message):
    (tmp_path / "bad.toml").write_text(spec)
    with pytest.raises(SpecError, match=message) as caught:
        Splitter(tmp_path / "bad.toml")
    assert code in caught.value.codes
    sent = pickle.loads(pickle.dumps(caught.value))
    assert (type(sent), str(sent), sent.codes) == (SpecError, str(caught.value), caught.value.codes)


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(SpecError, match="did you mean `english`"):
        Splitter("englsh")


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_splitters_and_sentences_pickle(protocol):
    splitter = Splitter("english-fine", paragraphs="line")
    sentences = splitter.sentences('"Go," he said.')
    sent, sent_sentences = pickle.loads(pickle.dumps((splitter, sentences), protocol))
    assert repr(sent) == repr(copy.deepcopy(splitter)) == "Splitter('english-fine', paragraphs='line')"
    assert (sent.fingerprint, sent_sentences) == (splitter.fingerprint, sentences)


def test_a_stored_pickle_still_loads():
    stored = b"cseams._native\n_unpickle_splitter_v1\n(Vclassic\nVline\n(ltR."
    assert repr(pickle.loads(stored)) == "Splitter('classic', paragraphs='line')"


def test_a_pickle_works_in_a_new_process_without_the_files(spec_file):
    splitter = Splitter(spec_file, paragraphs="line")
    shutil.rmtree(spec_file.parent)
    script = (
        "import pickle, sys; s, text = pickle.load(sys.stdin.buffer); print(s.split(text), s.fingerprint)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps((splitter, TEXT)))
    assert printed.decode().strip() == f"{TEXT.splitlines()} {splitter.fingerprint}"


def test_methods_go_to_a_process_pool(spec_file, texts):
    splitter = Splitter(spec_file)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert list(pool.map(splitter.sentences, texts[:50])) == splitter.sentences_batch(texts[:50])

"""Texts and specs that several test files use."""

import random

import pytest

FRAGMENTS = [
    *[
        "It rained",
        "we left",
        "Mr. Hale",
        "Zoë",
        "said",
        "don't",
        "😀",
        "👩‍👩‍👧",
        "雨",
        "e\u0301",
        "𝒜",
        "3.5",
        "\0",
    ],
    *[". ", ". ", "! ", "? ", ", ", ": ", "…", '"', "'", "“", "”", "‘", "’", "(", ")", "[", "]"],
    *[" ", " ", " ", "\n", "\r\n", "\r", "\n\n", "\u00a0", "\u2029", "\u3000", "\ufeff"],
]


@pytest.fixture(scope="session")
def texts():
    """Seeded jumbles of marks and of characters of every width."""
    rng = random.Random(1)
    return ["".join(rng.choices(FRAGMENTS, k=rng.randrange(80))) for _ in range(1500)]


@pytest.fixture
def spec_file(tmp_path):
    """A spec that takes the title Wizard from the file that it extends, and adds Witch."""
    (tmp_path / "bases").mkdir()
    base = "format = 1\nextends = 'classic'\nadd.words.title = ['Wizard']\n"
    (tmp_path / "bases" / "base.toml").write_text(base)
    path = tmp_path / "mine.toml"
    path.write_text("format = 1\nextends = 'bases/base.toml'\nadd.words.title = ['Witch']\n")
    return path

"""From a chapter of a book to a WAV file, with a voice a character.

python read_aloud.py book.epub chapter.wav --chapter 3
"""

import argparse
import sys
import wave
from pathlib import Path

import seams
import voices
from voices import SAMPLE_RATE, Voice

SECONDS = {"none": 0.1, "sentence": 0.3, "paragraph": 0.6, "scene": 1.5, "heading": 1.0, "chapter": 2.0}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Read a chapter aloud, with a Piper voice for each character."
    )
    parser.add_argument("book", type=Path, help="an EPUB book, or Markdown, HTML or plain text")
    parser.add_argument("output", type=Path, help="the WAV file to write")
    parser.add_argument("--chapter", type=int, default=1, help="its number, from 1 (default 1)")
    parser.add_argument("--cast", type=Path, help="a corrected file from `seams cast`")
    parser.add_argument(
        "--voices", type=Path, help="a folder of Piper's files (default: the Hugging Face hub)"
    )
    parser.add_argument("--narrator", default="en_GB-cori-high", metavar="VOICE")
    parser.add_argument("--female", nargs="+", default=["en_US-ljspeech-medium"], metavar="VOICE")
    parser.add_argument("--male", nargs="+", default=["en_US-john-medium"], metavar="VOICE")
    return parser.parse_args()


def read_aloud(options: argparse.Namespace) -> None:
    # The whole book says who speaks better than one chapter does.
    script = seams.script(seams.read(options.book), options.cast)
    pieces = [piece for piece in script if piece.chapter == options.chapter]
    if not pieces:
        raise ValueError(f"no chapter {options.chapter}: the book has {script[-1].chapter if script else 0}")
    # Dealing to the whole cast gives a character one voice in every chapter.
    dealt, narrator = voices.deal(script.cast, options.female, options.male), Voice(options.narrator)
    parts = [dealt.get(piece.speaker or "", narrator) for piece in pieces]
    for voice in parts:  # before the output is touched
        voices.load(voice.model, options.voices)
    with options.output.open("wb") as file, wave.open(file, "wb") as sound:
        sound.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        for piece, voice in zip(pieces, parts, strict=True):
            sound.writeframes(voices.say(piece.plain, voice, options.voices))
            sound.writeframes(bytes(2 * round(SECONDS[piece.pause] * SAMPLE_RATE)))
    for speaker, voice in dict(zip((piece.speaker for piece in pieces), parts, strict=True)).items():
        print(f"{speaker or 'narration'}: {voice.model}, pitch {voice.pitch}")


if __name__ == "__main__":
    try:
        read_aloud(arguments())
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")

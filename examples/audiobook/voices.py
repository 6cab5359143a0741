"""Gives each speaker a Piper voice, and makes it speak."""

import functools
import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from piper import PiperVoice, SynthesisConfig

import seams

HUB_REPOSITORY = "rhasspy/piper-voices"
SAMPLE_RATE = 22_050
# Characters who share a model are told apart by pitch. The busiest get the most natural.
PITCHES = (1.0, 0.9, 1.1, 0.95, 1.05, 0.85, 1.15)


@dataclass(frozen=True)
class Voice:
    model: str
    pitch: float = 1.0


def deal(characters: Iterable[seams.Character], female: list[str], male: list[str]) -> dict[str, Voice]:
    """A voice for each character, by pronoun. The book's "I" keeps the voice of its narration."""
    hers, others = (
        itertools.cycle([Voice(model, pitch) for pitch in PITCHES for model in models])
        for models in (female, male)
    )
    return {it.name: next(hers if it.pronoun == "she" else others) for it in characters if not it.narrator}


def say(text: str, voice: Voice, folder: Path | None) -> bytes:
    """16-bit samples. Speech that is made slower and then played faster has a higher pitch."""
    model = load(voice.model, folder)
    config = SynthesisConfig(length_scale=model.config.length_scale * voice.pitch, volume=0.9)
    sentences = [sentence.audio_float_array for sentence in model.synthesize(text, config)]
    if not sentences:
        return b""
    samples, step = np.concatenate(sentences), voice.pitch * model.config.sample_rate / SAMPLE_RATE
    played = np.interp(np.arange(0, len(samples), step), np.arange(len(samples)), samples)
    return bytes((played * 32767).astype("<i2"))


@functools.cache
def load(model: str, folder: Path | None) -> PiperVoice:
    files = [f"{model}.onnx", f"{model}.onnx.json"]
    return PiperVoice.load(*(folder / file if folder else download(model, file) for file in files))


def download(model: str, file: str) -> str:
    from huggingface_hub import hf_hub_download  # a folder of voices needs no hub

    if model.count("-") != 2:
        raise ValueError(f"a voice is named like en_US-john-medium, not {model!r}")
    locale, name, quality = model.split("-")
    return hf_hub_download(HUB_REPOSITORY, f"{locale.partition('_')[0]}/{locale}/{name}/{quality}/{file}")

"""The chunker that the adapters for voice agents share."""

from seams._chunk import Chunker
from seams._languages import spec_for
from seams._native import Splitter

MAX_SIZE = 300
MIN_SIZE = 20


def chunker(max_size: int, min_size: int, splitter: Splitter | None, language: str | None) -> Chunker:
    """The fine form of a spec is the default, so that a listener need not wait for a quotation's end."""
    splitter = splitter or Splitter(f"{spec_for(language or 'en')}-fine")
    return Chunker(max_size, min_size=min(min_size, max_size), eager=True, prose=True, splitter=splitter)

"""Counts tokens with the `tokenizers` package, which is imported only for those who ask for it."""

import copy
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any


def is_tokenizer(value: object) -> bool:
    """Whether `value` is a tokenizer of the package `tokenizers`, or one of `transformers` that wraps one."""
    return type(value).__module__.partition(".")[0] == "tokenizers" or hasattr(value, "backend_tokenizer")


def load(path: str | os.PathLike[str]) -> object:
    """Read a `tokenizer.json`."""
    json = Path(path).read_text(encoding="utf-8")
    try:
        from tokenizers import Tokenizer
    except ImportError as error:
        raise ImportError("a tokenizer.json needs `pip install 'seams-dfa[tokenizers]'`") from error
    try:
        return Tokenizer.from_str(json)
    except Exception as error:  # before 1.0, the package raises nothing narrower
        raise ValueError(f"{path} is not a usable tokenizer.json: {error}") from error


def counter(tokenizer: Any) -> Callable[[str], int]:  # noqa: ANN401
    """Count with no special tokens, and with no padding or truncation, which would hide a text's size."""
    tokenizer = getattr(tokenizer, "backend_tokenizer", tokenizer)
    if hasattr(tokenizer, "no_truncation"):  # before 1.0
        tokenizer = copy.deepcopy(tokenizer)
        tokenizer.no_truncation()
        tokenizer.no_padding()
        return lambda text: len(tokenizer.encode(text, add_special_tokens=False))
    encode = (tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer).encode
    return lambda text: len(encode(text, add_special_tokens=False, padding=None, truncation=None))

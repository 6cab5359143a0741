"""Turns the language that another library names into a spec."""

import functools
import json

from seams._native import specs_json


@functools.cache
def spec_for(language: str) -> str:
    """Return the built-in spec for a code or a locale such as "pt-BR", or else "multilingual"."""
    code = language.lower().replace("_", "-").partition("-")[0]
    return code if any(it["code"] == code for it in json.loads(specs_json())) else "multilingual"

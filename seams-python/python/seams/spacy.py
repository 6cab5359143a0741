"""A component for spaCy, which finds it by the name "seams". It needs `pip install 'seams-dfa[spacy]'`.

>>> import spacy
>>> nlp = spacy.blank("en")
>>> _ = nlp.add_pipe("seams")
>>> [sentence.text for sentence in nlp('"Stop! Go back," she said. Mr. Hale did not.').sents]
['"Stop! Go back," she said.', 'Mr. Hale did not.']
"""

import bisect
import json
from collections.abc import Iterator

try:
    from spacy.language import Language
    from spacy.tokens import Doc, Span
except ImportError as error:
    raise ImportError("seams.spacy needs `pip install 'seams-dfa[spacy]'`") from error

from seams._native import Sentence, Splitter, specs_json

__all__ = ["SeamsSentencizer"]


class SeamsSentencizer:
    """Sets where each sentence of a `Doc` starts, and puts its dialog in `doc.spans[spans_key]`.

    Add it before any parser, which then keeps to these sentences. A span's label is its role, such as
    "speech", or else the name of its pair. A cut inside one of spaCy's tokens moves to that token's end.
    """

    def __init__(self, splitter: Splitter, spans_key: str | None = "dialog") -> None:
        self.splitter = splitter
        self.spans_key = spans_key

    def __call__(self, doc: Doc) -> Doc:
        """Annotate `doc`, and return it."""
        if len(doc) > 0 and doc.has_annotation("DEP"):
            raise ValueError("the document is parsed already; add the component with first=True")
        sentences = self.splitter.sentences(doc.text)
        offsets = [token.idx for token in doc]
        # Whitespace before the first sentence is no sentence of its own.
        starts = {0} | {bisect.bisect_left(offsets, sentence.start) for sentence in sentences[1:]}
        for token in doc:
            token.is_sent_start = token.i in starts
        if self.spans_key is not None:
            doc.spans[self.spans_key] = list(_dialog(doc, sentences))
        return doc


def _dialog(doc: Doc, sentences: list[Sentence]) -> Iterator[Span]:
    for sentence in sentences:
        for it in sentence.dialog:
            if span := doc.char_span(it.start, it.end, it.role or it.pair, alignment_mode="expand"):
                yield span


@Language.factory(
    "seams",
    assigns=["token.is_sent_start", "doc.sents", "doc.spans"],
    default_config={"spec": None, "paragraphs": "auto", "spans_key": "dialog"},
)
def make_sentencizer(
    nlp: Language, name: str, spec: str | None, paragraphs: str, spans_key: str | None
) -> SeamsSentencizer:
    """Make the component. With no `spec`, it takes that of the pipeline's language, or "multilingual"."""
    if spec is None:
        spec = nlp.lang if any(it["code"] == nlp.lang for it in json.loads(specs_json())) else "multilingual"
    return SeamsSentencizer(Splitter(spec, paragraphs=paragraphs), spans_key)  # type: ignore[arg-type]

"""A component for spaCy, which finds it by the name "seams". It needs `pip install 'seams-dfa[spacy]'`.

>>> import spacy
>>> nlp = spacy.blank("en")
>>> _ = nlp.add_pipe("seams")
>>> [sentence.text for sentence in nlp('"Stop! Go back," she said. Mr. Hale did not.').sents]
['"Stop! Go back," she said.', 'Mr. Hale did not.']
"""

from collections.abc import Iterator

try:
    import numpy as np
    from spacy.language import Language
    from spacy.tokens import Doc, Span
except ImportError as error:
    raise ImportError("seams.spacy needs `pip install 'seams-dfa[spacy]'`") from error

from seams._languages import spec_for
from seams._native import Sentence, Splitter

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
        _set_starts(doc, sentences)
        if self.spans_key is not None:
            doc.spans[self.spans_key] = list(_dialog(doc, sentences))
        return doc


def _set_starts(doc: Doc, sentences: list[Sentence]) -> None:
    """As one array, since setting `is_sent_start` on a token scans the whole `Doc`."""
    starts = np.searchsorted(doc.to_array("IDX").astype(np.int64), [it.start for it in sentences[1:]])
    flags = np.full(len(doc), -1)
    flags[starts[starts < len(doc)]] = 1
    # Whitespace before the first sentence is no sentence of its own.
    flags[:1] = 1
    doc.from_array(["SENT_START"], flags.astype(np.uint64))  # type: ignore[arg-type]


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
    spec = spec_for(nlp.lang) if spec is None else spec
    return SeamsSentencizer(Splitter(spec, paragraphs=paragraphs), spans_key)  # type: ignore[arg-type]

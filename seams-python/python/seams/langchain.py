"""A text splitter for LangChain. It needs `pip install 'seams-dfa[langchain]'`."""

import copy
from collections.abc import Callable
from typing import Any

try:
    from langchain_core.documents import Document
    from langchain_text_splitters import TextSplitter
except ImportError as error:
    raise ImportError("seams.langchain needs `pip install 'seams-dfa[langchain]'`") from error

from seams._chunk import Chunker, Markup
from seams._native import Splitter

__all__ = ["SeamsTextSplitter"]


class SeamsTextSplitter(TextSplitter):
    """Splits documents into chunks, each ending at the best level that fits.

    >>> SeamsTextSplitter(chunk_size=30).split_text("It rained. When it had stopped, we went out.")
    ['It rained.', 'When it had stopped,', 'we went out.']

    `chunk_overlap` is by default a twentieth of `chunk_size`, as it is at LangChain's own defaults.
    `length_function` is anything that `seams.Chunker` takes as `size`. With the `format` "markdown" or
    "html", a chunk is what a reader sees, and its metadata has its `headings`. `start_index` is always
    an index into the source. `context`, `prose` and `body` are those of `seams.Chunker`.
    """

    def __init__(
        self,
        chunk_size: int = 4000,
        chunk_overlap: int | None = None,
        length_function: Callable[[str], int] = len,
        *,
        min_size: int = 0,
        splitter: Splitter | None = None,
        format: Markup = "text",
        context: bool = False,
        prose: bool = False,
        body: bool = False,
        add_start_index: bool = False,
    ) -> None:
        overlap = chunk_size // 20 if chunk_overlap is None else chunk_overlap
        super().__init__(chunk_size, overlap, length_function, add_start_index=add_start_index)
        self._format = format
        self._chunker = Chunker(
            chunk_size,
            min_size=min_size,
            overlap=overlap,
            context=context,
            prose=prose,
            body=body,
            size=length_function,
            splitter=splitter,
        )

    def split_text(self, text: str) -> list[str]:
        """Return the chunks of `text`."""
        return self._chunker.split(text, format=self._format)

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        """Return a document for each chunk. Unlike LangChain's search, this places repeated text rightly."""
        documents = []
        for text, shared in zip(texts, metadatas or [{}] * len(texts), strict=True):
            for chunk in self._chunker.chunks(text, format=self._format):
                metadata = copy.deepcopy(shared)
                if self._add_start_index:
                    metadata["start_index"] = chunk.start
                if self._format != "text":
                    metadata["headings"] = " > ".join(chunk.headings)
                documents.append(Document(page_content=chunk.plain, metadata=metadata))
        return documents

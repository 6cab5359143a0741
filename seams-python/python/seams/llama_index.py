"""A node parser for LlamaIndex. It needs `pip install 'seams-dfa[llama-index]'`."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

try:
    from llama_index.core.bridge.pydantic import ConfigDict, Field, PrivateAttr
    from llama_index.core.node_parser import NodeParser
    from llama_index.core.node_parser.node_utils import build_nodes_from_splits
    from llama_index.core.schema import BaseNode, Document, MetadataMode, TextNode
    from llama_index.core.utils import get_tokenizer, get_tqdm_iterable
except ImportError as error:
    raise ImportError("seams.llama_index needs `pip install 'seams-dfa[llama-index]'`") from error

from seams._chunk import Chunker, Markup
from seams._native import Splitter

__all__ = ["SeamsNodeParser"]


class SeamsNodeParser(NodeParser):
    """Parses documents into nodes, each ending at the best level that fits.

    As with LlamaIndex's own splitters, sizes are in tokens of `tokenizer` or else of its global one, and
    leave room for the document's metadata. With the `format` "markdown" or "html", a node's text is what
    a reader sees, and its metadata has its `headings`, which are shown to no model and so take no room.
    """

    model_config = ConfigDict(extra="forbid")

    chunk_size: int = Field(default=1024, gt=0, description="The most tokens in a node, with its metadata.")
    chunk_overlap: int = Field(default=0, ge=0, description="The most tokens repeated from the last node.")
    min_size: int = Field(default=0, ge=0, description="The fewest tokens that a node should have.")
    spec: str = Field(default="auto", description="'auto', a built-in spec's name, or a spec file's path.")
    paragraphs: str = Field(default="auto", description="How plain text marks its paragraphs.")
    format: Markup = Field(default="text", description="What the documents' text is.")
    context: bool = Field(default=False, description="Whether a node starts with the path of its headings.")
    prose: bool = Field(default=False, description="Whether to leave out code.")
    body: bool = Field(default=False, description="Whether to leave out front matter, back matter and notes.")
    tokenizer: Callable[[str], Sequence[Any]] | None = Field(default=None, exclude=True)

    _splitter: Splitter | None = PrivateAttr(default=None)

    @classmethod
    def class_name(cls) -> str:
        """Return the name under which LlamaIndex stores it."""
        return "SeamsNodeParser"

    def model_post_init(self, context: object, /) -> None:
        """Refuse a bad spec or bad limits now, and not at the first document."""
        self._chunker(0)

    def __getstate__(self) -> dict[str, Any]:
        """LlamaIndex deletes what does not pickle from the live object, so give it a copy."""
        return NodeParser.__getstate__(self.model_copy())

    def _current_splitter(self) -> Splitter:
        """A spec file is proved once, and again only if a field is changed."""
        last = self._splitter
        if last is None or (last.spec, last.paragraphs) != (self.spec, self.paragraphs):
            last = self._splitter = Splitter(self.spec, paragraphs=self.paragraphs)  # type: ignore[arg-type]
        return last

    def _chunker(self, room: int) -> Chunker:
        if room >= self.chunk_size - self.chunk_overlap > 0:
            raise ValueError(f"the metadata takes {room} of the {self.chunk_size} tokens, which leaves none")
        most, size = self.chunk_size - room, functools.partial(_count, self.tokenizer or get_tokenizer())
        least = min(self.min_size, most) if room else self.min_size
        return Chunker(
            most,
            min_size=least,
            overlap=self.chunk_overlap,
            context=self.context,
            prose=self.prose,
            body=self.body,
            size=size,
            splitter=self._current_splitter(),
        )

    def _parse_nodes(
        self,
        nodes: Sequence[BaseNode],
        show_progress: bool = False,
        **kwargs: object,
    ) -> list[BaseNode]:
        parents = get_tqdm_iterable(nodes, show_progress, "Parsing nodes")
        return [node for parent in parents for node in self._parse_node(parent)]

    def _parse_node(self, parent: BaseNode) -> list[TextNode]:
        modes = (MetadataMode.EMBED, MetadataMode.LLM) if self.include_metadata else ()
        tokenizer = self.tokenizer or get_tokenizer()
        shown = filter(None, map(parent.get_metadata_str, modes))
        room = max((_count(tokenizer, metadata + "\n\n") for metadata in shown), default=0)
        chunks = self._chunker(room).chunks(parent.get_content(MetadataMode.NONE), format=self.format)
        nodes = build_nodes_from_splits([chunk.plain for chunk in chunks], parent, id_func=self.id_func)
        for node, chunk in zip(nodes, chunks, strict=True):
            node.start_char_idx, node.end_char_idx = chunk.start, chunk.end
            if self.format != "text":
                node.metadata["headings"] = " > ".join(chunk.headings)
                node.excluded_embed_metadata_keys = [*node.excluded_embed_metadata_keys, "headings"]
                node.excluded_llm_metadata_keys = [*node.excluded_llm_metadata_keys, "headings"]
        return nodes

    def _postprocess_parsed_nodes(
        self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]
    ) -> list[BaseNode]:
        """Keep our offsets. LlamaIndex searches for each node's text, which misplaces what is repeated."""
        places = [
            (node, node.start_char_idx, node.end_char_idx) for node in nodes if isinstance(node, TextNode)
        ]
        nodes = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, start, end in places:
            node.start_char_idx, node.end_char_idx = start, end
        return nodes


def _count(tokenizer: Callable[[str], Sequence[Any]], text: str) -> int:
    return len(tokenizer(text))

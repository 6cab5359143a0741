"""The adapters, against the real LangChain, LlamaIndex and spaCy."""

import doctest
import pickle
import subprocess
import sys
import warnings

import pytest

# What these libraries say of their own dependencies is not ours to mend.
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import spacy
    from langchain_core.documents import Document as LangChainDocument
    from llama_index.core import Document
    from llama_index.core.ingestion import IngestionPipeline
    from llama_index.core.schema import MetadataMode
    from llama_index.core.utils import get_tokenizer

    import seams.langchain
    import seams.spacy
    from seams.langchain import SeamsTextSplitter
    from seams.llama_index import SeamsNodeParser

REPEATED = "No. No. No.\n\nNo. No. No."
MARKDOWN = "# Tea\n\nBoil **fresh** water. Wait a while.\n\n## Green\n\nUse `less` heat."


def node_texts(parser, text):
    return [node.text for node in parser.get_nodes_from_documents([Document(text=text)])]


@pytest.mark.parametrize("module", [seams.langchain, seams.spacy])
def test_examples_in_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize(
    ("adapter", "library"),
    [("langchain", "langchain_core"), *[(it, it) for it in ["livekit", "llama_index", "pipecat", "spacy"]]],
)
def test_a_missing_library_is_named(adapter, library):
    code = f"import sys; sys.modules['{library}'] = None; import seams.{adapter}"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert f"seams.{adapter} needs `pip install" in run.stderr


def test_langchain_keeps_metadata_and_places_repeated_text():
    splitter = SeamsTextSplitter(chunk_size=12, add_start_index=True)
    documents = splitter.transform_documents([LangChainDocument(REPEATED, metadata={"source": "a"})])
    assert [(it.page_content, it.metadata) for it in documents] == [
        ("No. No. No.", {"source": "a", "start_index": 0}),
        ("No. No. No.", {"source": "a", "start_index": 13}),
    ]


def test_langchain_takes_a_length_function_an_overlap_and_markup():
    words = SeamsTextSplitter(chunk_size=4, chunk_overlap=2, length_function=lambda text: len(text.split()))
    assert words.split_text("It rained. We left. He stayed.") == [
        "It rained. We left.",
        "We left. He stayed.",
    ]
    last = SeamsTextSplitter(chunk_size=25, format="markdown").create_documents([MARKDOWN])[-1]
    assert (last.page_content, last.metadata) == ("Green\n\nUse less heat.", {"headings": "Tea > Green"})


def test_llama_index_links_its_nodes_and_places_repeated_text():
    document = Document(text=REPEATED)
    first, second = SeamsNodeParser(chunk_size=4, tokenizer=str.split).get_nodes_from_documents([document])
    assert [(it.text, it.start_char_idx, it.end_char_idx) for it in (first, second)] == [
        ("No. No. No.", 0, 11),
        ("No. No. No.", 13, 24),
    ]
    assert (first.next_node.node_id, second.ref_doc_id) == (second.node_id, document.doc_id)


def test_llama_index_leaves_room_for_metadata_in_a_pipeline():
    document = Document(text=MARKDOWN, metadata={"file": "tea.md"})
    nodes = IngestionPipeline(transformations=[SeamsNodeParser(chunk_size=14, format="markdown")]).run(
        documents=[document]
    )
    assert nodes[-1].metadata == {"file": "tea.md", "headings": "Tea > Green"}
    assert max(len(get_tokenizer()(node.get_content(MetadataMode.EMBED))) for node in nodes) <= 14
    with pytest.raises(ValueError, match="the metadata takes"):
        SeamsNodeParser(chunk_size=3).get_nodes_from_documents([document])


def test_llama_index_stores_and_pickles_its_parser():
    parser = SeamsNodeParser(chunk_size=5, spec="english-fine")
    # LlamaIndex writes a function's name there, and cannot read it back.
    stored = {key: value for key, value in parser.to_dict().items() if key != "id_func"}
    for copy in SeamsNodeParser.from_dict(stored), pickle.loads(pickle.dumps(parser)):
        nodes = copy.get_nodes_from_documents([Document(text="It rained. We all left.")])
        assert [node.text for node in nodes] == ["It rained.", "We all left."]
    with pytest.raises(ValueError, match="under the maximum"):
        SeamsNodeParser(chunk_size=5, chunk_overlap=5)


def test_llama_index_keeps_its_tokenizer_when_it_is_pickled():
    parser = SeamsNodeParser(chunk_size=2, tokenizer=lambda text: text.split())
    pickle.dumps(parser)
    assert node_texts(parser, "It rained. We left.") == ["It rained.", "We left."]
    assert pickle.loads(pickle.dumps(SeamsNodeParser(tokenizer=str.split))).tokenizer is str.split


def test_llama_index_refuses_an_unknown_argument():
    with pytest.raises(ValueError, match="chunk_sise"):
        SeamsNodeParser(chunk_sise=5)


def test_llama_index_takes_a_new_spec_or_layout():
    parser, text = SeamsNodeParser(chunk_size=5, spec="english", tokenizer=str.split), "Ja. Er kam am 3. Mai."
    assert node_texts(parser, text) == ["Ja. Er kam am 3.", "Mai."]
    parser.spec = "german"
    assert node_texts(parser, text) == ["Ja.", "Er kam am 3. Mai."]
    parser.paragraphs = "line"
    assert node_texts(parser, "Ja und\nnein. Er kam an.") == ["Ja und", "nein. Er kam an."]


def test_adapters_can_start_a_chunk_with_its_headings():
    expected = "Tea\n\nWait a while."
    assert expected in SeamsTextSplitter(30, format="markdown", context=True).split_text(MARKDOWN)
    parser = SeamsNodeParser(chunk_size=30, tokenizer=list, format="markdown", context=True)
    assert expected in node_texts(parser, MARKDOWN)


def test_spacy_decides_every_token_of_a_long_text():
    nlp = spacy.blank("en")
    nlp.add_pipe("seams")
    doc = nlp("Zoë left. We stayed in. " * 10_000)
    assert [token.is_sent_start for token in doc] == [True, False, False, True, False, False, False] * 10_000
    assert [sentence.text for sentence in nlp("Go").sents] == ["Go"]


def test_spacy_gets_sentences_and_dialog():
    nlp = spacy.blank("en")
    nlp.add_pipe("seams")
    doc, empty = nlp.pipe(['\n Zoë 😀 left.\n\n"Stop! Go back," she said.', ""])
    assert [sentence.text.strip() for sentence in doc.sents] == ["Zoë 😀 left.", '"Stop! Go back," she said.']
    assert [(span.text, span.label_) for span in doc.spans["dialog"]] == [('"Stop! Go back,"', "speech")]
    assert list(empty.sents) == []


def test_spacy_loads_a_saved_pipeline_with_no_import_and_in_its_language(tmp_path):
    nlp = spacy.blank("de")
    nlp.add_pipe("seams")
    nlp.to_disk(tmp_path)
    code = "import spacy, sys; print(len(list(spacy.load(sys.argv[1])('Er kam am 3. Mai. Sie ging.').sents)))"
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path], text=True) == "2\n"

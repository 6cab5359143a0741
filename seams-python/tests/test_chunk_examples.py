"""The program in examples/chunks runs."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_folder_becomes_chunks_that_start_with_their_headings(tmp_path):
    (tmp_path / "tea.md").write_text("# Tea\n\nBoil *fresh* water.\n\nWait a while.\n")
    command = [sys.executable, ROOT / "examples" / "chunks" / "retrieval.py", tmp_path, "--max", "5"]
    last = json.loads(subprocess.check_output(command).splitlines()[-1])
    assert (Path(last["path"]).name, last["text"]) == ("tea.md", "Wait a while.")
    assert last["plain"] == "Tea\n\nWait a while."

import nbformat
import pytest
from nbclient import NotebookClient

from tests.helpers import ROOT


def printed(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    texts = [output.get("text") or output.data["text/plain"] for output in outputs if output.get("name") != "stderr"]
    return "".join(texts).split()


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_gives_its_saved_outputs(path):
    saved = printed(nbformat.read(path, as_version=4))
    assert saved
    assert printed(NotebookClient(nbformat.read(path, as_version=4), timeout=900).execute()) == saved

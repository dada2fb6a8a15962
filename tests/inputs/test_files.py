import pytest

from oddslab import InputError
from oddslab.inputs.files import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_however_it_was_saved(tmp_path, encoding, line_end):
    path = tmp_path / "notes"
    path.write_bytes(f"café{line_end}AKs{line_end}".encode(encoding))
    assert read_text(path, "range file") == "café\nAKs\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "Cannot read"), (b" \n", "empty"), (b"PK\3\4\0\0", "not a text file"), (b"A" * 2**21, "limit of 1 MB")],
    ids=["missing", "empty", "binary", "huge"],
)
def test_unusable_files_get_a_reason(tmp_path, content, message):
    path = tmp_path / "notes"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_text(path, "range file")

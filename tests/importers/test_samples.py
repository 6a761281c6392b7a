from pathlib import Path

import pytest

from chatbio.errors import InputError
from chatbio.importers import FORMATS
from chatbio.importers.samples import check_sample, shipped_samples

SCAN = Path(__file__).parent / "samples" / "pdf02_scan_no_text"
OTHERS = [folder for folder in sorted(SCAN.parent.iterdir()) if folder.is_dir() and folder != SCAN]


@pytest.mark.parametrize("folder", OTHERS, ids=lambda folder: folder.name)
def test_a_sample_yields_its_messages(folder):
    assert check_sample(folder) in FORMATS


def test_a_sample_of_every_format_ships_and_yields_its_messages():
    assert set(map(check_sample, shipped_samples())) == set(FORMATS)


def test_a_scan_is_refused_with_what_to_do():
    with pytest.raises(InputError, match=r"scan\.pdf has no text layer.*retype"):
        check_sample(SCAN)


def test_a_misread_sample_is_reported(tmp_path):
    (tmp_path / "note.txt").write_text("one thing")
    (tmp_path / "expected.json").write_text('{"open": "note.txt", "messages": [{"author": null, "text": "another"}]}')
    with pytest.raises(InputError, match="was read as"):
        check_sample(tmp_path)

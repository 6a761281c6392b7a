import shutil

import pytest

from chatbio.model import Request
from chatbio.store import Case, Details
from material import make_material
from report.cases import make_case


@pytest.fixture(scope="session")
def analysed(tmp_path_factory):
    """Five candidates and reference writers; Q1 is by Writer 0 and Q2 by an outsider."""
    with make_case(tmp_path_factory.mktemp("report"), make_material(5, reference=6), Request()) as case:
        case.settings.set_details(Details("The allotment notes", "REF-7", "Dr Examiner", "Firm & Co", "Say who."))
        return case.path


@pytest.fixture
def case(analysed, tmp_path):
    with Case.open(shutil.copyfile(analysed, tmp_path / "copy.chatbio")) as copy:
        yield copy

import tomllib
from collections import Counter
from importlib.resources import files

DEMO = files("chatbio_resources") / "demo"


def senders(name):
    lines = (DEMO / name).read_text("utf-8").splitlines()
    return Counter(line.partition(" - ")[2].partition(": ")[0] for line in lines)


def test_the_demo_is_fiction_with_six_members_and_an_outsider():
    case = tomllib.loads((DEMO / "case.toml").read_text("utf-8"))
    members = senders(case["known"][0])
    assert "fiction" in case["title"]
    assert len(members) == 6
    assert members.total() >= 700
    assert [text["writer"] in members for text in case["questioned"]] == [True, False]
    assert [len(senders(text["file"])) for text in case["questioned"]] == [1, 1]

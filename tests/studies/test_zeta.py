import pytest

from chatbio.errors import MaterialError
from chatbio.model import Material, Message, Writer
from chatbio.workflows.explore import zeta
from material import lines, make_material


def test_zeta_is_the_difference_in_the_share_of_segments():
    # Messages of one length and ten a writer, so that each is a segment.
    def writer(number, words):
        filler = (" ".join(lines(0, 9, f"{number} {i}"))[:140] for i in range(10))
        return Writer(f"W{number}", tuple(Message(f"{word}, {text}") for word, text in zip(words, filler, strict=True)))

    found = zeta(Material((writer(1, ["Whilst"] * 9 + ["Don’t"]), writer(2, ["whilst"] + ["don't"] * 9))), "W1", "W2")
    assert found.tables[0].rows[0] == ("whilst", pytest.approx(0.8), 0.9, 0.1)
    assert found.tables[1].rows[0] == ("don't", pytest.approx(-0.8), 0.1, 0.9)


def test_held_out_segments_and_questioned_texts_lean_to_their_writer():
    rows = zeta(make_material(3, 400, questioned=(2, 0)), "Writer 2", "Writer 0").tables[2].rows
    assert [first > second for _, first, second in rows] == [True, False, True, False]


@pytest.mark.parametrize(
    ("pair", "cause"),
    [(("Writer 0", "Nobody"), "Nobody"), (("Writer 0",) * 2, "two writers"), (("Writer 0", "Writer 1"), "characters")],
)
def test_a_pair_that_cannot_be_compared_is_refused(pair, cause):
    with pytest.raises(MaterialError, match=cause):
        zeta(make_material(2, 10), *pair)

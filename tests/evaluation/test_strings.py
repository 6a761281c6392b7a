import pytest

from chatbio.presentation.strings import outline_in_words, string_in_words, tokens_in_words

TEXT = "Hi there, see the thing tmr #sent\nHave the key tmr , ok.\ndon't wait"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (" tmr ", "“tmr”"),
        ("mr", "“tmr”"),
        ("'t", "“don't”"),
        ("th", "the letters “th” in words such as “the” and “there”"),
        ("\nH", "the letter “H” in words such as “Hi” and “Have” at the start of a message"),
        (" #sent\n", "“#sent” at the end of a message"),
        (".\ndon", "a full stop at the end of a message, then “don't” at the start of the next"),
        (" , ", "a comma between spaces"),
        ("!!", "a row of 2 exclamation marks"),
        ("  ", "a row of 2 spaces"),
        (":)", "“:)”"),
        ("😀", "“😀”"),
        ("的", "“的”"),
        ("\n\n", "an empty line"),
    ],
)
def test_a_repeated_string_is_whole_words_or_a_named_pattern(typed, said):
    assert string_in_words(typed, TEXT) == said


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("\nH", "a capital letter at the start of a message"),
        ("wait\n", "a message that ends without a mark"),
        ("!\n", "an exclamation mark at the end of a message"),
        ("Have", "words that begin with a capital letter"),
        (" 42", "a figure after a space"),
        (",ok", "a small letter after a comma"),
        ("..", "a row of 2 full stops"),
    ],
)
def test_an_outline_is_named_by_its_sorts_and_not_by_its_first_use(typed, said):
    assert outline_in_words(typed) == said


@pytest.mark.parametrize(
    ("ngram", "said"),
    [
        ("a lot", "“a lot”"),
        ("\n hi", "“hi” at the start of a message"),
        ("ok ,", "“ok” before a comma"),
        (": )", "“:)”"),
    ],
)
def test_words_that_accounts_share(ngram, said):
    assert tokens_in_words(ngram) == said

"""Made-up words by which text is followed through Atlas. They are letters only, as a reply may not invent a figure."""

import re
import string

_WORD = re.compile(r"zqv[a-z]{5}", re.IGNORECASE)
_STAMP = re.compile(r"zqs[a-z]{4}")


def name_of(trader):
    return word_of(trader, 0).capitalize()


def word_of(trader, serial):
    """Belongs to one trader, who writes it in one message."""
    return f"zqv{_letters(trader, 2)}{_letters(serial, 3)}"


def stamp_of(call):
    """Belongs to one answer of the model's."""
    return f"zqs{_letters(call, 4)}"


def words_in(text):
    return [word.lower() for word in _WORD.findall(text)]


def stamps_in(text):
    return _STAMP.findall(text)


def owner_of(word):
    return (ord(word[3]) - ord("a")) * 26 + ord(word[4]) - ord("a")


def _letters(number, width):
    assert number < 26**width
    return "".join(string.ascii_lowercase[number // 26**place % 26] for place in reversed(range(width)))

"""Made-up words by which text is followed through Atlas. They are letters only, as a reply may not invent a figure."""

import re
import string

_WORD = re.compile(r"zqv[a-z]{6}", re.IGNORECASE)
_STAMP = re.compile(r"zqs[a-z]{4}")


def name_of(trader):
    return word_of(trader, 0).capitalize()


def word_of(trader, serial):
    """Belongs to one trader, who writes it in one message."""
    return f"zqv{_letters(trader, 3)}{_letters(serial, 3)}"


def stamp_of(call):
    """Belongs to one answer of the model's."""
    return f"zqs{_letters(call, 4)}"


def mark_of(announcement):
    """Belongs to one announcement, and so to no trader."""
    return f"zqa{_letters(announcement, 3)}"


def words_in(text):
    return [word.lower() for word in _WORD.findall(text)]


def stamps_in(text):
    return _STAMP.findall(text)


def owner_of(word):
    return sum(string.ascii_lowercase.index(letter) * 26**place for place, letter in enumerate(reversed(word[3:6])))


def _letters(number, width):
    assert number < 26**width
    return "".join(string.ascii_lowercase[number // 26**place % 26] for place in reversed(range(width)))

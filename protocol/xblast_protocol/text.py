"""Makes what people type safe to show, and otherwise leaves it as typed."""

import re
import unicodedata

MAX_NAME_LENGTH = 24
MAX_CHAT_LENGTH = 200

_HIDDEN_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Letters, marks and symbols by category, yet they draw nothing.
_BLANKS = set("\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0")
# A family, a profession or Scotland's flag is one emoji held together by invisible characters.
_PICTURE = "[\u2190-\u2bff\U0001f000-\U0001faff]"
_JOINED_EMOJI = re.compile(
    f"({_PICTURE}(?:\ufe0f?\u200d{_PICTURE}+)+|\U0001f3f4[\U000e0061-\U000e007a]{{5}}\U000e007f)"
)
_VARIATION_SELECTORS = "".join(map(chr, range(0xFE00, 0xFE10)))


def clean_text(text: str, max_length: int) -> str:
    """Drop control, invisible and override characters, trim, and cut to `max_length`."""
    pieces = _JOINED_EMOJI.split(text)
    pieces[::2] = ["".join(filter(_is_visible, piece)) for piece in pieces[::2]]
    visible = "".join(pieces).strip().lstrip(_VARIATION_SELECTORS + " ")
    return visible[:max_length].rstrip().removesuffix("\u200d")


def _is_visible(character: str) -> bool:
    return character not in _BLANKS and unicodedata.category(character) not in _HIDDEN_CATEGORIES

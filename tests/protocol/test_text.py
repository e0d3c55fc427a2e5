import pytest

from xblast_protocol.text import clean_text


@pytest.mark.parametrize(
    "text",
    ["Zoé", "<b>[red]x</b> &amp;", "❤️ 李", "👩\u200d🚀", "🏳️\u200d🌈", "👩🏽\u200d🚀", "שלום"],
)
def test_visible_text_is_kept_as_typed(text):
    assert clean_text(text, 24) == text


@pytest.mark.parametrize("hidden", "\x00\x1b\n\x7f\x9b\u200b\u200d\u202e\u2066\u3164\ufeff\u2028")
def test_hidden_characters_are_dropped(hidden):
    assert clean_text(f"{hidden}a{hidden}b", 24) == "ab"


def test_text_is_trimmed_and_cut():
    assert clean_text("  " + "é" * 30, 24) == "é" * 24

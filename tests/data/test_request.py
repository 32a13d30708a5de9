from hypothesis import given
from hypothesis import strategies as st

from zici.data.request import Request, check_text


@given(st.lists(st.text("灯a ", max_size=3)), st.integers(0, 12), st.integers(0, 12))
def test_the_words_of_any_slice_spell_it(words, start, end):
    text = " ".join(words)
    part = Request(text, words).cut_out(start, end)
    assert part.text == text[start:end]
    check_text(part.text, part.words)
    assert Request(text).cut_out(start, end) == Request(part.text)

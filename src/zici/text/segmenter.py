"""Words, from rjieba or from the caller."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, Literal

from msgspec import Struct

from zici.data.request import Words
from zici.errors import InputError
from zici.text.featurizer import Spans

SegmenterName = Literal["rjieba", "given"]


class Segmenter(Struct, dict=True):
    name: SegmenterName = "rjieba"
    dictionary: tuple[str, ...] = ()
    """Words that rjieba must keep whole."""

    @cached_property
    def _jieba(self) -> Any:
        import rjieba  # Loading its dictionary would be nearly half of `import zici`.

        if not self.dictionary:
            return rjieba
        jieba = rjieba.Jieba()
        for word in self.dictionary:
            jieba.add_word(word, None, None)
        return jieba

    @cached_property
    def tag(self) -> Callable[[str], list[tuple[str, str]]]:
        """Words with their parts of speech."""
        return self._jieba.tag  # type: ignore[no-any-return]

    def cut(self, text: str, words: Words = None) -> list[str]:
        """Words that cover every character once. Given words may leave out the spaces."""
        if words is not None:
            return _with_spaces(text, words)
        if self.name == "given":
            raise InputError(
                "this model takes its words from the data (segmenter=given), "
                f"and {text[:30]!r} has none: pass words, or train with segmenter=rjieba"
            )
        return self._jieba.cut(text)  # type: ignore[no-any-return]


def _with_spaces(text: str, words: Sequence[str]) -> list[str]:
    visible = [offset for offset, character in enumerate(text) if not character.isspace()]
    sizes = filter(None, (len("".join(word.split())) for word in words))
    cuts = {0, len(text)}
    for first, end in pairwise(accumulate(sizes, initial=0)):
        cuts |= {visible[first], visible[end - 1] + 1}
    return [text[start:end] for start, end in pairwise(sorted(cuts))]


def word_spans(words: list[str]) -> Spans:
    return list(pairwise(accumulate(map(len, words), initial=0)))

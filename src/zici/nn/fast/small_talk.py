"""What people say to an assistant that is no command, for `fast` to learn as out of scope.

The sentences in small_talk.txt are model-written, a topic a line.
"""

import re
from importlib.resources import files

from sklearn.feature_extraction.text import TfidfVectorizer

from zici.data.utterance import OUT_OF_SCOPE, Dataset, Utterance
from zici.text.units import Splitter

_ALIKE, _TOO_ALIKE = 0.3, 0.4  # Cosines.
_CHATTY_SHARE = 0.15
_has_han = re.compile("[\u4e00-\u9fff]").search


def small_talk(data: Dataset, splitter: Splitter) -> list[Utterance]:
    """Less whatever is like one of the data's own sentences.

    An assistant that makes small talk itself gets none. Nor does a plain classifier, as
    我今天特别开心 may be just what it is meant to read.
    """
    texts = [splitter.key(u.text) for u in data if u.intent not in (None, OUT_OF_SCOPE)]
    if not data.is_for_assistant or sum(1 for text in texts if _has_han(text)) <= len(texts) / 2:
        return []
    talk = files("zici.nn.fast").joinpath("small_talk.txt").read_text("utf-8").split()
    vectors = TfidfVectorizer(analyzer="char", ngram_range=(1, 2)).fit_transform([*talk, *texts])
    likeness = vectors[: len(talk)] @ vectors[len(talk) :].T
    if (likeness.max(0).toarray() > _ALIKE).mean() > _CHATTY_SHARE:
        return []
    nearest = likeness.max(1).toarray().ravel()
    return [
        Utterance(t, OUT_OF_SCOPE) for t, n in zip(talk, nearest, strict=True) if n < _TOO_ALIKE
    ]

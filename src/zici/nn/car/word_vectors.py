"""Word vectors to start from: fitted by word2vec, or read from its text format."""

from collections.abc import Container, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from zici.errors import DataError, MissingExtraError

Vectors = dict[str, NDArray[np.float32]]

_MAX_LINE_BYTES = 1 << 20
_WORDS_TO_READ = 2_000_000  # So that little text gets more passes.


def fit_word2vec(sentences: list[list[str]], width: int, seed: int) -> Vectors:
    """Skip-gram with a window of 5. One worker, as several would race."""
    try:
        from gensim.models import Word2Vec
    except ModuleNotFoundError as error:  # The train extra leaves it out where it has no wheel.
        raise MissingExtraError(
            "fitting word vectors needs gensim: pip install gensim, "
            "or --set word_encoder=NAME or word_vectors=FILE"
        ) from error

    epochs = min(max(_WORDS_TO_READ // sum(map(len, sentences)), 5), 30)
    fitted = Word2Vec(
        sentences, vector_size=width, sg=1, min_count=1, epochs=epochs, seed=seed, workers=1
    ).wv
    return dict(zip(fitted.index_to_key, fitted.vectors, strict=True))


def read_word2vec(path: str, wanted: Container[str], n_others: int) -> Vectors:
    """The wanted words and the file's first `n_others`, in lower case. It streams the rest."""
    vectors: Vectors = {}
    width = others = 0
    for number, line in _lines(path):
        word, *rest = line.replace("\t", " ").split(" ", 1)
        word, numbers = word.lower(), "".join(rest)
        if not width and word.isdecimal() and numbers.strip().isdecimal():
            width = int(numbers)  # The header, which GloVe's files lack.
        elif word not in vectors and (word in wanted or others < n_others):
            others += word not in wanted
            fields = numbers.split()
            width = width or len(fields)
            if len(fields) > width and not _is_number(fields[0]):
                continue  # A phrase, which no word can match.
            if not fields or len(fields) != width or not all(map(_is_number, fields)):
                raise DataError(
                    f"{path}:{number}: expected a word and {width or 'its'} numbers, "
                    "as word2vec's text format has"
                )
            vectors[word] = np.array(fields, np.float32)
    if not any(word in wanted for word in vectors):
        raise DataError(f"{path}: it has a vector for none of the training text's words")
    return vectors


def _is_number(field: str) -> bool:
    try:
        return abs(float(field)) < 1e30
    except ValueError:
        return False


def _lines(path: str) -> Iterator[tuple[int, str]]:
    try:
        with Path(path).expanduser().open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(_MAX_LINE_BYTES), b""), 1):
                if line.strip():
                    yield number, line.decode("utf-8-sig")
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise DataError(
            f"{path}:{number}: not UTF-8 text; unpack it, or convert it from the binary format"
        ) from error

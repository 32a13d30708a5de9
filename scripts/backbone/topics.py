"""Runs of words on one topic, so that rare words too are met in a context."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from scripts.backbone.sampling import Sentence
from scripts.backbone.vocabulary import Vocabulary
from scripts.backbone.word_lists import read_lists
from zici import Utterance

_NEIGHBOURS = 300
_NAMES = {
    "stocks": ["stock"],
    "economy": ["company"],
    "internet": ["app", "website"],
    "games": ["game"],
    "football": ["sports_team"],
    "other_sports": ["athlete"],
    "celebrities": ["actor", "singer"],
    "film_and_tv": ["film", "series", "director"],
    "music": ["singer"],
    "world_politics": ["country"],
    "cars": ["car_model"],
    "travel": ["poi"],
    "food": ["dish", "ingredient"],
    "health": ["disease", "medicine", "symptom"],
    "culture_and_history": ["historic_figure", "author"],
}
"""The kinds of name that tell of a topic."""


class Topics:
    def __init__(self, vocabulary: Vocabulary, meanings: Tensor) -> None:
        """`meanings` are of the vocabulary's words."""
        self._words, self._names = vocabulary.words, vocabulary.names
        self._meanings, self._rng = F.normalize(meanings), np.random.default_rng(0)
        weights = np.sqrt(np.array(vocabulary.frequencies[len(vocabulary.units) :]) + 50.0)
        self._weights = weights / weights.sum()

    def unnamed(self, count: int) -> list[Sentence]:
        """Each is of words near a random one."""
        seeds = torch.tensor(self._rng.choice(len(self._words), count)).split(500)
        groups = [[near] for some in seeds for near in self._near(self._meanings[some])]
        return [Sentence(Utterance(text)) for text in self._runs(groups)]

    def named(self, count: int) -> list[Sentence]:
        """Each is of a listed topic's words, others near them, and its names."""
        rows, groups = {word: row for row, word in enumerate(self._words)}, {}
        for topic, words in read_lists("topics").items():
            centre = self._meanings[[rows[word] for word in words if word in rows]].mean(0)
            names = [name for kind in _NAMES.get(topic, ()) for name in self._names[kind]]
            groups[topic] = [words, words, *self._near(centre[None]), names or words]
        topics = self._rng.choice(list(groups), count).tolist()
        runs = self._runs([groups[topic] for topic in topics])
        return [Sentence(Utterance(run), topic=t) for run, t in zip(runs, topics, strict=True)]

    def _near(self, points: Tensor) -> list[list[str]]:
        nearest = (points @ self._meanings.t()).topk(_NEIGHBOURS).indices.tolist()
        return [[self._words[index] for index in indices] for indices in nearest]

    def _runs(self, groups: list[list[list[str]]]) -> list[str]:
        """For each group of lists, a few of its words among three common ones."""
        rng, runs = self._rng, []
        common = rng.choice(len(self._words), (len(groups), 3), p=self._weights)
        for lists, fillers in zip(groups, common, strict=True):
            drawn = [lists[i] for i in rng.integers(len(lists), size=rng.integers(2, 6))]
            words = [its[rng.integers(len(its))] for its in drawn]
            runs.append("".join(rng.permutation(words + [self._words[i] for i in fillers])))
        return runs

"""`zici suggest`: what its picks teach, how well it groups unseen intents, and what it costs.

python -m benchmarks.suggest DATA [--parts picks groups lines] [--split dev] [--seeds 0 1 2]

Gold labels stand in for the person. Every result is stored, so a stopped run resumes. Linux.
"""

import os
import random
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

import zici
from benchmarks.bulk import peak_megabytes
from benchmarks.datasets import Corpus, load, texts
from benchmarks.options import add_data
from benchmarks.store import Result, Store
from benchmarks.tables import percent, print_table, spread
from zici import Dataset, Utterance
from zici.labelling.meanings import meanings
from zici.labelling.suggestions import Candidates

STORE = Store("suggest")
FIRST_EXAMPLES, ROUNDS, PICKS, RANDOM_PICKS = 3, 3, 100, 450
HIDDEN_INTENTS, LEAST_TO_HIDE, KNOWN_EXAMPLES, LOGGED_EXAMPLES = 5, 20, 15, 150
SCORES = "overall_accuracy", "intent_accuracy", "slot_f1"
METHODS = {
    "zici": "zici's groups",
    "tf-idf": "k-means on TF-IDF",
    "embed": "k-means on `embed`",
    "backbone": "k-means on the backbone's vectors",
}


def first_of_each(rows: Sequence[Utterance], n: int) -> tuple[list[Utterance], list[Utterance]]:
    """The first `n` of each intent, and the rest."""
    seen: Counter[str | None] = Counter()
    parts: tuple[list[Utterance], list[Utterance]] = [], []
    for row in rows:
        seen[row.intent] += 1
        parts[seen[row.intent] > n].append(row)
    return parts


def shuffled(data: Dataset, seed: int) -> list[Utterance]:
    return random.Random(seed).sample(data.utterances, len(data))


def simulate(corpus: Corpus, seed: int, at_random: bool) -> Result:
    labelled, pool = first_of_each(shuffled(corpus.train, seed), FIRST_EXAMPLES)
    if at_random:
        labelled += pool[:RANDOM_PICKS]
    model = zici.train(Dataset(labelled), seed=seed)
    gold, counts = {u.text: u for u in pool}, Counter(u.text for u in pool)
    for _ in range(0 if at_random else ROUNDS):
        picks = Candidates(model, counts, [u.text for u in labelled]).best(PICKS)
        labelled += [gold[pick.text] for pick in picks]
        model = zici.train(Dataset(labelled), seed=seed)
    splits = {"dev": corpus.dev, "test": corpus.test}
    return {name: zici.evaluate(model, data).headlines() for name, data in splits.items() if data}


def group(corpus: Corpus, seed: int) -> Result:
    """Every method gets the refused texts, and is scored on those of the hidden intents.

    k-means is told how many intents are hidden. A text in no group is a group of its own.
    """
    sizes = Counter(u.intent or "" for u in corpus.train)
    large = sorted(intent for intent, size in sizes.items() if size >= LEAST_TO_HIDE)
    hidden = random.Random(seed).sample(large, HIDDEN_INTENTS)
    logged, _ = first_of_each(shuffled(corpus.train, seed), LOGGED_EXAMPLES)
    known, _ = first_of_each([u for u in logged if u.intent not in hidden], KNOWN_EXAMPLES)
    model = zici.train(Dataset(known), seed=seed)
    candidates = Candidates(model, Counter(u.text for u in logged))
    refused = [one.text for one in candidates.refused]
    numbers = {one.text: g.number for g in candidates.groups for one in g.members}
    tf_idf = TfidfVectorizer(analyzer="char", ngram_range=(1, 2), sublinear_tf=True)
    k_means = KMeans(HIDDEN_INTENTS, n_init=10, random_state=seed).fit_predict
    found = {
        "zici": [numbers.get(text, -index) for index, text in enumerate(refused)],
        "tf-idf": k_means(tf_idf.fit_transform(refused)),
        "embed": k_means(model.embed(refused)),
        "backbone": k_means(meanings(refused)),
    }
    intents = {u.text: u.intent for u in logged if u.intent in hidden}
    scored = [index for index, text in enumerate(refused) if text in intents]
    result: Result = {"refused": len(scored) / len(intents)}
    for method, clusters in found.items():
        pair = [intents[refused[i]] for i in scored], [clusters[i] for i in scored]
        result[method] = normalized_mutual_info_score(*pair), adjusted_rand_score(*pair)
    return result


def cost(*arguments: object) -> dict[str, float]:
    before = os.times()
    megabytes = peak_megabytes(*arguments)
    *_, user, system, wall = (new - old for new, old in zip(os.times(), before, strict=True))
    return {"wall": wall, "cpu": user + system, "megabytes": megabytes}


def time_lines(corpus: Corpus, n_lines: int) -> Result:
    """Each line is the start of one sentence and the end of another, so that few repeat."""
    rng, sentences = random.Random(0), texts(corpus.train)
    with TemporaryDirectory() as folder:
        model, logs = Path(folder, "model.zici"), Path(folder, "logs.txt")
        known, _ = first_of_each(shuffled(corpus.train, 0), KNOWN_EXAMPLES)
        zici.train(Dataset(known)).save(model)
        with logs.open("w", encoding="utf-8") as file:
            for _ in range(n_lines):
                first, second = rng.choices(sentences, k=2)
                print(first[: len(first) * 2 // 3 + 1] + second[len(second) // 2 :], file=file)
        return {
            "parse": cost("parse", model, "-i", logs, "-o", Path(folder, "parsed.jsonl")),
            "suggest": cost("suggest", model, logs, "-o", Path(folder, "picks.jsonl")),
        }


def over_seeds(key: str, run: Callable[[int], Result], arguments: Namespace) -> list[Result]:
    return [STORE.get(f"{key}.{s}", partial(run, s), arguments.redo) for s in arguments.seeds]


def report_picks(corpora: list[Corpus], arguments: Namespace) -> None:
    rows = []
    ways = {"suggested": f"{ROUNDS} rounds of {PICKS}", "random": f"{RANDOM_PICKS} at random"}
    for corpus in corpora:
        for way, title in ways.items():
            run = partial(simulate, corpus, at_random=way == "random")
            results = over_seeds(f"{corpus.name}.{way}", run, arguments)
            scores = (percent(r[arguments.split][name] for r in results) for name in SCORES)
            rows.append([corpus.name, title, *scores])
    title = f"From {FIRST_EXAMPLES} examples an intent, on {arguments.split}"
    print_table(title, ["Set", "Labelled", "Overall", "Intent", "Slot F1"], rows)


def report_groups(corpora: list[Corpus], arguments: Namespace) -> None:
    rows = []
    for corpus in corpora:
        results = over_seeds(f"{corpus.name}.groups", partial(group, corpus), arguments)
        refused = percent(r["refused"] for r in results)
        for method, title in METHODS.items():
            scores = (spread((r[method][at] for r in results), digits=2) for at in (0, 1))
            rows.append([corpus.name, refused, title, *scores])
    print_table("Hidden intents", ["Set", "Refused, %", "Method", "NMI", "ARI"], rows)


def report_lines(corpora: list[Corpus], arguments: Namespace) -> None:
    run = partial(time_lines, corpora[-1], arguments.lines)
    result = STORE.get(f"{corpora[-1].name}.lines.{arguments.lines}", run, arguments.redo)
    rows = ([name, *(f"{x:,.1f}" for x in costs.values())] for name, costs in result.items())
    print_table(f"{arguments.lines:,} lines", ["Command", "Wall s", "CPU s", "Peak MB"], rows)


def main() -> None:
    parts = {"picks": report_picks, "groups": report_groups, "lines": report_lines}
    parser = ArgumentParser(description=__doc__)
    add_data(parser, ["ecdt", "cais", "massive-zh"])
    parser.set_defaults(sets=["ecdt", "cais"])  # The backbone has learnt MASSIVE's labels.
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    parser.add_argument("--lines", type=int, default=1_000_000)
    parser.add_argument("--redo", action="store_true", help="run again what is stored")
    arguments = parser.parse_args()
    corpora = [load(arguments.data, name) for name in arguments.sets]
    for part in arguments.parts:
        parts[part](corpora, arguments)


if __name__ == "__main__":
    main()

"""A fine-tuned encoder, and the pool of sentences that it labels for a student."""

import random
from collections.abc import Iterable
from itertools import islice
from math import ceil
from pathlib import Path
from time import perf_counter

import torch

from zici.data.utterance import Utterance, text_problem
from zici.errors import DataError, ModelError
from zici.io.files import StrPath
from zici.nn.bert.network import Bert, Settings
from zici.nn.fast.augmentation import Variants
from zici.runtime.model import Model, load
from zici.text.tags import Labels
from zici.text.units import Splitter
from zici.training.job import Job
from zici.training.loop import count_epochs
from zici.training.recipe import Recipe
from zici.training.tensors import precision

MAX_UNLABELLED = 200_000
_POOL_SIZE = 12_000
_VARIANTS_A_TEXT = 10  # That one real text is worth.
_STUDENT_SECONDS = 120
_INTEGER_SPEED = 2.5  # Of labelling, against parsing with the saved teacher.


def make_pool(
    job: Job, unlabelled: Iterable[str], with_variants: bool = True
) -> tuple[list[Utterance], list[Utterance]]:
    """Distinct unlabelled texts, and variants of the training sentences. None is in dev."""
    splitter, rng = Splitter.fit(job.data), random.Random(job.seed)
    taken = {"", *(splitter.key(u.text) for u in [*job.data, *(job.dev or ())])}

    def is_new(text: str) -> bool:
        key, n_taken = splitter.key(text), len(taken)
        taken.add(key)
        return len(taken) > n_taken

    texts = []
    for number, text in enumerate(unlabelled, 1):
        if problem := text_problem(text):
            raise DataError(f"unlabelled text {number}: {problem}")
        if is_new(text):
            texts.append(Utterance(text))
    if len(texts) > MAX_UNLABELLED:
        job.progress.say(f"Using {MAX_UNLABELLED:,} of the {len(texts):,} unlabelled texts")
        texts = rng.sample(texts, MAX_UNLABELLED)
    if not with_variants:
        return texts, []
    variants = Variants(job.data, splitter.script, rng)
    wanted = min(max(_POOL_SIZE - _VARIANTS_A_TEXT * len(texts), 0), 40 * len(job.data))
    made = (variants.reworded(rng.choice(job.data.utterances)) for _ in range(3 * wanted))
    return texts, list(islice((variant for variant in made if is_new(variant.text)), wanted))


def find_teacher(job: Job, name: StrPath, pool: list[Utterance]) -> Model:
    """Loads a saved `bert` model, or fine-tunes an encoder. First says how long all will take."""
    if Path(name).is_file() or Path(name).suffix == ".zici":
        teacher = load(name, threads=torch.get_num_threads())
        if teacher.manifest.arch != Bert.name:
            raise ModelError(f"{name}: a teacher must be a bert model, not {teacher.manifest.arch}")
        if teacher.manifest.labels != Labels.of(job.data):
            raise ModelError(f"{name}: the teacher has other intents or slots than the data")
        start = perf_counter()
        n_timed = len(list(teacher.parse_many(u.text for u in pool[-32:])))
        _announce(job, (perf_counter() - start) * len(pool) / max(n_timed, 1) / _INTEGER_SPEED)
        return teacher
    recipe = Bert.recipe(Bert, job.data, Settings(encoder=str(name)))
    job.place(recipe)
    batch_size = recipe.settings.batch_size
    steps_an_epoch = ceil(len(job.data) / batch_size)
    steps = count_epochs(recipe.settings, steps_an_epoch) * steps_an_epoch
    # Parsing a batch takes about half as long as training on it.
    steps_to_label = len(pool) / batch_size / 2 / _INTEGER_SPEED
    _announce(job, _seconds_a_step(recipe, job) * (steps + steps_to_label))
    return job.run(recipe)


def _seconds_a_step(recipe: Recipe, job: Job) -> float:
    sample = random.Random(0).choices(job.data.utterances, k=recipe.settings.batch_size)
    examples = [example for utterance in sample for example in recipe.examples(utterance)]
    typical = sorted(examples, key=lambda example: example.encoded.length)[len(examples) // 2]
    batch = recipe.collate([typical] * len(sample))
    for _ in range(2):  # The first pass also sets up its kernels.
        start = perf_counter()
        with precision(recipe.network, recipe.settings.bfloat16):
            recipe.network.loss(*batch).backward()
    recipe.network.zero_grad()
    return perf_counter() - start


def _announce(job: Job, seconds: float) -> None:
    job.progress.say(f"This will take about {ceil((seconds + _STUDENT_SECONDS) / 60)} minutes")

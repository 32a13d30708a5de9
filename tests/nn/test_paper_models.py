"""What is particular to MLWA and its baselines. test_contract.py has what all models share."""

import random
import runpy
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from seqeval.metrics import f1_score
from seqeval.scheme import IOBES

import zici
from tests.helpers import recipe_of
from zici import Dataset, Prediction, Slot, Utterance
from zici.data.prediction import PredictedSlot
from zici.errors import InputError, SettingError
from zici.evaluation.scores import score
from zici.nn import WordAdapter
from zici.nn.architectures import ARCHITECTURES
from zici.nn.layers import final_state
from zici.nn.stack_propagation import vote
from zici.text.tags import read_tags
from zici.training.loop import count_epochs

TEXT, WORDS = "周冬雨有哪些电影", ("周冬雨", "有", "哪些", "电影")
OTHER_WORDS = ("周", "冬雨", "有哪些", "电影")
DATA = Dataset(
    [
        Utterance(TEXT, "film", (Slot("artist", 0, 3),), WORDS),
        Utterance("放周杰伦的歌", "music", (Slot("artist", 1, 4),), ("放", "周杰伦", "的", "歌")),
        Utterance("北京下雨吗", "weather", (Slot("city", 0, 2),), ("北京", "下雨", "吗")),
        Utterance("唱", "music", (), ("唱",)),
    ]
)
SMALL = {"lstm_width": 32, "key_width": 16, "attention_width": 16, "embedding_width": 16}
CHARACTERS_ONLY = {"sentence_adapter": False, "character_adapter": False}
VARIANTS = [
    ("mlwa", {}),
    ("mlwa", {"sentence_adapter": False}),
    ("mlwa", {"character_adapter": False}),
    ("mlwa", {"multiple_levels": False}),
    ("mlwa", CHARACTERS_ONLY),
    ("mlwa", {"follow": "paper"}),
    ("mlwa", {"follow": "paper", "multiple_levels": False}),
    ("slot-gated", {}),
    ("slot-gated", {"slot_attention": False}),
    ("sf-id", {}),
    ("sf-id", {"order": "id-first", "rounds": 3}),
    ("sf-id", {"crf": False}),
    ("stack-propagation", {}),
    ("stack-propagation", {"differentiable": True}),
    ("cm-net", {}),
]


def build(arch, changes):
    recipe = recipe_of(arch, DATA, **(SMALL if arch == "mlwa" else {}) | changes)
    return recipe, recipe.network


def batch_of(recipe, utterances):
    return recipe.collate([example for u in utterances for example in recipe.examples(u)])


def scores_of(recipe, words=WORDS):
    return recipe.network(batch_of(recipe, [Utterance(TEXT, words=words)])[0])


def train_mlwa(data=DATA, **changes):
    return zici.train(data, arch="mlwa", settings=SMALL | {"epochs": 2} | changes)


def weights(model, **words):
    return [weight.weight for weight in model.word_weights(TEXT, **words)]


@pytest.mark.parametrize(("arch", "changes"), VARIANTS)
def test_padding_changes_nothing(arch, changes):
    recipe, network = build(arch, changes)
    together = network(batch_of(recipe, DATA)[0])
    for row, utterance in enumerate(DATA):
        alone, length = network(batch_of(recipe, [utterance])[0]), len(utterance.text)
        torch.testing.assert_close(together.intents[row], alone.intents[0])
        torch.testing.assert_close(together.tags[row, :length], alone.tags[0])
        if alone.path is not None:
            assert together.path[row, :length].tolist() == alone.path[0].tolist()


@pytest.mark.parametrize(("arch", "changes"), VARIANTS)
def test_every_weight_of_a_variant_learns(arch, changes):
    recipe, network = build(arch, changes)
    network.train()
    network.loss(*batch_of(recipe, DATA)).backward()
    idle = [name for name, p in network.named_parameters() if p.grad is None or not p.grad.any()]
    assert not idle


@pytest.mark.parametrize(
    ("changes", "intent_reads_words", "slots_read_words"),
    [
        ({}, True, True),
        ({"multiple_levels": False}, True, True),
        ({"sentence_adapter": False}, False, True),
        ({"character_adapter": False}, True, False),
        (CHARACTERS_ONLY, False, False),
    ],
)
def test_an_ablation_cuts_words_off_from_its_task(changes, intent_reads_words, slots_read_words):
    recipe, network = build("mlwa", changes)
    with torch.no_grad():
        network.intent.bias[0] += 5  # The slots see the best intent, so keep that the same.
    one, other = scores_of(recipe), scores_of(recipe, OTHER_WORDS)
    assert (not torch.equal(one.intents, other.intents)) == intent_reads_words
    assert (not torch.equal(one.tags, other.tags)) == slots_read_words


@pytest.mark.parametrize("multiple_levels", [True, False])
def test_only_multiple_levels_align_characters_with_words(multiple_levels):
    recipe, network = build("mlwa", {"multiple_levels": multiple_levels})
    inputs, _ = batch_of(recipe, DATA.utterances[:1])
    assert inputs["alignment"].tolist() == [[0, 0, 0, 1, 2, 2, 3, 3]]
    misaligned = inputs | {"alignment": inputs["alignment"].flip(1)}
    assert torch.equal(network(inputs).tags, network(misaligned).tags) != multiple_levels


@pytest.mark.parametrize("as_in_paper", [True, False])
def test_adapter_computes_its_equation(as_in_paper):
    torch.manual_seed(0)
    adapter, c, w = WordAdapter(4, as_in_paper), torch.randn(4), torch.randn(4)
    matrix, bias = adapter.bilinear.weight, adapter.bilinear.bias
    weight = (c @ matrix @ w).sigmoid() if as_in_paper else 1 - (c @ (matrix @ w + bias)).sigmoid()
    torch.testing.assert_close(adapter(c, w), ((1 - weight) * c + weight * w, weight))


def test_scaled_gates_divide_each_logit_by_its_width():
    plain, scaled = build("mlwa", {"scaled_gates": False})[1], build("mlwa", {})[1]
    for name, width in [("sentence_adapter", 48), ("decoder.adapter", 64)]:
        c, w = torch.randn(2, width) / 2
        logits = [network.get_submodule(name)(c, w)[1].logit() for network in (plain, scaled)]
        torch.testing.assert_close(logits[0] / width, logits[1])


def test_both_gates_are_live_from_the_first_epoch_to_the_last():
    model = train_mlwa(epochs=80, learning_rate=0.01)
    history = model.manifest.history
    for name in ("sentence_word_weight", "character_word_weight"):
        assert all(0.05 < epoch[name] < 0.95 for epoch in history)
        assert 0.25 < history[-1][name] < 0.75
    saved = [found.weight for u in DATA for found in model.word_weights(u.text)]
    assert 0.25 < sum(saved) / len(saved) < 0.75


def test_balance_charges_for_a_shut_gate_and_ignores_padding():
    recipe, network = build("mlwa", {"gate_balance": 2, "sentence_adapter": False})
    inputs, gold = batch_of(recipe, DATA)
    with torch.no_grad():
        network.decoder.adapter.bilinear.bias += 1000
    mean = network(inputs).gates[inputs["characters"] != 0].mean()
    network.decoder.teacher_forcing = 0
    charged = network.loss(inputs, gold)
    network.settings = replace(network.settings, gate_balance=0)
    torch.testing.assert_close(charged - network.loss(inputs, gold), 2 * (2 * mean - 1) ** 2)
    assert network.readings == {"character_word_weight": pytest.approx(mean.item())}


@pytest.mark.parametrize("arch", ["slot-gated", "sf-id", "stack-propagation", "cm-net", "mlwa"])
def test_small_data_gets_more_epochs_by_default(arch):
    defaults = ARCHITECTURES[arch].defaults
    small, large = (count_epochs(defaults, n // defaults.batch_size) for n in (100, 8000))
    assert small == 250
    assert large == defaults.epochs


def test_patience_outlasts_epochs_of_one_update():
    settings = {"epochs": 60, "patience": 1, "learning_rate": 0}
    model = zici.train(DATA, dev=DATA, arch="slot-gated", settings=settings)
    assert len(model.manifest.history) == 51


@pytest.mark.parametrize("follow", ["code", "paper"])
def test_follow_chooses_tables_loss_and_ablation(follow):
    recipe, network = build(
        "mlwa",
        {"follow": follow, "multiple_levels": False, "teacher_forcing": 1, "gate_balance": 0},
    )
    inputs, gold = batch_of(recipe, DATA.utterances[:1])
    scores, entropy = network(inputs, gold), torch.nn.functional.cross_entropy
    slots = entropy(scores.tags[0], gold.tags[0], reduction="sum" if follow == "paper" else "mean")
    expected = entropy(scores.intents, gold.intents) + slots
    torch.testing.assert_close(network.loss(inputs, gold), expected)
    assert (network.words is network.characters) == (follow == "code")
    assert (scores.gates is not None) == (follow == "code")


@pytest.mark.parametrize("order", ["sf-first", "id-first"])
def test_sf_id_order_decides_which_subnet_informs_the_other(order):
    recipe, network = build("sf-id", {"order": order})
    scores = scores_of(recipe)

    def informs(subnets, logits):
        weight = next(subnets.parameters())
        return torch.autograd.grad(logits.sum(), weight, retain_graph=True, allow_unused=True)[0]

    assert (informs(network.slot_subnets, scores.intents) is not None) == (order == "sf-first")
    assert (informs(network.intent_subnets, scores.tags) is not None) == (order == "id-first")


def test_final_state_is_the_lstm_s_own_without_padding():
    torch.manual_seed(0)
    lstm, x, lengths = torch.nn.LSTM(3, 5, batch_first=True), torch.randn(3, 200, 3), [200, 9, 1]
    mask = torch.arange(200) < torch.tensor(lengths).unsqueeze(1)
    for row, final in enumerate(final_state(lstm, x, lstm(x)[0], mask)):
        _, (state, cell) = lstm(x[row, : lengths[row]])
        torch.testing.assert_close(final, torch.cat([cell[0], state[0]]), atol=1e-4, rtol=0)


def test_vote_goes_to_the_majority_then_to_the_first_seen():
    torch.manual_seed(0)
    logits, lengths = torch.randn(500, 8, 3), torch.randint(1, 9, (500, 1))
    winners = vote(logits, torch.arange(8) < lengths).argmax(1).tolist()
    ballots = [row[:n] for row, [n] in zip(logits.argmax(2).tolist(), lengths, strict=True)]
    assert winners == [max(ballot, key=ballot.count) for ballot in ballots]


def test_given_words_are_recorded_required_and_weighed(tmp_path):
    train_mlwa(segmenter="given").save(tmp_path / "m.zici")
    model = zici.load(tmp_path / "m.zici")
    assert model.manifest.segmenter == "given"
    found = model.word_weights(TEXT, words=WORDS)
    assert [(w.text, w.start) for w in found] == [(c, i) for i, c in enumerate(TEXT)]
    assert all(0 < w.weight < 1 for w in found)
    assert weights(model, words=WORDS) != weights(model, words=OTHER_WORDS)
    with pytest.raises(InputError, match="pass words"):
        model.parse(TEXT)


def test_model_keeps_its_user_dictionary(tmp_path):
    train_mlwa(dictionary=["周冬雨", "有哪些电影"]).save(tmp_path / "m.zici")
    model = zici.load(tmp_path / "m.zici")
    assert model.manifest.segmenter == "rjieba"
    assert weights(model) == weights(model, words=["周冬雨", "有哪些电影"])
    assert weights(model) != weights(model, words=WORDS)


def test_rjieba_model_learns_from_rjieba_s_words_though_the_data_has_its_own():
    bare = DATA.with_utterances(replace(u, words=None) for u in DATA)
    whole = DATA.with_utterances(replace(u, words=(u.text,)) for u in DATA)
    assert weights(train_mlwa(whole)) == weights(train_mlwa(bare))


def test_a_model_with_no_adapter_has_no_word_weights():
    with pytest.raises(SettingError):
        train_mlwa(**CHARACTERS_ONLY).word_weights(TEXT)


def test_example_architecture_from_outside_the_package_learns_and_loads(tmp_path):
    example = Path(__file__).parents[2] / "examples" / "adapter_stack_propagation.py"
    arch = runpy.run_path(str(example))["AdaptedStackPropagation"]
    settings = SMALL | {"epochs": 40, "learning_rate": 0.01, "dropout": 0}
    zici.train(DATA, dev=DATA, arch=arch, settings=settings).save(tmp_path / "m.zici")
    model = zici.load(tmp_path / "m.zici")
    assert model.manifest.arch == "adapted-stack-propagation"
    assert zici.evaluate(model, DATA).overall_accuracy == 1
    assert weights(model, words=WORDS) != weights(model, words=OTHER_WORDS)
    history = model.manifest.history
    assert [epoch["epoch"] for epoch in history] == list(range(1, 41))
    assert history[0]["overall_accuracy"] < history[-1]["overall_accuracy"]


@pytest.mark.parametrize("seed", range(5))
def test_slot_f1_equals_seqeval_s_strict_mode(seed):
    rng, names = random.Random(seed), ["O", *(f"{p}-{slot}" for slot in "ab" for p in "BIES")]
    gold = [rng.choices(range(len(names)), k=rng.randint(1, 12)) for _ in range(300)]
    found = [[rng.choice([t, t, t, rng.randrange(len(names))]) for t in tags] for tags in gold]

    def slots(tags):
        return [("ab"[label], first, last + 1) for label, first, last in read_tags(tags)[0]]

    ours = score(
        [Utterance("字" * len(tags), None, [Slot(*s) for s in slots(tags)]) for tags in gold],
        [
            Prediction("", None, 0, [PredictedSlot(*s, "", "", 1) for s in slots(t)], [])
            for t in found
        ],
    )
    named = [[[names[tag] for tag in tags] for tags in side] for side in (gold, found)]
    assert 0.5 < ours.slot_f1 < 1
    assert ours.slot_f1 == pytest.approx(f1_score(*named, mode="strict", scheme=IOBES))

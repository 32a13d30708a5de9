import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import onnxruntime
import pytest
import torch
import transformers
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.torch import load_file, save_file

import zici
from tests.helpers import recipe_of
from tests.tiny_bert import EXAMPLES, FROM_SCRATCH, KINDS, make_tiny_bert
from zici.data.request import Request
from zici.errors import MissingExtraError, ModelError
from zici.nn.bert.encoder import PretrainedEncoder
from zici.text.subwords import FIRST_ID
from zici.text.units import Splitter

DATA = zici.read(EXAMPLES)
SPLITTER = Splitter.fit(DATA)


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    return {kind: str(make_tiny_bert(tmp_path_factory.mktemp(kind), kind)) for kind in KINDS}


@pytest.fixture(scope="module")
def recipes(folders):
    return {kind: recipe_of("bert", DATA, encoder=path) for kind, path in folders.items()}


@pytest.fixture(scope="module")
def model_path(folders, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "bert.zici"
    chosen = FROM_SCRATCH | {"encoder": folders["wordpiece"], "min_steps": 300}
    zici.train(DATA, arch="bert", settings=chosen).save(path)
    return path


@pytest.fixture
def copy(folders, tmp_path):
    return shutil.copytree(folders["wordpiece"], tmp_path / "encoder")


def pieces(recipe, text):
    """For each unit, its subwords."""
    subwords = recipe.featurizer.state.subwords
    ids, firsts = (
        np.frombuffer(row, np.int64) for row in recipe.featurizer.encode(Request(text)).ids
    )
    tokens = [subwords._tokenizer.id_to_token(each - FIRST_ID) for each in ids]
    assert (tokens[0], tokens[-1]) == ("[CLS]", "[SEP]")
    return [tokens[a:b] for a, b in zip(firsts, [*firsts[1:], -1], strict=False)]


def python(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, timeout=120
    )


def test_learns_intents_and_slots(model_path):
    scores = zici.evaluate(zici.load(model_path), DATA)
    assert scores.intent_accuracy > 0.9
    assert scores.slot_f1 > 0.7


def test_parses_without_torch_or_transformers(model_path):
    code = (
        "import sys, zici; assert 'tokenizers' not in sys.modules;"
        "print(zici.load(sys.argv[1]).parse(sys.argv[2]).ranking[0].intent);"
        "assert not {'torch', 'transformers'} & set(sys.modules)"
    )
    first = DATA.utterances[0]
    result = python(code, model_path, first.text)
    assert result.returncode == 0, result.stderr
    assert result.stdout.strip() == zici.load(model_path).parse(first.text).ranking[0].intent


def test_a_long_text_is_read_to_its_end(model_path):
    text = "，".join(u.text for u in DATA.utterances[:120])
    slots = zici.load(model_path).parse(text).slots
    assert all(slot.text == text[slot.start : slot.end] for slot in slots)
    assert slots[-1].end > 0.9 * len(text)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=60, derandomize=True, deadline=None)
@given(text=st.text(st.characters(codec="utf-8") | st.sampled_from("aZ1 \u200b\u0301\ue000播")))
def test_every_unit_gets_subwords_of_its_own(recipes, kind, text):
    assert recipes[kind].featurizer.spans(Request(text)) == SPLITTER.spans(text)
    found = pieces(recipes[kind], text)
    assert len(found) == len(SPLITTER.spans(text))
    assert all(found)


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("wordpiece", "ＰＬＡＹ Paris播😀", [["play"], ["paris"], ["播"], ["[UNK]"]]),
        ("wordpiece", "[SEP]", [["["], ["s", "##e", "##p"], ["]"]]),
        ("byte-level", "play Paris,play", [["Ġplay"], ["ĠParis"], [","], list("play")]),
        ("sentencepiece", "play Paris播放", [["▁play"], ["▁Paris"], ["播"], ["放"]]),
        ("sentencepiece", "a😀", [["▁", "a"], ["[UNK]"]]),
    ],
)
def test_case_and_spaces_reach_the_tokenizers_that_know_them(recipes, kind, text, expected):
    assert pieces(recipes[kind], text) == expected


@pytest.mark.parametrize("kind", KINDS)
def test_the_graph_matches_torch_at_any_shape(recipes, kind):
    recipe = recipes[kind]
    texts = ["播", "play some music 12", "x" * 9000 + "好", "播放 Paris 的歌"]
    batch = [recipe.featurizer.encode(Request(text)) for text in texts]
    session = onnxruntime.InferenceSession(recipe.export(0))
    [padded] = session.run(["tag_scores"], recipe.featurizer.stack(batch))
    for row, encoded in zip(padded, batch, strict=True):
        inputs = {k: torch.tensor(v) for k, v in recipe.featurizer.stack([encoded]).items()}
        alone = recipe.network(inputs).tags[0].softmax(-1).detach().numpy()
        np.testing.assert_allclose(row[: encoded.length], alone, atol=2e-3)


def test_the_lower_layers_are_frozen(folders):
    network = recipe_of("bert", DATA, encoder=folders["wordpiece"], frozen_share=0.5).network
    trained = [name for name, weight in network.encoder.named_parameters() if weight.requires_grad]
    assert trained
    assert all(".layer.1." in name for name in trained)


def test_mlwa_takes_an_encoder_as_its_character_channel(folders, tmp_path):
    chosen = {"encoder": folders["wordpiece"], "encoder_learning_rate": 3e-3, "epochs": 8}
    zici.train(DATA, arch="mlwa", settings=chosen | {"dropout": 0}).save(tmp_path / "m.zici")
    model = zici.load(tmp_path / "m.zici")
    assert zici.evaluate(model, DATA).intent_accuracy > 0.7
    text = "播放 Paris 的歌" * 12
    assert "".join(weight.text for weight in model.word_weights(text)) == text


def test_only_networks_with_an_encoder_prefer_a_gpu(recipes, folders):
    assert recipes["wordpiece"].prefers_gpu
    assert recipe_of("mlwa", DATA, encoder=folders["wordpiece"]).prefers_gpu
    assert not recipe_of("mlwa", DATA).prefers_gpu


def test_loading_is_silent(copy, capfd):
    config = transformers.AutoConfig.from_pretrained(copy)
    transformers.BertForMaskedLM(config).save_pretrained(copy)  # Has a head, and no pooler.
    capfd.readouterr()
    PretrainedEncoder(str(copy))
    assert capfd.readouterr() == ("", "")


def pickled(folder):
    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()


def incomplete(folder):
    weights = load_file(folder / "model.safetensors")
    save_file(
        {k: v for k, v in weights.items() if "layer.1" not in k}, folder / "model.safetensors"
    )


def without_tokenizer(folder):
    for path in folder.glob("tokenizer*"):
        path.unlink()


def with_own_code(folder):
    (folder / "own.py").write_text("raise SystemExit('it ran')")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Own", "AutoModel": "own.Own"}}
    (folder / "config.json").write_text(json.dumps(config))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (pickled, "safetensors"),
        (incomplete, "weights lack"),
        (without_tokenizer, "tokenizer"),
        (with_own_code, "custom code"),
        (lambda folder: (folder / "config.json").unlink(), "no config.json"),
        (lambda folder: (folder / "model.safetensors").write_bytes(b"cut"), "cannot load"),
        (lambda folder: transformers.GPT2Config().save_pretrained(folder), "not a BERT-like"),
        (shutil.rmtree, "no such folder"),
    ],
)
def test_a_bad_folder_gets_one_clear_line(copy, damage, cause):
    damage(copy)
    with pytest.raises(ModelError, match=cause) as caught:
        PretrainedEncoder(str(copy))
    assert "\n" not in str(caught.value)


def test_without_transformers_the_error_names_the_extra(copy, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers.utils", None)
    with pytest.raises(MissingExtraError, match=r"\[bert\]"):
        PretrainedEncoder(str(copy))


def find_on_hub(name, port, home):
    code = "import sys; from zici.nn.bert import hub; print(hub.encoder_folder(sys.argv[1]))"
    return python(
        code,
        name,
        HF_ENDPOINT=f"http://127.0.0.1:{port}",
        HF_HOME=str(home),
        HF_HUB_CACHE=str(home / "hub"),
        HF_HUB_OFFLINE="0",
        HF_HUB_ETAG_TIMEOUT="100000",
        HF_HUB_DOWNLOAD_TIMEOUT="100000",
        HF_TOKEN="",
        no_proxy="127.0.0.1",
    )


@contextmanager
def mirror(folder):
    """Serves the folder as team/tiny, but not by Xet."""
    commit = "a" * 40

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            name = self.path.rpartition("/")[2]
            if self.path.startswith("/api/models/team/tiny"):
                files = [{"rfilename": path.name} for path in folder.iterdir()]
                body = json.dumps({"id": "team/tiny", "sha": commit, "siblings": files}).encode()
            elif self.path.startswith("/team/tiny/"):
                body = (folder / name).read_bytes()
            else:
                body = b""
            self.send_response(200 if body else 404)
            if not body:
                self.send_header("X-Error-Code", "RepoNotFound")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", name.encode().hex().ljust(40, "0")[:40])
            self.send_header("X-Repo-Commit", commit)
            self.send_header("X-Xet-Hash", "b" * 64)  # A mirror passes these on.
            self.send_header("X-Xet-Refresh-Route", f"http://127.0.0.1:{server.server_port}/xet")
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


def test_a_mirror_is_asked_once_and_then_the_cache_serves(copy, tmp_path):
    (copy / "own.py").write_text("pass")
    with mirror(copy) as port:
        first = find_on_hub("team/tiny", port, tmp_path)
        unknown = find_on_hub("team/other", port, tmp_path)
    assert first.returncode == 0, first.stderr
    assert PretrainedEncoder(first.stdout.strip()).width == 32
    assert not list((tmp_path / "hub").rglob("*.py"))
    assert "no public model of that name" in unknown.stderr
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert find_on_hub("team/tiny", silent.getsockname()[1], tmp_path).stdout == first.stdout


def test_a_silent_hub_is_an_error_that_names_the_ways_round_it(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        result = find_on_hub("team/tiny", silent.getsockname()[1], tmp_path)
    message = result.stderr.splitlines()[-1]
    assert "ModelError" in message
    assert "HF_ENDPOINT" in message
    assert "folder" in message

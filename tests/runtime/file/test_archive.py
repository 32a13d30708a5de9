import errno
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import onnx
import pytest
from typer.testing import CliRunner

import zici
from zici.cli import app
from zici.errors import InputError, ModelError, OutputError

FORMAT_1 = Path(__file__).parents[2] / "saved" / "format-1.zici"


def rewritten(source, target, name, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return target


def test_any_folder_name_will_do(home, tmp_path):
    path = tmp_path / "模型 一号" / "家.zici"
    home.save(path)
    assert zici.load(path).parse("关掉风扇") == home.parse("关掉风扇")


def test_parsing_imports_nothing_from_the_extras(assistant_path):
    code = (
        "import sys, zici; zici.load(sys.argv[1]).parse('明天天气', commands=True);"
        "print({'torch', 'sklearn', 'scipy', 'onnx', 'opencc', 'pypinyin'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, assistant_path]).strip() == b"set()"


def test_a_newer_format_names_both_versions(home_path, tmp_path):
    def newer(manifest):
        return json.dumps(json.loads(manifest) | {"format": 99})

    with pytest.raises(ModelError, match=r"new\.zici: .* format 99, .* format 2;"):
        zici.load(rewritten(home_path, tmp_path / "new.zici", "manifest.json", newer))


def test_a_missing_or_cut_file_is_one_line(home_path, tmp_path):
    (tmp_path / "cut.zici").write_bytes(home_path.read_bytes()[:5000])
    for name, cause in ("cut.zici", "truncated"), ("none.zici", "No such file"):
        with pytest.raises(ModelError, match=f"{name}: .*{cause}"):
            zici.load(tmp_path / name)


def edited(tmp_path, name, edit):
    def change(content):
        edit(document := json.loads(content))
        return json.dumps(document)

    return rewritten(FORMAT_1, tmp_path / "bad.zici", name, change)


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("manifest.json", lambda m: m["labels"]["intents"].insert(0, "another")),
        ("manifest.json", lambda m: m["labels"]["slots"].pop(0)),
        ("manifest.json", lambda m: m["labels"]["slots"].clear()),
        ("featurizer.json", lambda f: f["vocabularies"][4].append("another")),
    ],
)
def test_parts_that_do_not_fit_are_refused_at_load(tmp_path, name, edit):
    with pytest.raises(ModelError, match=r"bad\.zici: the model is damaged"):
        zici.load(edited(tmp_path, name, edit))


def test_damage_that_only_some_texts_meet_is_our_error(tmp_path):
    path = edited(tmp_path, "featurizer.json", lambda f: f["splitter"].update(cuts={"tv": [9]}))
    model = zici.load(path)
    for use in model.parse, model.explain, model.embed:
        with pytest.raises(ModelError, match="may be damaged"):
            use("打开tv")


def test_a_graph_may_not_read_other_files(tmp_path, monkeypatch):
    def with_weights_outside(graph):
        onnx.save(onnx.load_from_string(graph), "graph.onnx", save_as_external_data=True)
        return Path("graph.onnx").read_bytes()

    monkeypatch.chdir(tmp_path)
    with pytest.raises(ModelError, match="takes weights from another file"):
        zici.load(rewritten(FORMAT_1, "outside.zici", "graph.onnx", with_weights_outside))


@pytest.mark.parametrize(("field", "value"), [("flag_bits", 1), ("compress_type", 12)])
def test_a_password_or_another_compression_is_named(tmp_path, field, value):
    with zipfile.ZipFile(tmp_path / "odd.zici", "w") as archive:
        archive.writestr("manifest.json", "{}")
        setattr(archive.getinfo("manifest.json"), field, value)
    with pytest.raises(ModelError, match="a password or an unusual compression"):
        zici.load(tmp_path / "odd.zici")


@pytest.mark.parametrize("value", [7, None, "\ud800", "灯" * 10_001], ids=range(4))
def test_a_value_that_no_text_could_hold_is_refused(value):
    model = zici.load(FORMAT_1)
    with pytest.raises(InputError, match="'device'"):
        model.add_values("device", ["冰箱", value])
    assert "冰箱" not in model.parts.lexicon.listed["device"]


def test_adjust_replaces_its_model_but_no_other_input(tmp_path):
    model, values = shutil.copy(FORMAT_1, tmp_path), tmp_path / "values.txt"
    values.write_bytes("冰箱".encode())
    arguments = ["adjust", model, "--values", f"device={values}", "-o"]
    for output, cause in (values, "would replace an input"), (tmp_path, "must be a file"):
        assert cause in str(CliRunner().invoke(app, [*arguments, str(output)]).exception)
    assert CliRunner().invoke(app, [*arguments, model]).exit_code == 0
    assert "冰箱" in zici.load(model).parts.lexicon.listed["device"]


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left"), OutputError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failed_save_leaves_the_old_file(home, tmp_path, monkeypatch, failure, raised):
    def fail(_):
        raise failure

    path = tmp_path / "bot.zici"
    path.write_bytes(b"the old model")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        home.save(path)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {
        "bot.zici": b"the old model"
    }

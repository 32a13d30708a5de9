import errno
import json
import os
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import zici
from zici.errors import ModelError, OutputError


def rewritten(source, target, name, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return target


def test_a_model_of_format_1_gives_the_results_it_gave():
    folder = Path(__file__).parent / "saved"
    model = zici.load(folder / "format-1.zici")
    for line in (folder / "format-1.jsonl").read_text(encoding="utf-8").splitlines():
        expected = json.loads(line, parse_float=lambda n: pytest.approx(float(n), abs=2e-4))
        assert model.parse(expected["text"], commands=True).to_dict() == expected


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

    with pytest.raises(ModelError, match=r"new\.zici: .* format 99, .* format 1;"):
        zici.load(rewritten(home_path, tmp_path / "new.zici", "manifest.json", newer))


def test_a_missing_or_cut_file_is_one_line(home_path, tmp_path):
    (tmp_path / "cut.zici").write_bytes(home_path.read_bytes()[:5000])
    for name, cause in ("cut.zici", "truncated"), ("none.zici", "No such file"):
        with pytest.raises(ModelError, match=f"{name}: .*{cause}"):
            zici.load(tmp_path / name)


@pytest.mark.parametrize("seed", range(30))
def test_a_damaged_member_gives_a_model_or_our_error(home_path, tmp_path, seed):
    rng = random.Random(seed)

    def damage(content):
        at = rng.randrange(len(content))
        return content[:at] + rng.choice([b"", b"9", b"[]"]) + content[at + rng.randrange(40) :]

    with zipfile.ZipFile(home_path) as archive:
        name = rng.choice(archive.namelist())
    try:
        assert zici.load(rewritten(home_path, tmp_path / "bad", name, damage)).parse("关灯").ranking
    except ModelError as error:
        assert "\n" not in str(error)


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

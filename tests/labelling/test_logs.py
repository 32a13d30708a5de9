import random
from collections import Counter

import pytest

from zici.bulk.formats import choose_input
from zici.bulk.progress import Progress
from zici.labelling import logs


def read(path, lines):
    path.write_text("\n".join(lines), "utf-8")
    source = choose_input(path, None, "utf-8", None, None, [])
    return logs.read_log(source, Progress(False), can_reread=True)


def test_a_long_log_keeps_its_commonest_texts_and_an_even_sample(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "MAX_TEXTS", 400)
    lines = [f"第{n}句" for n in range(20_000)]
    for n in range(300):
        lines.insert(random.Random(n).randrange(len(lines)), f"常见{n % 3}")
    log, truth = read(tmp_path / "a.txt", lines), Counter(lines)
    assert log.is_sample
    assert len(log.counts) == 400
    assert all(truth[text] == count for text, count in log.counts.items())
    assert {"常见0", "常见1", "常见2"} <= log.counts.keys()
    early = sum(int(text[1:-1]) < 10_000 for text in log.counts if text[0] == "第")
    assert early == pytest.approx(200, abs=40)


def test_the_bar_moves_while_a_long_log_is_counted_again(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "MAX_TEXTS", 400)
    steps = []
    monkeypatch.setattr(Progress, "add", lambda _, done: steps.append(done))
    read(tmp_path / "a.txt", [f"第{n}句" for n in range(5000)])
    shares = [step.progress for step in steps]
    assert shares == sorted(shares[: len(shares) // 2]) * 2
    assert sum(step.n_rows for step in steps) == 5000


def test_long_texts_are_bounded_too(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "MAX_CHARACTERS", 10_000)
    log = read(tmp_path / "a.txt", [f"{n}{'长' * 999}" for n in range(100)])
    assert 0 < sum(map(len, log.counts)) <= 10_000


def test_spellings_of_one_text_count_together(home):
    counts = {"打開ＴＶ": 1, "打开tv。": 3, "打给13800001111": 1, "打给13900002222": 1}
    counts |= {"调到1.5": 1, "调到15": 1, " ": 9, "开灯！": 2}
    found = logs.distinct(counts, home.parts.lexicon.splitter, known=["开灯"])
    assert dict(found) == {"打开tv。": 4, "打给13800001111": 2, "调到1.5": 1, "调到15": 1}

import json
import platform
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from benchmarks import store
from benchmarks.kept_tables import keep_table
from benchmarks.tables import print_table


@pytest.fixture
def commit(tmp_path, monkeypatch):
    """Commits new code to a repository of the test's own, and forgets as a new process would."""
    for name, path in {"ROOT": "", "RESULTS": "benchmarks/results", "MODELS": "models"}.items():
        monkeypatch.setattr(store, name, tmp_path / path)
    monkeypatch.setattr(store, "_commits_read", {})
    git = ["git", "-C", tmp_path, "-c", "user.name=a", "-c", "user.email=a@example.com"]

    def forget():
        store._running_commit.cache_clear()
        store._differs_from.cache_clear()

    def commit(code):
        (tmp_path / "src").write_text(code)
        for command in ["init"], ["add", "."], ["commit", "-m", "Change"]:
            subprocess.run([*git, *command], check=True, capture_output=True)
        forget()

    commit("one")
    yield commit
    forget()


def test_a_table_says_when_the_code_has_changed_since_a_result(commit, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["x", "/home/me/data", "--model=/home/me/a.zici"])
    results = store.Store("demo")
    results.get("a.0", lambda: {"score": 1}, epochs=3)
    entry = json.loads(results.path.read_bytes())
    assert entry["settings"] == {"arguments": "data --model=a.zici", "epochs": 3}
    for code, stale in ("one", False), ("two", True):
        commit(code)
        print_table("Demo", ["Score"], [[r["score"]] for r in results.find("a.*")])
        assert (f"(1 from {entry['commit']})" in capsys.readouterr().out) == stale


def test_a_result_says_when_and_on_what_it_was_measured(commit):
    results = store.Store("demo")
    results.get("a", lambda: {"score": 1})
    entry = json.loads(results.path.read_bytes())
    age = datetime.now(UTC).date() - datetime.fromisoformat(entry["date"]).date()
    assert timedelta(0) <= age <= timedelta(days=1)
    assert f"cores, {platform.system()} {platform.machine()}, Python 3." in entry["machine"]


def test_a_kept_table_is_the_last_one_printed(commit, capsys):
    results = store.Store("demo")
    for score in 1, 2:
        keep_table(results, "Demo", ["Score"], iter([(score,)]))
        assert f"| {score} |" in capsys.readouterr().out
    assert results.find("Demo") == [{"header": ["Score"], "rows": [[2]]}]


def test_results_added_at_once_are_all_kept(commit):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: store.Store("demo").get(f"{n:02}", lambda: {"n": n}), range(12)))
    assert store.Store("demo").find("*") == [{"n": n} for n in range(12)]

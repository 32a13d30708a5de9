"""One model in several threads, in forked children and in spawned processes."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager

import pytest

import zici
from tests.fuzzing import SCALE
from tests.helpers import HOME, ROOT, dataset

FAST = ROOT / "tests" / "saved" / "format-1.zici"
TEXTS = ["打开卧室的空条", "關掉ＴＶ", "空调调到24度，再关灯", "play some music " * 30]
can_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")


@pytest.fixture(scope="module", params=["fast", "bert"])
def path(request, tmp_path_factory):
    if request.param == "fast":
        return FAST
    from tests.tiny_bert import make_tiny_bert

    folder = tmp_path_factory.mktemp("bert")
    settings = {"encoder": str(make_tiny_bert(folder)), "epochs": 1, "min_steps": 1}
    zici.train(dataset(HOME), arch="bert", settings=settings).save(folder / "bert.zici")
    return folder / "bert.zici"


@pytest.fixture(autouse=True)
def threads_take_short_turns():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


def results(model):
    return [model.parse(text).to_json() for text in TEXTS]


@contextmanager
def repeating(work):
    """In another thread, until the block ends."""

    def repeat():
        while not stop.is_set():
            work()

    stop = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(repeat)
        try:
            yield
        finally:
            stop.set()
        running.result()


def holds_in_a_fork(check):
    if not (child := os.fork()):
        try:
            signal.alarm(60)  # Ends a child that hangs.
            os._exit(0 if check() else 1)
        finally:
            os._exit(2)
    return os.waitpid(child, 0)[1] == 0


def test_threads_get_what_one_thread_gets(path):
    expected, shared = results(zici.load(path)), zici.load(path)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(results, [shared] * 20)) == [expected] * 20


def test_values_added_at_once_are_all_kept():
    model, values = zici.load(FAST), [f"灯{n}" for n in range(100)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda value: model.add_values("device", [value]), values))
    assert set(values) <= set(model.parts.lexicon.listed["device"])


def test_a_parse_meets_the_old_values_or_the_new():
    model = zici.load(FAST)

    def change():
        for values in ["新风机"], ["新风鸡"]:
            model.set_values("device", values, complete=values == ["新风鸡"])
            yield

    either = {model.parse("打开新风机").to_json() for _ in change()}
    with repeating(lambda: list(change())):
        met = {model.parse("打开新风机").to_json() for _ in range(500)}
    assert len(either) == 2 and met <= either


@can_fork
@pytest.mark.parametrize("threads", [1, 2])
def test_a_forked_child_parses_and_can_drop_the_model(path, threads):
    models = [zici.load(path, threads=threads)]
    expected = results(models[0])
    assert holds_in_a_fork(lambda: results(models.pop()) == expected)
    assert results(models[0]) == expected


@can_fork
def test_a_fork_while_other_threads_parse_and_change_values():
    model = zici.load(FAST)

    def check():
        model.add_values("device", ["冰箱"])
        return model.parse("打开冰箱").slots[0].value == "冰箱"

    with repeating(lambda: results(model)), repeating(lambda: model.add_values("room", ["阳台"])):
        assert all(holds_in_a_fork(check) for _ in range(round(5 * SCALE)))


def test_a_spawned_process_gets_the_model_as_it_is_now(path):
    model = zici.load(path)
    model.threshold = 0.999
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(model.parse, TEXTS[1]).result() == model.parse(TEXTS[1])

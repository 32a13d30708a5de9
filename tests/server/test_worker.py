"""States that are hard to reach over HTTP."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from zici.runtime.adjustments import Adjustments
from zici.server.deployment import Deployments
from zici.server.web.failures import RefusalError
from zici.server.worker import MAX_WAITING_CHARACTERS, Worker


@pytest.fixture
def worker(models, tmp_path, monkeypatch):
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(tmp_path))
    Deployments.create(tmp_path, models / "bot.zici", Adjustments(), "cpu")
    return Worker(tmp_path)


def run(coroutine):
    # Playwright keeps an event loop running in the main thread.
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, coroutine).result()


def test_too_much_waiting_work_is_refused_while_short_texts_pass(worker, model):
    async def scenario():
        release = Event()
        slow = asyncio.create_task(worker.compute(model, release.wait, MAX_WAITING_CHARACTERS + 1))
        try:
            await asyncio.sleep(0)
            with pytest.raises(RefusalError, match="try again"):
                await worker.parse(model, "啊" * 1000)
            assert (await worker.parse(model, "打开台灯")).intent == "on"
        finally:
            release.set()
        await slow
        assert len((await worker.parse(model, "啊" * 1000)).text) == 1000

    run(scenario())


def test_a_worker_that_cannot_load_a_change_keeps_its_model_until_the_next(worker, tmp_path):
    other = Deployments(tmp_path)
    strict, _ = other.replace_model("strict.zici")
    (tmp_path / f"{strict.model_id}.zici").write_bytes(b"damaged")
    assert (run(worker.loaded())[1].threshold, worker.failed_to_load) == (0.5, True)
    other.replace_model("bot.zici")
    assert (run(worker.loaded())[0].generation, worker.failed_to_load) == (3, False)

import pytest
import yaml

import zici


@pytest.fixture
def read(tmp_path):
    """Reads each intent's templates, or blocks, beside other files given as their content."""

    def read(intents, *others, partition="train", **rest):
        blocks = {
            intent: {"data": its if isinstance(its[0], dict) else [{"sentences": its}]}
            for intent, its in intents.items()
        }
        paths = []
        for number, content in enumerate([{"intents": blocks} | rest, *others]):
            is_table = isinstance(content, str)
            paths.append(tmp_path / f"{number}.{'csv' if is_table else 'yml'}")
            text = content if is_table else yaml.dump(content, allow_unicode=True, sort_keys=False)
            paths[-1].write_text(text, "utf-8")
        return zici.read(*paths, partition=partition)

    return read

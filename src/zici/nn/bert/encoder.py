"""A pretrained BERT-like encoder, as a layer."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from torch import Tensor, nn

from zici.errors import ModelError, needs_extra
from zici.nn.bert.hub import encoder_folder
from zici.nn.layers import Dropout, pick
from zici.text.featurizer import PADDING
from zici.text.subwords import FIRST_ID, Subwords
from zici.training.tensors import Tensors

_MAX_LENGTH = 256
_RESERVED_POSITIONS = 2  # RoBERTa's count from 2.
_MAX_WEIGHTS = 500_000_000  # In float32, what fits in the 2 GiB of an ONNX graph.


class Reading(NamedTuple):
    positions: Tensor
    """(batch, positions, width): the last layer at each position's first subword."""
    sentence: Tensor
    """(batch, width)"""


class PretrainedEncoder(nn.Module):
    """Reads the `subwords` and `firsts` of a featurizer made from `self.subwords`.

    The sentence is the mean of the last layer or, with `pooler`, what BERT's pooler gives.
    """

    def __init__(self, name: str, pooler: bool = False) -> None:
        super().__init__()
        model, self.subwords = _load(name)
        self.table = model.get_input_embeddings()  # Gives it one name in every encoder's graph.
        self.model = model
        self.width: int = model.config.hidden_size
        self.uses_pooler = pooler
        if getattr(model, "pooler", None):
            model.pooler.requires_grad_(pooler)
        for module in list(model.modules()):
            for attribute, child in module.named_children():
                if type(child) is nn.Dropout:
                    setattr(module, attribute, Dropout(child.p))

    def freeze_below(self, share: float) -> None:
        """Stops training the embeddings, and this share of the layers from the bottom."""
        frozen = [self.table, getattr(self.model, "embeddings", self.table)]
        for module in self.model.modules():
            n_layers = self.model.config.num_hidden_layers
            if isinstance(module, nn.ModuleList) and len(module) == n_layers:
                frozen += module[: round(share * n_layers)]
                break
        for module in frozen:
            module.requires_grad_(False)

    def forward(self, inputs: Tensors) -> Reading:
        mask = inputs["subwords"] != PADDING
        ids = (inputs["subwords"] - FIRST_ID).clamp(min=0)
        output = self.model(input_ids=ids, attention_mask=mask.long(), return_dict=True)
        states = output.last_hidden_state
        if self.uses_pooler:
            sentence = output.get("pooler_output", states[:, 0])
        else:
            weights = mask.unsqueeze(-1).float()
            sentence = (states * weights).sum(1) / weights.sum(1)
        return Reading(pick(states, inputs["firsts"]), sentence)

    def groups(self, network: nn.Module, own_rate: float, other_rate: float) -> list[Any]:
        """For an optimiser: this encoder's trained weights, and the rest of its network's."""
        own = set(self.parameters())
        trained = [weight for weight in network.parameters() if weight.requires_grad]
        return [
            {"params": [weight for weight in trained if weight in own], "lr": own_rate},
            {"params": [weight for weight in trained if weight not in own], "lr": other_rate},
        ]


def _load(name: str) -> tuple[Any, Subwords]:
    with needs_extra("bert"):
        from transformers.utils import logging

    folder = encoder_folder(name)
    try:
        with _quiet(logging):
            model = _read_model(folder)
            return model, _read_subwords(folder, model)
    except Exception as error:  # A damaged file fails in whichever library reads it.
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(f"{name}: cannot load the encoder: {cause}") from error


def _read_model(folder: Path) -> Any:
    from transformers import MODEL_FOR_MASKED_LM_MAPPING, AutoConfig, AutoModel

    if not (folder / "config.json").is_file():
        raise ValueError("the folder has no config.json")
    config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
    if type(config) not in MODEL_FOR_MASKED_LM_MAPPING or config.is_encoder_decoder:
        raise ValueError(f"{config.model_type} is not a BERT-like encoder")
    model, loading = AutoModel.from_pretrained(
        folder,
        trust_remote_code=False,
        use_safetensors=True,
        dtype="float32",
        attn_implementation="eager",  # It traces to ONNX, and is no slower on short texts.
        output_loading_info=True,
    )
    if missing := sorted(key for key in loading["missing_keys"] if "pooler" not in key):
        raise ValueError(f"its weights lack {missing[0]}")
    if model.num_parameters() > _MAX_WEIGHTS:
        raise ValueError(f"it is over the limit of {_MAX_WEIGHTS:,} weights")
    return model


def _read_subwords(folder: Path, model: Any) -> Subwords:
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    # With no vocabulary file, transformers makes a tokenizer of the special tokens alone.
    if not tokenizer.is_fast or len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ValueError("it has no tokenizer that the tokenizers library can read")
    if len(tokenizer) > model.get_input_embeddings().num_embeddings:
        raise ValueError("its tokenizer has more tokens than it has vectors")
    sample = tokenizer("a")
    ids, sources = sample["input_ids"], sample.sequence_ids()
    first, end = sources.index(0), len(sources) - sources[::-1].index(0)
    unknown = tokenizer.unk_token_id
    return Subwords(
        tokenizer.backend_tokenizer.to_str(),
        ids[:first],
        ids[end:],
        tokenizer.pad_token_id or 0 if unknown is None else unknown,
        min(_MAX_LENGTH, model.config.max_position_embeddings - _RESERVED_POSITIONS),
    )


@contextmanager
def _quiet(logging: Any) -> Iterator[None]:
    """Without transformers' progress bars, and its report on the heads that go unused."""
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()

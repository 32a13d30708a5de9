"""The word adapter of Teng et al. (2021)."""

import torch
from torch import Tensor, nn


class WordAdapter(nn.Module):
    """Mixes a character vector c with a word vector w by one scalar, sigmoid(c . (W w + b)).

    In the authors' code that scalar weighs the character. With `as_in_paper` it weighs the word,
    and there is no b. `scaled` divides the logit by the width, so that it is slow to saturate.
    """

    def __init__(self, width: int, as_in_paper: bool = False, scaled: bool = False) -> None:
        super().__init__()
        self.bilinear = nn.Linear(width, width, bias=not as_in_paper)
        self.scale = (1 if as_in_paper else -1) / (width if scaled else 1)

    def keys(self, words: Tensor) -> Tensor:
        """The part of the gate that needs no character, so a decoder can work it out once."""
        keys: Tensor = self.scale * self.bilinear(words)
        return keys

    def forward(self, characters: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        """From two (..., width) tensors: their mix, and the word's weight in it, (...)."""
        return mix(characters, words, self.keys(words))


def mix(characters: Tensor, words: Tensor, keys: Tensor) -> tuple[Tensor, Tensor]:
    weight = torch.sigmoid((characters * keys).sum(-1, keepdim=True))
    return characters + weight * (words - characters), weight.squeeze(-1)

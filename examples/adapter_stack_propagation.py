"""Stack-Propagation with a word adapter: an architecture from outside the package.

python examples/adapter_stack_propagation.py examples/assistant adapted.zici
"""

import sys
from dataclasses import replace

import zici
from zici.nn import Config, Gold, Scores, SelfAttentiveEncoder, WordAdapter
from zici.nn.layers import pick
from zici.nn.network import Tensors
from zici.nn.stack_propagation import StackPropagation
from zici.text.featurizer import PADDING


class AdaptedStackPropagation(StackPropagation):
    """Mixes each character's encoding with its word's before the two decoders read it."""

    name = "adapted-stack-propagation"
    defaults = replace(StackPropagation.defaults, epochs=30, min_steps=0)
    reads_words = True  # The inputs gain `words`, and each character's word, `alignment`.

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = config.settings
        self.word_encoder = SelfAttentiveEncoder(
            s.embedding_width, s.lstm_width, s.key_width, s.attention_width, s.dropout
        )
        self.adapter = WordAdapter(self.encoder.width, scaled=True)

    def forward(self, inputs: Tensors, gold: Gold | None = None) -> Scores:
        mask = inputs["characters"] != PADDING
        characters = self.encoder(self.embedding(inputs["characters"]), mask)
        words = self.word_encoder(self.embedding(inputs["words"]), inputs["words"] != PADDING)
        mixed, weights = self.adapter(characters, pick(words, inputs["alignment"]))
        return self.decode(mixed, mask, gold)._replace(gates=weights)


if __name__ == "__main__":
    data_path, model_path = sys.argv[1:]
    zici.train(zici.read(data_path), arch=AdaptedStackPropagation, progress=True).save(model_path)

"""The nouns: utterances and datasets, requests and predictions."""

"""The tools that people use today, each taking raw text to a finished result.

fasttext, svm, minilm, crf and pipeline import no part of zici, so that a peer's start-up time
and memory are its own.
"""

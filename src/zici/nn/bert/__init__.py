"""A fine-tuned pretrained encoder."""

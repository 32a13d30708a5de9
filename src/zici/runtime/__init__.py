"""Saved models, and parsing with them on ONNX Runtime."""

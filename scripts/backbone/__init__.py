"""Rebuilds the pretrained backbone: python -m scripts.backbone DATA_FOLDER CACHE_FOLDER"""

"""Benchmarks of zici beside its peers. Run one as `python -m benchmarks.NAME DATA_FOLDER`."""

import os

# Before NumPy or PyTorch loads: idle threads spin, which would count as CPU time.
os.environ.setdefault("OMP_NUM_THREADS", "1")

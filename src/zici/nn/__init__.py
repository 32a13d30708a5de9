"""Networks: shared layers, then one file an architecture."""

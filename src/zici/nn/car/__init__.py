"""The Character-Aware Attention Residual network."""

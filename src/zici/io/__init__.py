"""Bytes to rows, and safe writing."""

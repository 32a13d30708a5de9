"""Many texts: files of any size, on one machine's cores or on Ray."""

from zici.bulk.batch_parser import BatchParser

__all__ = ["BatchParser"]

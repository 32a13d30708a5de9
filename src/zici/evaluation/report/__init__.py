"""The evaluation report: one HTML page that needs no other file."""

from zici.evaluation.report.page import write_report

__all__ = ["write_report"]

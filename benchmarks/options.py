"""Command-line options that benchmarks share."""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path


def add_data(parser: ArgumentParser, sets: Sequence[str]) -> None:
    parser.add_argument("data", type=Path, help="the folder that holds the data sets")
    parser.add_argument("--sets", nargs="*", choices=sets, default=list(sets))


def add_systems(parser: ArgumentParser, systems: Sequence[str], default: Sequence[str]) -> None:
    parser.add_argument(
        "--systems",
        nargs="*",
        choices=systems,
        default=list(default),
        help=f"what to run (default: {' '.join(default)}); the tables show every stored result",
    )
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    parser.add_argument("--redo", action="store_true", help="train and score those systems again")


def add_rasa(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rasa-python", type=Path, help='a Python 3.10 that has "rasa[jieba]==3.6.21", for DIET'
    )

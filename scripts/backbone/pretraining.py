"""The pretraining loop, which resumes from its last checkpoint."""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import torch

from scripts.backbone.examples import Batch
from scripts.backbone.student import Student, total

_RATE, _WEIGHT_DECAY, _WARM_STEPS, _FALLING_SHARE = 3e-3, 0.03, 200, 0.6
_CHECKPOINT_STEPS = 1000


def pretrain(
    student: Student, pools: list[tuple[Iterator[Batch], float]], n_steps: int, checkpoint: Path
) -> None:
    """Each step takes a batch from one of the pools, drawn by their weights."""
    optimizer = torch.optim.AdamW(
        student.parameters(), _RATE, (0.9, 0.98), weight_decay=_WEIGHT_DECAY, fused=True
    )
    done = 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint, weights_only=True)
        student.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    rng, recent = random.Random(done), defaultdict(list)
    for step in range(done + 1, n_steps + 1):
        falling = (1 - step / n_steps) / _FALLING_SHARE
        optimizer.param_groups[0]["lr"] = _RATE * min(step / _WARM_STEPS, 1, falling)
        [batches] = rng.choices(*zip(*pools, strict=True))
        with torch.autocast("cpu", torch.bfloat16):
            losses = student(next(batches))
        optimizer.zero_grad()
        total(losses).backward()
        torch.nn.utils.clip_grad_norm_(student.parameters(), 2.0, foreach=True)
        optimizer.step()
        for name, loss in losses.items():
            recent[name].append(loss.item())
        if step % _CHECKPOINT_STEPS == 0 or step == n_steps:
            means = {name: round(sum(all_) / len(all_), 3) for name, all_ in recent.items()}
            print(f"{step} of {n_steps}: {means}", flush=True)
            recent.clear()
            unfinished = checkpoint.with_suffix(".part")
            torch.save((step, student.state_dict(), optimizer.state_dict()), unfinished)
            unfinished.replace(checkpoint)

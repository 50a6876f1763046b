"""The reward function for verl, whose path is `pkg://quandary.trainers.verl` or this file's."""

from typing import Any

from quandary import score
from quandary.trainers._labels import task_of


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: str,
    extra_info: dict[str, Any] | None = None,
    *,
    partial: bool = False,
    **_: Any,
) -> dict[str, float]:
    """verl trains on `score`, and reports `acc`, which is 1 only for a correct answer."""
    result = score(task_of(ground_truth), solution_str, partial=partial)
    return {"score": result.value, "acc": float(bool(result))}

"""Reads the one column that a trainer hands to a reward function."""

import json
from typing import Any


def task_of(label: object) -> dict[str, Any]:
    """The task in a chat row's `label`, or in its `reward_model.ground_truth`."""
    try:
        task = json.loads(label) if isinstance(label, str) else None
    except json.JSONDecodeError:
        task = None
    if not isinstance(task, dict) or not {"kind", "puzzle"} <= task.keys():
        raise ValueError(f"{label!r:.60} is not the label of a data set made with chat=True")
    return task

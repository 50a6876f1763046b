"""The reward function for OpenRLHF with partial credit. OpenRLHF can pass no option to one."""

from collections.abc import Sequence
from typing import Any

from quandary.trainers import openrlhf


def reward_func(
    queries: Sequence[str], prompts: Sequence[str], labels: Sequence[str], **_: Any
) -> dict[str, Any]:
    """As `openrlhf.reward_func`, with the partial credit of `quandary.score`."""
    return openrlhf.reward_func(queries, prompts, labels, partial=True)

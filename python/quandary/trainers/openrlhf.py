"""The reward function for OpenRLHF, which takes this file's path."""

import re
from collections.abc import Sequence
from typing import Any

from quandary import score
from quandary.trainers._labels import task_of

# OpenRLHF decodes with the special tokens, so a response ends in one.
_END_OF_TURN = re.compile(r"(<\|\w+\|>|<｜[^<>]+｜>|</s>|<eos>|<end_of_turn>)\Z")

# So many characters at the end of a prompt are enough to find it by.
_TAIL = 40


def _response(query: str, prompt: str) -> str:
    """A query is the prompt and the response. The prompt may have been cut short at its start."""
    end = prompt if query.startswith(prompt) else prompt[-_TAIL:]
    response = query.split(end, 1)[-1] if end else query
    return _END_OF_TURN.sub("", response.rstrip())


def reward_func(
    queries: Sequence[str],
    prompts: Sequence[str],
    labels: Sequence[str],
    *,
    partial: bool = False,
    **_: Any,
) -> dict[str, Any]:
    """Gives a tensor of `rewards`, the same as `scores`, and the accuracy for the logs."""
    import torch

    results = [
        score(task_of(label), _response(query, prompt), partial=partial)
        for query, prompt, label in zip(queries, prompts, labels, strict=True)
    ]
    values = [result.value for result in results]
    return {
        "rewards": torch.tensor(values),
        "scores": torch.tensor(values),
        "extra_logs": {"accuracy": torch.tensor([float(bool(result)) for result in results])},
    }

"""Takes a few GRPO steps with TRL on the CPU, on a Quandary data set with Quandary's reward.

From a clone of the repository:

    pip install . trl
    python examples/training/grpo.py

The puzzles are tiny, such as making 24 from 3 and 8, so that a tiny model is sometimes right.
A step has a gradient only if some answers to one puzzle are better than others.
"""

import argparse
import tempfile
from typing import Any

from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

import quandary

ANSWERS_PER_PUZZLE = 8
PUZZLES_PER_STEP = 2


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Take a few GRPO steps on the CPU.")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--kind", default="numbers")
    parser.add_argument("--size", default="2")
    parser.add_argument("--count", type=int, default=5, help="the puzzles to make")
    parser.add_argument("--steps", type=int, default=4)
    parser.add_argument("--partial", action="store_true", help="give partial credit")
    parser.add_argument("--save", metavar="FOLDER", help="where to keep the trained model")
    return parser.parse_args()


def training_set(kind: str, size: str, count: int) -> Dataset:
    """The first puzzle is a solved example for the rest, as a tiny model needs the form shown."""
    example, *items = quandary.dataset(kind, count, size=size, steps=False, chat=True)
    solved = {"role": "assistant", "content": f"<answer>\n{example['answer']}\n</answer>"}
    opening: list[Any] = [*example["prompt"], solved]
    return Dataset.from_list([{**item, "prompt": opening + item["prompt"]} for item in items])


def main() -> None:
    asked = arguments()
    with tempfile.TemporaryDirectory() as scratch:
        config = GRPOConfig(
            output_dir=scratch,
            use_cpu=True,
            bf16=False,
            model_init_kwargs={"dtype": "float32"},
            gradient_checkpointing=False,
            max_steps=asked.steps,
            num_generations=ANSWERS_PER_PUZZLE,
            per_device_train_batch_size=ANSWERS_PER_PUZZLE,
            gradient_accumulation_steps=PUZZLES_PER_STEP,
            max_completion_length=48,
            temperature=0.7,
            learning_rate=1e-5,
            logging_steps=1,
            save_strategy="no",
            report_to="none",
        )
        trainer = GRPOTrainer(
            asked.model,
            reward_funcs=quandary.partial_reward if asked.partial else quandary.reward,
            args=config,
            train_dataset=training_set(asked.kind, asked.size, asked.count),
        )
        trainer.train()
        if asked.save:
            trainer.save_model(asked.save)

    print("step  mean reward  gradient norm")
    for log in trainer.state.log_history:
        if "grad_norm" in log:
            print(f"{log['step']:4}  {log['reward']:11.3f}  {log['grad_norm']:13.3f}")


if __name__ == "__main__":
    main()

"""A pattern is what a release gave, less what it did not promise. main.rs matches patterns too.

| Pattern                             | Matches                                                   |
|-------------------------------------|-----------------------------------------------------------|
| "<string>", "<integer>" and so on   | Any value of that type                                    |
| {"<every>": P, "<some>": [Q, ...]}  | A list whose items all match P, with an item for each Q   |
| Any other object                    | An object with at least these fields, each matching       |
| A list                              | A list of that length, item by item                       |
| Anything else                       | Itself                                                    |
"""

from typing import Any

TYPES = {str: "<string>", int: "<integer>", float: "<float>", bool: "<boolean>", type(None): None}

# Every right program gives these fields the same values. The others are wording, ratings, times
# and choices among right answers.
VERDICTS = {
    *("id", "status", "verdict", "value", "reason", "source", "line", "column", "seed"),
    *("unique", "optimal", "complete", "mistake", "answer_omitted"),
    *("count", "cost", "best_cost", "nearest", "redundant", "open"),
}


def shape(*values: Any) -> Any:
    """The fields and the types that the values have in common."""
    first = values[0]
    if isinstance(first, dict):
        shared = [name for name in first if all(name in value for value in values)]
        return {name: shape(*(value[name] for value in values)) for name in shared}
    if isinstance(first, list):
        items = [item for value in values for item in value]
        return {"<every>": shape(*items)} if items else {"<some>": []}
    return TYPES[type(first)]


def list_shape(items: list[Any]) -> Any:
    """The shape of a list, with the fields that only some of its items have."""
    pattern = shape(items)
    if items and isinstance(items[0], dict):
        fields = {name: value for item in items for name, value in item.items()}
        rare = [name for name in fields if name not in pattern["<every>"]]
        if rare:
            pattern["<some>"] = [{name: shape(fields[name])} for name in rare]
    return pattern


def of_reply(reply: dict[str, Any]) -> dict[str, Any]:
    """A reply's verdicts, and the shape of the rest."""
    verdicts = set(VERDICTS)
    if reply.get("unique"):
        verdicts.add("answer")
    if "generator" in reply:
        # A later generator may make another puzzle from the seed.
        verdicts = {"status", "seed", "unique", "optimal", "index", "kind", "proved"}
    if "verdict" in reply:
        # A score's reason is a sentence.
        verdicts.remove("reason")
    pattern = {}
    for name, value in reply.items():
        if name in verdicts:
            pattern[name] = value
        elif name == "error":
            pattern[name] = of_reply(value)
        elif name == "reasons" and len(value) == 1:
            pattern[name] = {**shape(value), "<some>": [{"places": {"<some>": value[0]["places"]}}]}
        elif isinstance(value, list):
            pattern[name] = list_shape(value)
        else:
            pattern[name] = shape(value)
    return pattern


def of_schema(schema: Any) -> Any:
    """A JSON Schema without its words. It may gain properties and alternatives."""
    if isinstance(schema, dict):
        return {name: of_schema(part) for name, part in schema.items() if name != "description"}
    if isinstance(schema, list):
        return {"<some>": [of_schema(part) for part in schema]}
    return schema


def matches(pattern: Any, value: Any) -> bool:
    if isinstance(pattern, dict) and ("<every>" in pattern or "<some>" in pattern):
        if not isinstance(value, list):
            return False
        if "<every>" in pattern and not all(matches(pattern["<every>"], item) for item in value):
            return False
        return all(any(matches(part, item) for item in value) for part in pattern.get("<some>", []))
    if isinstance(pattern, dict):
        return isinstance(value, dict) and all(
            name in value and matches(part, value[name]) for name, part in pattern.items()
        )
    if isinstance(pattern, list):
        same_length = isinstance(value, list) and len(value) == len(pattern)
        return same_length and all(map(matches, pattern, value))
    if pattern in TYPES.values():
        return type(value) in TYPES and bool(TYPES[type(value)] == pattern)
    return type(value) is type(pattern) and bool(value == pattern)

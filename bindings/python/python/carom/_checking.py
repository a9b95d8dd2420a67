"""Checking that levels can be finished."""

import json
import os
from collections.abc import Iterator, Mapping
from typing import Any

from ._carom import _check
from ._levels import Objects, Roles, Source, _path_of, _rules
from ._types import Pair, Verdict

_BEST_FIRST: list[Verdict] = ["skipped", "solved", "out_of_budget", "not_found", "error"]


class CheckResult(Mapping[str, Any]):
    """What `check` found, with the keys of `carom check --json`. It is true only if the check passed.

    `str` gives the command's text, and `dict` plain data. A folder's has "result", which is that of its worst
    level, "passed", "summary", "untested" and "levels".
    """

    __slots__ = ("_data", "_levels", "_route", "_text")

    def __init__(
        self, data: dict[str, Any], text: str, route: str | None, levels: "list[CheckResult]"
    ) -> None:
        self._data, self._text, self._route, self._levels = data, text, route, levels

    @property
    def passed(self) -> bool:
        """Whether the command would exit with 0."""
        passed: bool = self["passed"]
        return passed

    @property
    def result(self) -> Verdict:
        """The verdict. A level that is "solved" may still fail a strict check."""
        verdict: Verdict = self["result"]
        return verdict

    @property
    def summary(self) -> str:
        """The verdict in one line, with the first cause of a failure."""
        return str(self["summary"])

    @property
    def untested(self) -> list[dict[str, Any]]:
        """What the verdict does not cover, each with its "reason" and the "fix" for `carom.toml`."""
        return list(self.get("untested", ()))

    @property
    def route(self) -> str | None:
        """If solved, the text of the input file that `carom play --input` replays."""
        return self._route

    @property
    def levels(self) -> "list[CheckResult]":
        """For a folder, the result of each level, with its "file" and "level". Otherwise none."""
        return list(self._levels)

    def __getitem__(self, key: str) -> Any:
        return self._data[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<CheckResult {self.summary}>"


def check(
    path: Source,
    *,
    strict: bool = False,
    every_coin: bool = False,
    budget: float = 30,
    memory: int = 1024,
    hz: int = 60,
    config: str | os.PathLike[str] | None = None,
    roles: Roles | None = None,
    objects: Objects | None = None,
    guess: bool = True,
    level: str | None = None,
    all_levels: bool = False,
    **settings: bool | float | str | Pair | None,
) -> CheckResult:
    """Searches for inputs that finish a level, or each level in a folder, as `carom check` does.

        result = carom.check("levels", strict=True, air_jumps=0)
        assert result, str(result)

    `strict` also fails if something is untested, and `every_coin` if a coin is out of reach. Each level has
    `budget` seconds and about `memory` megabytes. `config` takes the place of the `carom.toml` beside the
    level. Any of that file's settings, such as `win="right"` or `spawn=(40, 96)`, is a keyword that outranks
    it. The rest are as for `load_level`.
    """
    loading = {"roles": _rules(roles), "objects": objects, "guess": guess, "level": level}
    search = {"strict": strict, "every_coin": every_coin, "budget": budget, "memory": memory, "hz": hz}
    found = _check(
        _path_of(path), loading | {"all_levels": all_levels}, {**search, "config": config}, settings
    )
    return _of_folder([_of_level(*each) for each in found]) if isinstance(found, list) else _of_level(*found)


def _of_level(data: str, text: str, route: str | None) -> CheckResult:
    return CheckResult(json.loads(data), text, route, [])


def _of_folder(levels: list[CheckResult]) -> CheckResult:
    checked = [level for level in levels if level.result != "skipped"]
    summary = f"{sum(level.passed for level in checked)} of {len(checked)} levels passed"
    data = {
        "result": max((level.result for level in levels), key=_BEST_FIRST.index),
        "passed": all(levels),
        "summary": summary,
        "untested": [
            {"file": level["file"], "level": level["level"], **doubt}
            for level in levels
            for doubt in level.untested
        ],
        "levels": [dict(level) for level in levels],
    }
    return CheckResult(data, "\n".join([*map(str, levels), summary]), None, levels)

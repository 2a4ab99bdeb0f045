"""What `watch` and `ignore` let the walk leave out. retick does the exact filtering."""
from __future__ import annotations

import re


def matcher(pattern: str) -> re.Pattern[str]:
    return re.compile(".*".join(map(re.escape, pattern.split("*"))))


def may_lead_to(path: str, pattern: str) -> bool:
    start, star, _ = pattern.partition("*")
    return start.startswith(path) or (star != "" and path.startswith(start))


class Patterns:
    def __init__(self, watch: list[str], ignore: list[str]) -> None:
        self.watch = watch
        self.subtrees = [matcher(text) for text in ignore if text.endswith("*")]
        # A sprite's name does not tell the way to it, so any path might lead there.
        self.watch_all = not watch or any(re.match(r"\w*[#*]", pattern) for pattern in watch)

    def wanted(self, path: str) -> bool:
        return self.watch_all or any(may_lead_to(path, pattern) for pattern in self.watch)

    def closed(self, path: str) -> bool:
        """Whether everything below `path` is ignored."""
        return any(subtree.fullmatch(path) for subtree in self.subtrees)

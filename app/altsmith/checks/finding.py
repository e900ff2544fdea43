"""What a rule reports. Rule ids are stored and printed, so they never change."""

from dataclasses import dataclass
from typing import Literal, get_args

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
Rule = Literal[
    "missing",
    "unspeakable",
    "file-name",
    "placeholder",
    "url",
    "link-unnamed",
    "link-purpose",
    "redundant-opening",
    "too-long",
    "duplicate",
    "repeats-context",
    "machine-suffix",
    "decorative-doubt",
    "complex",
    "language",
    "person-guess",
]


@dataclass(frozen=True)
class Finding:
    rule: Rule
    severity: Severity
    message: str
    subject: str = ""
    """The words at fault, where the rule is about a part of the text."""

    @property
    def is_dismissible(self) -> bool:
        return self.severity != "error"

    @property
    def key(self) -> str:
        """What a dismissal remembers: it outlasts other edits, and does not cover other words at fault."""
        return f"{self.rule}:{self.subject.casefold()}"

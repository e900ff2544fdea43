"""The rules of good alt text: pure functions from a text and its context to findings."""

from altsmith.checks.checker import check
from altsmith.checks.context import USUAL_MAX_CHARS, Context, Link
from altsmith.checks.finding import SEVERITIES, Finding, Rule, Severity

__all__ = ["SEVERITIES", "USUAL_MAX_CHARS", "Context", "Finding", "Link", "Rule", "Severity", "check"]

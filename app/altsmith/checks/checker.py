"""Runs the rules that apply to a text."""

from collections.abc import Callable, Sequence

from altsmith.checks import language, non_text, people, placement, wording
from altsmith.checks.context import Context
from altsmith.checks.finding import SEVERITIES, Finding
from altsmith.checks.text import one_line

_Rules = Sequence[Callable[[str, Context], Finding | None]]

_WHEN_DECORATIVE: _Rules = placement.link_unnamed, placement.decorative_doubt
_WHEN_EMPTY: _Rules = non_text.missing, placement.link_unnamed
_IS_IT_A_DESCRIPTION: _Rules = non_text.unspeakable, non_text.bare_url, non_text.file_name, non_text.placeholder
_WHEN_DESCRIBED: _Rules = (
    people.person_guess,
    wording.url_in_sentence,
    wording.redundant_opening,
    wording.machine_suffix,
    wording.too_long,
    wording.complex_picture,
    placement.duplicate,
    placement.repeats_context,
    placement.link_purpose,
    language.other_language,
)


def check(text: str, context: Context | None = None) -> list[Finding]:
    """Gravest first. A text that is no description gets the one error that says why, and no advice on its wording."""
    context, line = context or Context(), one_line(text)
    if context.decorative:
        return _findings(_WHEN_DECORATIVE, "", context)
    if not text:
        return _findings(_WHEN_EMPTY, "", context)
    if errors := _findings(_IS_IT_A_DESCRIPTION, line, context):
        return errors[:1] + _findings([placement.link_unnamed], line, context)
    return _findings(_WHEN_DESCRIBED, line, context)


def _findings(rules: _Rules, text: str, context: Context) -> list[Finding]:
    found = [finding for rule in rules if (finding := rule(text, context))]
    return sorted(found, key=lambda finding: SEVERITIES.index(finding.severity))

"""The checker, applied to a picture of the user's list."""

from collections.abc import Iterable

from altsmith.checks import USUAL_MAX_CHARS, Context, Finding, Link, check
from altsmith.engine.results import Candidate
from altsmith.workspace.doubts import Unsure
from altsmith.workspace.entry import Entry
from altsmith.workspace.place import Place


def findings_for(
    entry: Entry, *, listed: Iterable[Entry], candidates: Iterable[Candidate], cap: int | None
) -> list[Finding | Unsure]:
    """Without those that the user has dismissed."""
    drafts = [candidate.text for candidate in candidates]
    place = entry.place or Place()
    context = Context(
        decorative=entry.state == "decorative",
        file_name=entry.file_name,
        caption=place.caption,
        link=None if place.link_target is None else Link(place.link_target, place.link_text),
        adjacent_link_text=place.adjacent_link_text,
        for_github=place.for_github,
        language=place.language,
        supplied=f"{entry.mention} {place.context}",
        long_description=entry.long_description,
        other_texts=[other.alt_text for other in listed if _should_differ(entry, other)],
        drafts=drafts if entry.typed else [entry.alt_text],
        max_chars=cap or USUAL_MAX_CHARS,
    )
    findings = [found for found in check(entry.alt_text, context) if found.key not in entry.dismissed]
    return [*map(Unsure, entry.standing_doubts), *findings]


def _should_differ(entry: Entry, other: Entry) -> bool:
    if other.is_gone or ((entry.in_document or other.in_document) and other.path != entry.path):
        return False
    is_same_picture = other.id == entry.id or (entry.fingerprint is not None and other.fingerprint == entry.fingerprint)
    holds_a_notice = other.notice is not None and not other.typed
    return not (is_same_picture or holds_a_notice or other.state == "decorative")

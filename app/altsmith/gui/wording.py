"""Values in words. The calls are spelled out because Qt's tool finds strings to translate by their form."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QCoreApplication

from altsmith.checks import Finding
from altsmith.engine.doubts import in_brief
from altsmith.engine.notices import SHORTENED
from altsmith.engine.results import Answer, Doubt
from altsmith.style import Style
from altsmith.workspace.doubts import Unsure
from altsmith.workspace.entry import Entry, State

_MOST_DOUBTS_SAID = 4


def state_name(state: State) -> str:
    return {
        "missing": QCoreApplication.translate("wording", "No alt text"),
        "draft": QCoreApplication.translate("wording", "Draft"),
        "existing": QCoreApplication.translate("wording", "Existing text"),
        "approved": QCoreApplication.translate("wording", "Approved"),
        "decorative": QCoreApplication.translate("wording", "Decorative"),
    }[state]


def outdated(entry: Entry) -> str:
    said = [QCoreApplication.translate("wording", "This file has changed since its text was written.")]
    if entry.is_contested and entry.place:
        if entry.place.decorative:
            said.append(QCoreApplication.translate("wording", "Someone else marked the picture as decorative."))
        elif entry.place.authors_text and not entry.is_as_in_file:
            theirs = QCoreApplication.translate("wording", "Someone else wrote “{text}”, which yours would replace.")
            said.append(theirs.format(text=entry.place.authors_text.strip()))
        if entry.other_long_description:
            said.append(QCoreApplication.translate("wording", "It has another long description, which F4 says."))
    elif mention := entry.mention.strip():
        said.append(QCoreApplication.translate("wording", "Drafts still mention “{text}”.").format(text=mention))
    return " ".join([*said, QCoreApplication.translate("wording", "Check the text, then edit or approve it.")])


def unopened(reason: str | None) -> str:
    return QCoreApplication.translate("wording", "Not opened: {reason}.").format(reason=reason) if reason else ""


def sentence(text: str) -> str:
    return text if text.rstrip('"”').endswith((".", "!", "?")) else f"{text}."


def verbosity(words: int) -> str:
    return QCoreApplication.translate("wording", "about %n word(s)", None, words)


def detail(percent: int) -> str:
    return [
        QCoreApplication.translate("wording", "bare"),
        QCoreApplication.translate("wording", "light"),
        QCoreApplication.translate("wording", "moderate"),
        QCoreApplication.translate("wording", "rich"),
        QCoreApplication.translate("wording", "very rich"),
    ][_fifth(percent)]


def vocabulary(percent: int) -> str:
    return [
        QCoreApplication.translate("wording", "plain"),
        QCoreApplication.translate("wording", "familiar"),
        QCoreApplication.translate("wording", "ordinary"),
        QCoreApplication.translate("wording", "specific"),
        QCoreApplication.translate("wording", "specialist"),
    ][_fifth(percent)]


def style_summary(style: Style) -> str:
    return QCoreApplication.translate("wording", "{verbosity}, {detail} detail, {vocabulary} vocabulary").format(
        verbosity=verbosity(style.words),
        detail=detail(percent_of(style.detail)),
        vocabulary=vocabulary(percent_of(style.vocabulary)),
    )


def counts(text: str, cap: int | None) -> str:
    text = text.strip()
    parts = [
        QCoreApplication.translate("wording", "%n word(s)", None, len(text.split())),
        QCoreApplication.translate("wording", "%n character(s)", None, len(text)),
    ]
    if cap and len(text) > cap:
        parts.append(QCoreApplication.translate("wording", "%n over the cap", None, len(text) - cap))
    return ", ".join(parts)


def with_doubts(text: str, doubts: Sequence[Doubt]) -> str:
    return f"{sentence(text)} {_unsure(doubts)}" if doubts else text


def draft(text: str, doubts: Sequence[Doubt], *, is_shortened: bool) -> str:
    said = with_doubts(text, doubts)
    return f"{sentence(said)} {SHORTENED}" if is_shortened else said


def _unsure(doubts: Sequence[Doubt]) -> str:
    every = in_brief(doubts)
    said = every[:_MOST_DOUBTS_SAID]
    if more := len(every) - len(said):
        said.append(QCoreApplication.translate("wording", "and {count} more").format(count=more))
    return sentence(QCoreApplication.translate("wording", "Unsure: {message}").format(message=", ".join(said)))


def answer(answer: Answer) -> str:
    return QCoreApplication.translate("wording", "Answer: {text}").format(text=answer_with_doubts(answer))


def answer_with_doubts(answer: Answer) -> str:
    """A doubt of the whole answer is given by its reason, or the answer would only be said twice."""
    whole = answer.text.rstrip(".!")
    doubts = [replace(each, text=each.reason) if each.text.rstrip(".!") == whole else each for each in answer.doubts]
    return with_doubts(answer.text, doubts)


def question(text: str) -> str:
    return sentence(QCoreApplication.translate("wording", "Question: {text}").format(text=text))


def seen_text(lines: Sequence[str]) -> str:
    if not lines:
        return QCoreApplication.translate("wording", "No text was found in the picture.")
    return "\n".join([QCoreApplication.translate("wording", "Text in the picture, which may be misread:"), *lines])


def finding(found: Finding | Unsure) -> str:
    if isinstance(found, Unsure):
        return QCoreApplication.translate("wording", "Unsure: {message}").format(message=found.message)
    return {
        "error": QCoreApplication.translate("wording", "Error: {message}"),
        "warning": QCoreApplication.translate("wording", "Warning: {message}"),
        "note": QCoreApplication.translate("wording", "Note: {message}"),
    }[found.severity].format(message=found.message)


def findings(found: list[Finding | Unsure], *, with_reasons: bool) -> str:
    """For speech. A draft can have several doubts, so they are said together, and each reason once at most."""
    doubts = [each.doubt for each in found if isinstance(each, Unsure)]
    if with_reasons:
        reasons = dict.fromkeys(doubt.reason for doubt in doubts)
        alike = [Doubt(", ".join(each.text for each in doubts if each.reason == reason), reason) for reason in reasons]
        said = [finding(Unsure(each)) for each in alike]
    else:
        said = [_unsure(doubts)] if doubts else []
    return " ".join([*said, *(finding(each) for each in found if not isinstance(each, Unsure))])


def time_left(seconds: float) -> str:
    minutes = round(seconds / 60)
    if seconds < 55:
        return QCoreApplication.translate("wording", "about %n second(s) left", None, max(5, 5 * round(seconds / 5)))
    if minutes < 100:
        return QCoreApplication.translate("wording", "about %n minute(s) left", None, minutes)
    return QCoreApplication.translate("wording", "about %n hour(s) left", None, round(minutes / 60))


def skipped(reasons: list[str]) -> str:
    more = QCoreApplication.translate("wording", "%n other file(s) left out too.", None, len(reasons) - 1)
    return reasons[0] if len(reasons) == 1 else f"{reasons[0]}. {more}"


def percent_of(share: float) -> int:
    return round(100 * share)


def _fifth(percent: int) -> int:
    return min(percent // 20, 4)

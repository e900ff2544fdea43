"""Once a man and a woman are both "a person", the text has to count them or tell them apart."""

import re
from functools import partial

from altsmith.patterns import any_of
from altsmith.people.grammar import EDIT

_COUNTS = ("a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = any_of(" ".join(("one", "an?", *_COUNTS[1:])))
# "a man and a woman in a red hat" are not two people in a red hat.
_OF_THE_LAST_ALONE = (
    r"(?!['’]|,? (?:(?:in|with|wearing) (?!front|(?:an?|the) (?:\w+ )?(?:kitchen|room|field|park|boat|street|office)\b)"
    r"|who\b|(?!\w*ss\b|as\b|\w+(?:doors|wards)\b)\w+s\b))"
)
_KINDS = ("person", "people"), ("child", "children"), ("small child", "small children")


def counted_together(text: str) -> str:
    """Turns "a person and two people" into "three people"."""
    for one, many in _KINDS:
        noun = rf"{EDIT}+(?:{many}|{one})\b"
        member = rf"(?:{EDIT}*{_COUNT} )?{noun}"
        group = rf"(?:\b(?:{_COUNT}|the) )?{noun}(?:, {member})*,? (?:and|&) {member}"
        text = re.sub(group + _OF_THE_LAST_ALONE, partial(_total, many=many), text, flags=re.IGNORECASE)
    return text


def _total(group: re.Match[str], many: str) -> str:
    members = [member.replace(EDIT, "").lower() for member in re.split(r",? (?:and|&) |, ", group[0])]
    counts = [_count(member, many) for member in members]
    before = group.string[: group.start()]
    has_adjective = group[0].startswith(EDIT) and not re.search(r"(?:^|[.,] |\b(?:of|with|as|and|by) )$", before)
    if not any(counts):
        return f"{'the ' * members[0].startswith('the ')}{EDIT}{many}"
    if has_adjective:
        return group[0]
    if not all(counts) or sum(counts) > len(_COUNTS):
        return f"{EDIT}several {many}"
    return f"{EDIT}{'the ' * members[0].startswith('the ')}{_COUNTS[sum(counts) - 1]} {many}"


def _count(member: str, many: str) -> int:
    """Zero for a plural with no number."""
    first = member.split()[0]
    return _COUNTS.index(first) + 1 if first in _COUNTS else int(not member.endswith(many))


def told_apart(text: str) -> str:
    """The second "a person" becomes "another person"."""
    for one, many in _KINDS[:2]:
        if first := re.search(rf"\b(?:{one}|{many})\b", text):
            head, rest = text[: first.end()], text[first.end() :]
            adjectives = rf"(?:{EDIT}*(?:\w+-\w+|\w+ed|smiling|blonde?|bald|tall) )?"
            if first[0] == one:  # after a plural, "a person" may be one of them
                rest = re.sub(rf"\b[Aa]n? (?={EDIT}*{adjectives}{EDIT}+{one}\b)", f"{EDIT}another ", rest)
            rest = re.sub(rf"^(,? (?:and|&) )(?={EDIT}+{one}\b)", r"\1another ", rest)
            rest = re.sub(rf"(\b(?:{'|'.join(_COUNTS[1:])}|some|several|^ and) )(?={EDIT}+{many}\b)", r"\1other ", rest)
            text = head + rest
    return text

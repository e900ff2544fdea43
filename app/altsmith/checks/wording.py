"""Rules about how a description is written."""

import re

from altsmith.checks.context import Context
from altsmith.checks.finding import Finding
from altsmith.checks.text import quoted, without_quotations
from altsmith.patterns import any_of

_ADDRESS = re.compile(r"\b(?:(?:https?|ftp)://|www\.)\w\S*", re.IGNORECASE)
_OPENING = re.compile(
    r"(?:(?:this|it|here)(?: is|['’]s) )?(?:(?:an?|the|this) )?(?:image|picture|photo|photograph|pic|graphic)"
    r"(?: (?:of|shows|showing|depicts|depicting)(?![\w-])|:)|alt(?: text)?:",
    re.IGNORECASE,
)
_MACHINE_SUFFIX = re.compile(
    r"description automatically generated(?: with (?:very )?(?:low|medium|high) confidence)?"
    r"|description generated with (?:very )?(?:low|medium|high) confidence"
    r"|AI[-‑ ] ?generated content may be incorrect"
    r"|描述已自动生成|AI ?生成的内容可能不正确",  # Word in Chinese
    re.IGNORECASE,
)
_COMPLEX_KIND = any_of(
    r"(?:flow)?charts? graphs? maps? diagrams? infographics? histograms? schematics? heatmaps? floor\s?plans?"
    r" (?:scatter|box|line|violin|density|contour|bar)\s?plots?"
)
# The picture itself must be one, so nothing but adjectives may come first: "a hiker with a map" is a photo.
_ENDS_THE_SUBJECT = any_of(r"an? the his her their its my some of on in at with by near over under beside behind and")
_DOES_SOMETHING = any_of("(?:read|hold|study|us|draw|check|view|examin|present)(?:s|es|ing)")
_NOT_THE_HEAD = any_of("paper pins? icons? logos? room table turtle butterfly app")
_COMPLEX = re.compile(
    r"(?:(?:an?|the|this) )?(?:(?:image|picture|screenshot) of (?:(?:an?|the) )?)?"
    rf"(?:(?!(?:{_ENDS_THE_SUBJECT}|{_DOES_SOMETHING}) )[\w'’-]+,? ){{0,4}}"
    rf"({_COMPLEX_KIND})(?![\w-]| {_NOT_THE_HEAD}\b)",
    re.IGNORECASE,
)


def url_in_sentence(text: str, context: Context) -> Finding | None:
    if not (found := _ADDRESS.search(without_quotations(text))):
        return None
    message = "A web address is read out sign by sign and cannot be followed. Move it to the page."
    return Finding("url", "warning", message, found[0].rstrip(".,;:!?)"))


def redundant_opening(text: str, context: Context) -> Finding | None:
    if not (found := _OPENING.match(text)):
        return None
    message = f"Leave out {quoted(found[0])}: a screen reader already says that it is a picture."
    return Finding("redundant-opening", "warning", message, found[0])


def machine_suffix(text: str, context: Context) -> Finding | None:
    if not (found := _MACHINE_SUFFIX.search(text)):
        return None
    message = f"Another program wrote this. Check it against the picture, then remove {quoted(found[0])}."
    return Finding("machine-suffix", "warning", message, found[0])


def too_long(text: str, context: Context) -> Finding | None:
    if len(text) <= context.max_chars:
        return None
    message = f"This is over {context.max_chars:,} characters. Move the details to a long description."
    return Finding("too-long", "warning", message)


def complex_picture(text: str, context: Context) -> Finding | None:
    if context.long_description.strip() or not (found := _COMPLEX.match(text)):
        return None
    return Finding("complex", "note", f"Give the details of the {found[1].lower()} in a long description.")

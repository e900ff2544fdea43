"""What sort of answer a question's wording calls for. Each pattern is searched for in `plain(question)`."""

import re

from altsmith.patterns import QUOTATION, any_of

_AUXILIARY = any_of("is are was were am do does did has have can could will would should may")
_POLITE = re.compile(
    r"^(?:(?:please|hi|hello|ok|so|and),? )*(?:(?:can|could|would|will) you (?:please )?(?=tell|read|describe|count))?"
    r"(?:(?:tell(?: me)?|do you know|i (?:want|need|would like) to know) )?"
)
_ENGLISH = re.compile(
    rf"\b(?:{_AUXILIARY}|{any_of('what which who whose where when why how the this that it of any read describe')})\b"
)
_COMMON = 3.5  # on the Zipf scale: about three in a million words

YES_OR_NO = re.compile(rf"^(?:{_AUXILIARY}(?:n't)?|if|whether|any\w*)\b(?!.* or (?!not\b))")
COUNT = re.compile(r"\bhow many\b|^count\b|\bnumber of\b")
COLOUR = re.compile(r"\bcolou?r(?:s|ed)?\b")
OVERVIEW = re.compile(
    r"^(?:what (?:is|does) (?:in |on )?(?:this|that|it|the (?=picture|image|photo|screen))"
    r" ?(?:picture|image|photo|screen(?:shot)?|chart|graph)?(?: of| about| show)?|describe (?:it|(?:this|the) ?\w*)"
    r"|what (?:do|can) you see|what (?:kind|type|sort) of (?:picture|image|chart|graph|plot|diagram) is (?:this|it))$"
)
WHAT_IT_IS = re.compile(r"^(?:what|which)\b(?!.*\bcolou?r).* (?:is (?:this|that|it)|are (?:these|those))$")
APPEARANCE = re.compile(
    rf"{COLOUR.pattern}|\b(?:shapes?|patterns?|fonts?|look like)\b|^where (?:is|are) .*\b(?:button|icon|logo)$"
)
READING = re.compile(
    r"\b(?:says?|written|printed|writing(?= on)|(?:any|the|there) writing|text|words?|lettering|letters|spel(?:l|led|t)"
    r"|mentions?|title[ds]?|head(?:ing|line)s?|captions?|label(?:led|ed)|labels? (?:of|for|on)|axis|axes|message"
    r"|address|url|website|e-?mail|password|code|numbers?(?! of)|(?:licen[cs]e|number) plate)\b|^read\b|\byou read\b"
)
_NAMES_NO_PART = any_of(
    """it this that the all any out aloud me to for here there in on is are do does of say says written text writing
    words picture image photo screen screenshot page document everything"""
)
ALL_TEXT = re.compile(rf"^(?:read|what|is|are|any|text)(?: {_NAMES_NO_PART})*$")


def plain(question: str) -> str:
    """In lower case, without courtesies, quotations or closing marks."""
    question = QUOTATION.sub("…", question.lower()).strip(" ?.!")
    question = re.sub(r"\b(what|where|who|how|when|that|it|there)'?s\b(?<!its)", r"\1 is", question)
    return _POLITE.sub("", question).removesuffix(" please").rstrip(",")


def is_english(question: str) -> bool:
    """The rules that keep an answer honest know no other language."""
    from wordfreq import zipf_frequency  # slow to import

    words = re.findall(r"[^\W\d]+", QUOTATION.sub(" ", question.lower()))
    common = sum(zipf_frequency(word, "en") >= _COMMON for word in words)
    return 2 * common >= len(words) if _ENGLISH.search(" ".join(words)) else 0 < common == len(words) <= 2

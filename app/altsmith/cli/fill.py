"""altsmith fill"""

import argparse
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from altsmith.cli import describe as describe_command
from altsmith.cli import options
from altsmith.cli.output import add_json_flag, complain, emit, emit_json, say, show_failure
from altsmith.cli.progress import progress_bar
from altsmith.cli.undo import say_replaced
from altsmith.engine.context import LONGEST_CONTEXT, context_terms
from altsmith.engine.mentions import tidy_mention
from altsmith.engine.results import Description
from altsmith.formats.placement import Placement
from altsmith.formats.reading import DocumentError
from altsmith.formats.walking import walk
from altsmith.pictures import Picture
from altsmith.style import Style
from altsmith.workspace.document_drafts import Draft, Drafter
from altsmith.workspace.fill import Filled, fill


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="documents, pictures, or folders of them")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--out", type=Path, metavar="DIR", help="write copies into this folder")
    where.add_argument("--in-place", action="store_true", help="change the files; `undo` takes it back")
    parser.add_argument("--replace", action="store_true", help="also replace what a person wrote")
    parser.add_argument("--dry-run", action="store_true", help="show the drafts, and write nothing")
    options.add_style_flags(parser)
    parser.add_argument("--mention", metavar="TEXT", help="a name or term, taken on trust for every picture")
    parser.add_argument("--context", metavar="TEXT", help="added to each picture's caption, link text or heading")
    options.add_writing_flags(parser)
    options.add_device_flag(parser)
    options.add_model_flag(parser)
    add_json_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    if not (arguments.out or arguments.in_place or arguments.dry_run):
        complain("fill needs --out DIR, --in-place or --dry-run")
        return 2
    style, mention, counts = options.style_from(arguments), tidy_mention(arguments.mention), Counter[str]()
    context_terms(arguments.context)  # refuses one that is too long before any file is changed
    with progress_bar() as report:
        # Loaded only for a picture that wants text.
        captioner = cache(lambda: describe_command.load_captioner(arguments, report))

        def describe(picture: Picture, style: Style, around: str) -> Description:
            context = ". ".join(filter(None, [around, arguments.context]))[:LONGEST_CONTEXT]
            flags = {name: getattr(arguments, name) for name in ("effort", "people", "seed")}
            return captioner().describe(picture, style, mention=mention, context=context, **flags)

        for result in fill(
            walk(arguments.paths, note=say, leave_out=arguments.out),
            Drafter(describe, style, replace=arguments.replace, supplied=mention or ""),
            out=arguments.out,
            dry_run=arguments.dry_run,
            progress=lambda done, total: report("Drafting", done, total),
        ):
            if isinstance(result, DocumentError):
                counts["failed"] += 1
                show_failure(result.name, str(result), as_json=arguments.json)
            else:
                counts.update(draft.outcome for _, draft in result.drafts)
                counts["review"] += sum(bool(draft.text and draft.review) for _, draft in result.drafts)
                _show(result, as_json=arguments.json)
    say(
        f"{counts['drafted']:,} drafted ({counts['review']:,} to review), {counts['kept']:,} kept, "
        f"{counts['left']:,} left for you, {counts['failed']:,} failed."
        + (" This was a dry run: nothing was written." if arguments.dry_run else "")
    )
    return 1 if counts["failed"] else 0


def _show(result: Filled, *, as_json: bool) -> None:
    if result.replaced:
        say_replaced(result.out)
    if as_json:
        pictures = [_record(*pair) for pair in result.drafts]
        emit_json({"file": result.name, "out": result.out and str(result.out), "pictures": pictures})
    for placement, draft in result.drafts:
        place = f"{result.name}, id {placement.id} ({placement.where})"
        if draft.outcome == "failed":
            complain(f"{place}: {draft.review[0]}")
        elif draft.outcome == "left" and not as_json:
            emit(f"{place} is left for you: {draft.review[0]}")
        elif draft.outcome == "drafted" and not as_json:
            emit(f"{place}: {draft.text}")
            for old in filter(str.strip, [placement.alt, *placement.hidden_texts]):
                emit(f"    Was: {' '.join(old.split())}")
            for reason in draft.review:
                emit(f"    Review: {reason}")


def _record(placement: Placement, draft: Draft) -> dict[str, Any]:
    return {
        "id": placement.id,
        "outcome": draft.outcome,
        "alt": draft.text or placement.alt,
        "was": placement.alt,
        "hidden": list(placement.hidden_texts),
        "review": list(draft.review),
    }

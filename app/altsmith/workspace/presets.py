"""Named styles: the built-in ones, the user's own, and the file that a team shares."""

import json
from collections.abc import Mapping
from pathlib import Path

from altsmith.errors import StyleError
from altsmith.style import Style
from altsmith.workspace.database import Database
from altsmith.workspace.errors import NewerFormatError, WorkspaceError
from altsmith.workspace.files import read_text, write_whole
from altsmith.workspace.style_format import style_from_json, style_from_row, style_to_json

FILE_FORMAT, FILE_VERSION = "altsmith-presets", 1
LONGEST_NAME = 80

BUILT_IN = {
    "web": Style(words=15),
    "social": Style(words=35, detail=0.6, max_chars=1000),
    "plain": Style(words=12, detail=0.3, vocabulary=0.1),
    "long": Style(words=70, detail=0.6),
}


class PresetStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, Style]:
        rows = self._database.read("SELECT name, style FROM presets ORDER BY name COLLATE NOCASE")
        return {name: style for name, stored in rows if isinstance(name, str) and (style := style_from_row(stored))}

    def save(self, name: str, style: Style) -> str:
        name = _checked_name(name)
        self._database.write("INSERT OR REPLACE INTO presets VALUES (?, ?)", name, json.dumps(style_to_json(style)))
        return name

    def delete(self, name: str) -> None:
        self._database.write("DELETE FROM presets WHERE name = ?", name)

    def merge(self, presets: Mapping[str, Style]) -> list[str]:
        """Save imported presets and give their names. One whose name is taken by another style is numbered."""
        names = []
        known = self.all()
        for wanted, style in presets.items():
            name, number = wanted, 1
            while known.get(name, style) != style:
                number += 1
                name = f"{wanted[: LONGEST_NAME - 8].rstrip()} ({number})"
            names.append(self.save(name, style))
            known[name] = style
        return names


def write_presets(path: Path, presets: Mapping[str, Style]) -> None:
    listed = [{"name": name, "style": style_to_json(style)} for name, style in presets.items()]
    document = {"format": FILE_FORMAT, "version": FILE_VERSION, "presets": listed}
    write_whole(path, (json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode())


def read_presets(path: Path) -> dict[str, Style]:
    """All of the file's presets, or an error and none."""
    foreign = WorkspaceError(f"{path}: not a file of Altsmith presets")
    try:
        document = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise foreign from error
    match document:
        case {"format": kind, "version": int(version)} if kind == FILE_FORMAT and version > FILE_VERSION:
            raise NewerFormatError(f"{path}: a newer Altsmith saved these presets. Update Altsmith to import them.")
        case {"format": kind, "version": int(), "presets": list(listed)} if kind == FILE_FORMAT:
            if not all(isinstance(preset, dict) for preset in listed):
                raise foreign
        case _:
            raise foreign
    try:
        return {_checked_name(preset.get("name")): style_from_json(preset.get("style")) for preset in listed}
    except (StyleError, WorkspaceError) as error:
        raise WorkspaceError(f"{path}: {error}") from error


def _checked_name(name: object) -> str:
    tidy = " ".join(name.split()) if isinstance(name, str) else ""
    if not 0 < len(tidy) <= LONGEST_NAME or any("\ud800" <= character <= "\udfff" for character in tidy):
        raise WorkspaceError(f"a preset needs a name of 1 to {LONGEST_NAME} characters")
    return tidy

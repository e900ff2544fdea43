"""An evaluation from its data to its report."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Any

from altsmith.engine.model_folder import check_model_folder
from altsmith.engine.network import load_network
from altsmith.errors import ModelError, PictureError
from altsmith.paths import SHIPPED_MODEL
from altsmith.style import Calibration
from altsmith.training.data import CaptionedPicture, DataError, read_dataset
from altsmith.training.evaluation import history
from altsmith.training.evaluation.bands import find_bands
from altsmith.training.evaluation.collect import collect, complete, readable
from altsmith.training.evaluation.findings import Chapter, Report
from altsmith.training.evaluation.listener import Listener
from altsmith.training.evaluation.runner import Runner
from altsmith.training.evaluation.sections import SECTIONS
from altsmith.training.evaluation.sections.section import Section
from altsmith.training.evaluation.settings import Settings
from altsmith.training.evaluation.study import Study
from altsmith.training.record import describe_data

TRIALS_FOLDER = "trials"
_FEW_PICTURES = 30


def evaluate(settings: Settings, caller: Listener, before_loading: Callable[[], None] = lambda: None) -> Report:
    """What the engine writes is kept under `settings.out`, so the same call after a stop does only the rest."""
    report = Report()

    def problem(message: str) -> None:
        if message not in report.skipped:
            report.skipped.append(message)
            caller.problem(message)

    listener, models = replace(caller, problem=problem), _named([settings.model, *settings.compare])
    for folder in models.values():
        check_model_folder(folder)
    data = read_dataset(settings.data, problem)
    if not (pictures := readable(data[: settings.pictures], listener)):
        raise DataError(f"{settings.data}: none of the pictures could be opened")
    study, *others = (_study(name, folder, data, pictures) for name, folder in models.items())
    study = replace(study, others=others)

    described = describe_data(settings.data, data)
    report.warnings = _warnings(models, described, len(pictures))
    for warning in report.warnings:
        listener.say(f"Warning: {warning}")
    report.facts = {
        "data": described["name"],
        "data_sha256": described["sha256"],
        "pictures_in_data": len(data),
        "pictures_used": len(pictures),
        "model": study.name,
        "training": study.training,
        "version": metadata.version("altsmith"),
    }

    sections = _supported(settings, study, report, listener)
    (settings.out / TRIALS_FOLDER).mkdir(parents=True, exist_ok=True)
    before_loading()
    for one in study, *others:
        if own := [section for section in sections.values() if one is study or section.compares]:
            runner = load_runner(models[one.name], settings, listener)
            if one is study:
                report.facts |= {"weights_key": runner.model_key[:16], "engine": runner.engine}
            listener.say(f"Running {one.name} on {runner.engine}.")
            collect(one, own, runner, listener)
            del runner  # one model in memory at a time
    for name, section in sections.items():
        _add_chapter(report, name, section, complete(study, section), listener)
    return report


def load_runner(model: Path, settings: Settings, listener: Listener) -> Runner:
    return Runner(load_network(model, settings.device, listener.progress), settings.out / TRIALS_FOLDER)


def _named(folders: Sequence[Path]) -> dict[str, Path]:
    """By the folder's own name, since a report that is passed on should not hold its writer's paths."""
    named: dict[str, Path] = {}
    for number, folder in enumerate(folders, 1):
        name = "the shipped model" if folder.resolve() == SHIPPED_MODEL else folder.resolve().name
        named[f"{name} ({number})" if name in named else name] = folder
    return named


def _study(name: str, model: Path, data: Sequence[CaptionedPicture], pictures: Sequence[CaptionedPicture]) -> Study:
    calibration, training = Calibration.load(model / "calibration.json"), history.summary(history.read_runs(model))
    return Study(name, training, calibration, data, find_bands(data, calibration), pictures)


def _warnings(models: Mapping[str, Path], described: Mapping[str, Any], pictures: int) -> list[str]:
    found = [history.overlap_warning(name, history.read_runs(folder), described) for name, folder in models.items()]
    if pictures < _FEW_PICTURES:
        found.append(f"With fewer than {_FEW_PICTURES} pictures the figures are rough and their intervals too narrow.")
    return [warning for warning in found if warning]


def _supported(settings: Settings, study: Study, report: Report, listener: Listener) -> dict[str, Section]:
    """The sections to run. The others are given their reasons now, before the hours of writing."""
    supported = {}
    for name, section in SECTIONS.items():
        if name not in settings.sections:
            report.left_out[name] = "It was not asked for."
        elif reason := _why_not(section, study, listener):
            report.left_out[name] = reason
            listener.say(f"Leaving out {name}. {reason}")
        else:
            supported[name] = section
    return supported


def _why_not(section: Section, study: Study, listener: Listener) -> str | None:
    if section.compares and not study.others:
        return "It needs another model, given with --compare."
    if sum(bool(section.asks(study, picture)) for picture in study.pictures) < section.fewest:
        return f"It needs {section.needs}."
    try:
        section.prepare(listener)
    except ModelError as error:
        listener.problem(str(error))
        return f"{error}."
    return None


def _add_chapter(report: Report, name: str, section: Section, study: Study, listener: Listener) -> None:
    if len(study.pictures) < section.fewest:
        report.left_out[name] = "Too many of its pictures were skipped."
        return
    listener.say(f"Scoring {name}.")
    try:
        findings = section.findings(study, listener)
    except (ModelError, PictureError) as error:
        listener.problem(str(error))
        report.left_out[name] = f"{error}."
    else:
        report.chapters[name] = Chapter(section.title, section.method, len(study.pictures), findings)

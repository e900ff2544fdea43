"""The report's sections, in its order, under the names that `--section` takes."""

from altsmith.training.evaluation.sections import ablations, captions, compare, controls, examples, names, retrieval

SECTIONS = {
    "captions": captions.SECTION,
    "length": controls.LENGTH,
    "sliders": controls.SLIDERS,
    "grammar": controls.GRAMMAR,
    "examples": examples.SECTION,
    "retrieval": retrieval.SECTION,
    "names": names.SECTION,
    "ranking": ablations.RANKING,
    "beam": ablations.BEAM,
    "quality": ablations.QUALITY,
    "stock": ablations.STOCK,
    "compare": compare.SECTION,
}

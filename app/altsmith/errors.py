"""Failures that a user can act on. Their messages are written to be shown as they are."""


class AltsmithError(Exception):
    pass


class PictureError(AltsmithError):
    """A picture could not be read."""


class StyleError(AltsmithError, ValueError):
    """A style is out of range, or an example has nothing to measure."""


class QuestionError(AltsmithError, ValueError):
    """A question is empty or too long."""


class ModelError(AltsmithError):
    """The model could not be installed or loaded."""


class InferenceError(AltsmithError):
    """One request failed, or no complete sentence met it. The next may work."""


class DeviceError(InferenceError):
    """The processor could not run a graph, as when a GPU's memory is used up."""


class Cancelled(AltsmithError):
    """The caller withdrew the request."""

"""Failures of stored work. Like all of Altsmith's errors, their messages are fit to show."""

from altsmith.errors import AltsmithError


class WorkspaceError(AltsmithError):
    """The user's work, or a file made from it, could not be read or written."""


class NewerFormatError(WorkspaceError):
    """A later release wrote this. It has been left as it was."""


class DamagedWorkspaceError(WorkspaceError):
    """The file is not a workspace, or no longer a whole one."""

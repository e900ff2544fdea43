"""The optional Hugging Face token, kept in the system's keyring and nowhere else."""

import keyring
from keyring.errors import KeyringError

from altsmith.errors import AltsmithError

_ENTRY = "altsmith", "huggingface"


def read_token() -> str | None:
    try:
        return keyring.get_password(*_ENTRY)
    except KeyringError:  # the base model is public, so a machine with no keyring does without
        return None


def store_token(token: str | None) -> None:
    """No token removes the stored one."""
    token = (token or "").strip()
    if not (token.isascii() and token.isprintable()):
        raise AltsmithError("That is not a token: it has characters that tokens never have.")
    try:
        if token:
            keyring.set_password(*_ENTRY, token)
        elif read_token() is not None:
            keyring.delete_password(*_ENTRY)
    except KeyringError as error:
        raise AltsmithError("The token was not changed: this computer has no keyring, or it is locked.") from error

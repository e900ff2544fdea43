"""A keyring that lasts as long as its process, so that no test touches the system's."""

from keyring.backend import KeyringBackend

_secrets = {}


class MemoryKeyring(KeyringBackend):
    priority = 1

    def get_password(self, service, username):
        return _secrets.get((service, username))

    def set_password(self, service, username, password):
        _secrets[service, username] = password

    def delete_password(self, service, username):
        del _secrets[service, username]

"""One tenant's encryption: AES-256-GCM, bound to the tenant and to the row that holds it."""

import hmac
import os

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from atlas.domain.errors import AtlasError, NewerFormat
from atlas.tenants.keys.opened import Opened, OpenedCache

KEY_BYTES = 32
_FORMAT = b"\x01"
_KEY_ID_BYTES = 4
_NONCE_BYTES = 12


class Unreadable(AtlasError):
    pass


class Cipher:
    """A sealed value is the format's version, the key's id, a nonce, then the ciphertext and its tag."""

    def __init__(self, tenant_id: str, key: bytes, cache: OpenedCache | None = None) -> None:
        self._tenant_id = tenant_id
        self.opened = Opened(tenant_id, cache or OpenedCache())
        self._aes = AESGCM(_derive(key, "seal"))
        self._digest_key = _derive(key, "digest")
        self._header = _FORMAT + _derive(key, "id")[:_KEY_ID_BYTES]

    def seal(self, plain: bytes, row: str) -> bytes:
        nonce = os.urandom(_NONCE_BYTES)
        return self._header + nonce + self._aes.encrypt(nonce, plain, self._binding(row))

    def open(self, sealed: bytes, row: str) -> bytes:
        header, body = sealed[: len(self._header)], memoryview(sealed)[len(self._header) :]
        try:
            if header == self._header:
                return self._aes.decrypt(body[:_NONCE_BYTES], body[_NONCE_BYTES:], self._binding(row))
        except (InvalidTag, ValueError):
            pass
        what = f"{row} of tenant {self._tenant_id}"
        # Every format has the key's id in the same place, which tells a newer one from noise.
        if header[:1] > _FORMAT and header[1:] == self._header[1:]:
            raise NewerFormat(f"{what} was sealed by a newer Atlas, in format {header[0]}. Upgrade Atlas to open it.")
        raise Unreadable(f"{what} does not open: it was altered, or moved from elsewhere.")

    def digest(self, value: str) -> str:
        """A name to find a row by, which says nothing without this tenant's key."""
        return keyed_hash(self._digest_key, value)

    def _binding(self, row: str) -> bytes:
        return self._header + f"{self._tenant_id}/{row}".encode()


def keyed_hash(key: bytes, value: str) -> str:
    return _derive(key, value)[:20].hex()


def _derive(key: bytes, purpose: str) -> bytes:
    # Not `hmac.digest`, which gives up Python's lock however short the text, and then queues for it.
    return hmac.new(key, purpose.encode(errors="replace"), "sha256").digest()

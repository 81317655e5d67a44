"""The server's working copy of what one visitor's browser keeps.

The browser holds *entries* (small JSON values) and, for each entry under `table/`, a file. It sends
the entries when a visit begins, and a file when a page asks for it. Changes made here wait in a
queue until the browser confirms that it has them. `keeper.py` and `keeper.js` carry the messages.
"""

import threading
from collections.abc import Callable, Mapping
from hashlib import blake2b
from typing import Any, TypeVar

TABLES = "table/"  # followed by the digest of the table's file
Result = TypeVar("Result")
_READINESS = "?"  # among the consulted prefixes, it stands for `is_complete`; no key starts with it


class FileOnItsWay(Exception):
    """The browser has been asked for a file. The page runs again when it arrives."""


def digest(content: bytes) -> str:
    return blake2b(content, digest_size=8).hexdigest()


class Store:
    def __init__(self) -> None:
        self.ready = False  # whether the browser has sent its entries
        self.refused = False  # whether it can keep them only until the tab closes
        self.revision = 0  # goes up whenever there is something to tell the browser
        self.session: dict[str, Any] = {}  # small things that need not outlast the visit
        self._entries: dict[str, Any] = {}
        self._defaults: dict[str, Any] = {}
        self._unconfirmed: dict[str, int] = {}  # changed keys, and the revision of each change
        self._consulted: set[str] = set()  # prefixes of the keys that this run has read
        self._files: dict[str, bytes] = {}
        self._wanted: str | None = None
        self._forgetting = False
        self._held: dict[str, tuple[object, Any]] = {}
        self._lock = threading.RLock()  # pages and requests run in different threads

    def begin_run(self) -> None:
        with self._lock:
            self._consulted.clear()

    def is_complete(self) -> bool:
        """Whether a missing entry is really missing. If not, the page will run again."""
        with self._lock:
            self._consulted.add(_READINESS)
            return self.ready

    def get(self, key: str) -> Any:
        with self._lock:
            self._consulted.add(key)
            return self._entries.get(key)

    def under(self, prefix: str) -> dict[str, Any]:
        """The entries whose keys start with `prefix`, by the rest of their keys."""
        with self._lock:
            self._consulted.add(prefix)
            return _under(self._entries, prefix)

    def put(self, key: str, value: Any) -> None:
        """`value` is anything that JSON can hold. None removes the entry."""
        with self._lock:
            if self._entries.get(key) == value:
                return
            self._entries[key] = value
            if value is None:
                del self._entries[key]
                if key.startswith(TABLES):
                    self._files.pop(key.removeprefix(TABLES), None)
                    self._held.clear()
            self.revision += 1
            self._unconfirmed[key] = self.revision

    def setdefault(self, key: str, value: Any) -> Any:
        """Until the browser has answered, `value` is provisional: the browser's own would win."""
        with self._lock:
            if self.get(key) is None and self.ready:
                self.put(key, value)
            if key in self._entries:
                return self._entries[key]
            return self._defaults.setdefault(key, value)

    def forget_everything(self) -> None:
        with self._lock:
            for part in (self._entries, self._unconfirmed, self._files, self._held, self.session):
                part.clear()
            self._forgetting = True
            self.revision += 1

    def add_file(self, content: bytes, entry: Any) -> None:
        with self._lock:
            self._files[name := digest(content)] = content
            self.put(TABLES + name, entry)
            self._drop_files(but=name)

    def file(self, name: str) -> bytes:
        with self._lock:
            if name in self._files:
                return self._files[name]
            self._wanted = name
            self.revision += 1
        raise FileOnItsWay

    def held(self, slot: str, key: object, make: Callable[[], Result]) -> Result:
        """`make()`, remembered until `slot` is asked for with another key. For large results,
        which would crowd the cache that all visitors share."""
        found = self._held.get(slot)
        if found is None or found[0] != key:
            found = None  # the old result must go before the new one is made
            self._held.pop(slot, None)
            found = self._held[slot] = key, make()
        result: Result = found[1]
        return result

    def last_held(self, slot: str) -> tuple[object, Any] | None:
        """Its key and its result."""
        return self._held.get(slot)

    def hold_only(self, slot: str) -> None:
        """Free the other large results, and the files that the browser can send again."""
        with self._lock:
            self._held = {name: each for name, each in self._held.items() if name == slot}
            self._drop_files(but=None)

    def _drop_files(self, but: str | None) -> None:
        self._files = {
            name: content
            for name, content in self._files.items()
            if (key := TABLES + name) in self._entries and (name == but or key in self._unconfirmed)
        }

    # The browser's side.

    def exchange(
        self, entries: Mapping[str, Any] | None, confirmed: int, refused: bool
    ) -> dict[str, Any]:
        """The browser has every change up to the revision `confirmed`. It sends `entries` at first,
        and again when another tab has changed them. The answer says what it should do next."""
        with self._lock:
            self._unconfirmed = {key: at for key, at in self._unconfirmed.items() if at > confirmed}
            outdated = refused != self.refused
            if entries is not None and not self._forgetting:
                outdated |= self._adopt(entries)
            self.refused = refused
            wanted, self._wanted = self._wanted, None
            return {
                "revision": self.revision,
                "changes": {key: self._entries.get(key) for key in self._unconfirmed},
                "wanted": wanted,
                "forget": self._forgetting,
                "rerun": outdated,
            }

    def _adopt(self, entries: Mapping[str, Any]) -> bool:
        """Whether the page that is showing depends on anything that this changes."""
        before, was_ready = self._entries, self.ready
        merged = {**entries, **{key: before.get(key) for key in self._unconfirmed}}
        self._entries = {key: value for key, value in merged.items() if value is not None}
        self.ready = True
        for key, value in self._defaults.items():
            self.put(key, self._entries.get(key, value))
        self._defaults.clear()
        return (not was_ready and _READINESS in self._consulted) or any(
            _under(before, prefix) != _under(self._entries, prefix) for prefix in self._consulted
        )

    def outgoing_file(self, name: str) -> bytes | None:
        return self._files.get(name)

    def receive_file(self, name: str, content: bytes) -> None:
        """A file that the browser has lost or damaged takes its entry with it."""
        intact = digest(content) == name
        with self._lock:
            if intact:
                self._files[name] = content
                self._drop_files(but=name)
            else:
                self.put(TABLES + name, None)


def _under(entries: Mapping[str, Any], prefix: str) -> dict[str, Any]:
    return {key[len(prefix) :]: value for key, value in entries.items() if key.startswith(prefix)}

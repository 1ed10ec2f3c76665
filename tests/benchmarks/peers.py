"""The programs that Foretype is timed against. `find` gives None for one that isn't installed."""

import ctypes
import shutil
import subprocess
from ctypes.util import find_library
from pathlib import Path


class KenLM:
    def __init__(self, lmplz, build_binary, query):
        self._lmplz, self._build_binary, self.query = lmplz, build_binary, query

    @classmethod
    def find(cls, folder=None):
        programs = [shutil.which(name, path=folder) for name in ("lmplz", "build_binary", "query")]
        return cls(*programs) if all(programs) else None

    def train(self, text, order, folder):
        arpa, binary = folder / "lmplz.arpa", folder / "lmplz.bin"
        options = ["-o", str(order), "-S", "8G", "-T", f"{folder}/", "--discount_fallback"]
        command = [self._lmplz, *options, "--text", text, "--arpa", arpa]
        subprocess.run(command, check=True, capture_output=True)
        self.build(arpa, binary)

    def build(self, arpa, binary, *options):
        command = [self._build_binary, *options, arpa, binary]
        subprocess.run(command, check=True, capture_output=True)


class Presage:
    """Through its C interface, as the system has it set up, but learning nothing."""

    SETTINGS = Path("/etc/presage.xml")

    def __init__(self, library, folder):
        settings = self.SETTINGS.read_text().replace("${HOME}/.presage", str(folder))
        own = folder / "presage.xml"
        own.write_text(settings.replace("<ONLINE_LEARNING>yes", "<ONLINE_LEARNING>no"))
        self._library, self._handle = library, ctypes.c_void_p()
        self._before, self._after = (ctypes.create_string_buffer(b"") for _ in range(2))
        getter = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)
        self._getters = before, after = (
            getter(lambda _: ctypes.addressof(self._before)),
            getter(lambda _: ctypes.addressof(self._after)),
        )
        handle = ctypes.byref(self._handle)
        if library.presage_new_with_config(before, None, after, None, bytes(own), handle):
            raise OSError("Presage would not start")

    @classmethod
    def find(cls, folder):
        name = find_library("presage")
        return cls(ctypes.CDLL(name), folder) if name and cls.SETTINGS.exists() else None

    def suggest(self, text, k):
        self._before = ctypes.create_string_buffer(text.encode())
        self._library.presage_config_set(self._handle, b"Presage.Selector.SUGGESTIONS", b"%d" % k)
        found = ctypes.POINTER(ctypes.c_char_p)()
        if self._library.presage_predict(self._handle, ctypes.byref(found)):
            raise OSError("Presage made no prediction")
        self._library.presage_free_string_array(found)

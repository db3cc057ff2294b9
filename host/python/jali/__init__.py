"""Jali, a programmable lattice cryptoprocessor: its assembler, firmware and simulators."""

from ._core import Activity, Core
from ._errors import Error, FaultError, InvalidError, SourceError, UsageError
from ._keys import Key, read_key, write_key
from ._methods import Encapsulation, KeyPair
from ._native import VERSION as _VERSION
from ._program import Diagnostic, Port, Program, assemble, builtin, builtin_names, load
from ._run import Result, run
from ._schemes import Dilithium, Falcon, MlDsa, MlKem, Ntru, NtruKem, NtruPke, Saber, SlhDsa
from ._session import ResidentKey, Session

__version__ = _VERSION

__all__ = [
    "Activity",
    "Core",
    "Diagnostic",
    "Dilithium",
    "Encapsulation",
    "Error",
    "Falcon",
    "FaultError",
    "InvalidError",
    "Key",
    "KeyPair",
    "MlDsa",
    "MlKem",
    "Ntru",
    "NtruKem",
    "NtruPke",
    "Port",
    "Program",
    "ResidentKey",
    "Result",
    "Saber",
    "Session",
    "SlhDsa",
    "SourceError",
    "UsageError",
    "assemble",
    "builtin",
    "builtin_names",
    "load",
    "read_key",
    "run",
    "write_key",
]

# Tracebacks and pickles then name what is public.
for _error in (Error, FaultError, InvalidError, SourceError, UsageError):
    _error.__module__ = __name__

"""Stand-ins for the other side's objects and classes.

Each class there has a mirror here, with the same name, bases and special methods. So `isinstance`,
`except` and the operators work on a proxy as they do on the object itself.
"""

import sys
import types
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import FunctionType, MethodType
from typing import Any, NamedTuple, Protocol

_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
BINARY = {f"__{side}{name}__" for name in _ARITHMETIC.split() for side in ("", "r", "i")}
BINARY |= {f"__{name}__" for name in ("eq", "ne", "lt", "le", "gt", "ge")}
_OTHERS = """
    call repr str bytes format hash bool len getitem setitem delitem contains iter next reversed
    enter exit neg pos abs invert int float complex index round trunc floor ceil fspath array
    await aiter anext aenter aexit
"""
SPECIAL = BINARY | {f"__{name}__" for name in _OTHERS.split()}
_OWN = {"__class__", "__copy__", "__deepcopy__", "__reduce_ex__", "_remote"}
_OWN_OF_AN_EXCEPTION = {"__traceback__", "__notes__", "with_traceback", "add_note"}
_OWN_OF_A_CLASS = _OWN | {"__name__", "__qualname__", "__mro__", "__bases__", "__module__", "mro"}
_OWN_OF_A_CLASS |= {"__subclasses__", "__flags__", "_mirrored"}
# numpy would read memory at whatever address the first two gave.
_NEVER = {"__array_interface__", "__array_struct__", "__array_ufunc__", "__array_function__"}
_HEAP_TYPE = 1 << 9


class Asker(Protocol):
    """Whatever has an operation carried out on the other side."""

    def ask(self, operation: str, *operands: Any) -> Any: ...


class MirroredClass(NamedTuple):
    """What a mirror knows of its class, besides what it can ask."""

    asker: Asker
    same: type | None  # the class of that name here, if it is a library's
    ancestors: tuple[type, ...]  # those of its ancestors that a library has here too


def mirrored(kind: type) -> MirroredClass:
    """From its dict, which a class has even while it is being made."""
    found: MirroredClass = vars(type)["__dict__"].__get__(kind)["_mirrored"]
    return found


def is_proxy(value: object) -> bool:
    return type(type(value)) is Mirror or type(value) is Mirror


class Mirror(type):
    """The type of each class that stands for one on the other side."""

    def __new__(cls, name: str, bases: tuple[type, ...], names: dict[str, Any]) -> Any:
        if "_mirrored" in names:
            return super().__new__(cls, name, bases, names)
        # A test derives a class of its own. It is made where its bases are.
        cell = names.pop("__classcell__", None)
        names.pop("__classdictcell__", None)
        asker = next(mirrored(base).asker for base in bases if type(base) is Mirror)
        made = asker.ask("subclass", name, bases, names)
        if cell is not None:
            cell.cell_contents = made
        return made

    def mro(cls) -> list[type]:
        """With a library's classes, such as Enum, whose own code must not run to make this one."""
        bases = vars(type)["__bases__"].__get__(cls)
        found = [*mirrored(cls).ancestors, *(one for base in bases for one in base.__mro__)]
        last = reversed({id(one): one for one in reversed(found)}.values())
        return [cls, *sorted(last, key=lambda one: (type(one) is not Mirror, one is not Proxy))]

    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        return mirrored(cls).asker.ask("call", cls, args, kwargs)

    def __getattribute__(cls, name: str) -> Any:
        if name in _OWN_OF_A_CLASS:
            return type.__getattribute__(cls, name)
        if name in _NEVER:
            raise AttributeError(name)
        return mirrored(cls).asker.ask("getattr", cls, name)

    def __setattr__(cls, name: str, value: Any) -> None:
        mirrored(cls).asker.ask("setattr", cls, name, value)

    def __delattr__(cls, name: str) -> None:
        mirrored(cls).asker.ask("delattr", cls, name)

    def __eq__(cls, other: object) -> bool:
        return cls is other or (other is not None and mirrored(cls).same is other)

    def __hash__(cls) -> int:
        return id(cls)

    def __bool__(cls) -> bool:
        return True

    def __dir__(cls) -> Any:
        return mirrored(cls).asker.ask("run", "builtins.dir", (cls,), {})

    # An Enum's class is a collection, and a generic class takes parameters.
    def __iter__(cls) -> Any:
        return mirrored(cls).asker.ask("run", "builtins.iter", (cls,), {})

    def __len__(cls) -> Any:
        return mirrored(cls).asker.ask("run", "builtins.len", (cls,), {})

    def __getitem__(cls, key: Any) -> Any:
        return mirrored(cls).asker.ask("run", "operator.getitem", (cls, key), {})


class Proxy:
    """An object that stayed on the other side."""

    def __init_subclass__(cls) -> None:
        pass

    def __del__(self) -> None:
        pass  # nor may a library's ancestor act on attributes that the other side chose

    def __getattribute__(self, name: str) -> Any:
        kind = type(self)
        if name == "__class__":
            return _class_shown(kind)
        if name in _OWN or (name in _OWN_OF_AN_EXCEPTION and issubclass(kind, BaseException)):
            return object.__getattribute__(self, name)
        if name in _NEVER:
            raise AttributeError(name)
        return mirrored(kind).asker.ask("getattr", self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _OWN_OF_AN_EXCEPTION and issubclass(type(self), BaseException):
            object.__setattr__(self, name, value)
        else:
            mirrored(type(self)).asker.ask("setattr", self, name, value)

    def __delattr__(self, name: str) -> None:
        mirrored(type(self)).asker.ask("delattr", self, name)

    def __dir__(self) -> Any:
        return mirrored(type(self)).asker.ask("run", "builtins.dir", (self,), {})

    def __copy__(self) -> Any:
        return mirrored(type(self)).asker.ask("run", "copy.copy", (self,), {})

    def __deepcopy__(self, _: object) -> Any:
        return mirrored(type(self)).asker.ask("run", "copy.deepcopy", (self,), {})


def _class_shown(kind: type) -> type:
    """`isinstance` accepts an object's `__class__` as well as its type."""
    builtin = (one.same for base in kind.__mro__ if type(base) is Mirror if (one := mirrored(base)))
    is_exception = issubclass(kind, BaseException)
    found = (one for one in builtin if one and not one.__flags__ & _HEAP_TYPE and not is_exception)
    return mirrored(kind).same or next(found, kind)


class _Member:
    """An entry in a mirror's dict, which is where operators and `super()` look."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __set_name__(self, owner: type, _: str) -> None:
        self._owner = owner

    def __get__(self, instance: object, _: type | None = None) -> Callable[..., Any]:
        owner, name = self._owner, self._name
        ask = mirrored(owner).asker.ask
        return lambda *args, **kwargs: ask("method", owner, name, (instance, *args), kwargs)


def members_of(kind: type) -> tuple[list[str], list[str]]:
    """The methods that a mirror of this class needs, and those that the class has turned off."""
    own = vars(kind)
    inherited = [name for name in SPECIAL if any(name in vars(base) for base in kind.__mro__)]
    plain = [n for n in own if type(own[n]) is FunctionType and not n.startswith("__")]
    off = [name for name in inherited if getattr(kind, name, None) is None]
    return sorted({*inherited, *plain, "__init__"}.difference(off)), sorted(off)


def make_mirror(
    asker: Asker,
    module: str,
    name: str,
    bases: Iterable[type],
    methods: Iterable[str],
    turned_off: Iterable[str],
) -> type:
    same = library_class(module, name)
    mirrors: list[type] = [base for base in bases if type(base) is Mirror]
    errors = [same] if same and is_plain_exception(same) else []
    ancestors = tuple(filter(_has_no_slots, same.__mro__[:-1] if same else ()))
    wanted = {n for n in methods if n in SPECIAL or n == "__init__" or not n.startswith("__")}
    wanted |= {n for n in SPECIAL for one in ancestors if n in vars(one)}
    names: dict[str, Any] = {n: _Member(n) for n in wanted - _OWN_OF_A_CLASS}
    names |= dict.fromkeys(SPECIAL.intersection(turned_off))
    if same is BaseException:
        errors = [BaseException]
    if same is FunctionType:
        names["__get__"] = lambda f, owner, _=None: f if owner is None else MethodType(f, owner)
    names |= {"__module__": module, "__qualname__": name}
    names["_mirrored"] = MirroredClass(asker, same, ancestors)
    mirror: type = Mirror(name.rpartition(".")[2], (*(mirrors or [Proxy]), *errors), names)
    return mirror


def make_proxy(kind: type) -> Any:
    if type(kind) is not Mirror:
        raise TypeError("only a mirror has proxies")
    builtin = next(base for base in kind.__mro__ if not base.__flags__ & _HEAP_TYPE)
    return builtin.__new__(kind)  # type: ignore[call-overload]


def _has_no_slots(kind: type) -> bool:
    """Whether its instances are laid out in memory as a proxy is."""
    is_plain = all(one.__flags__ & _HEAP_TYPE for one in kind.__mro__[:-1])
    return is_plain and not kind.__itemsize__ and kind.__basicsize__ <= Proxy.__basicsize__


def is_plain_exception(kind: type) -> bool:
    """One that fails a test, and cannot end a run or stand for a fault of the grader's."""
    is_ours = kind.__module__.partition(".")[0] in ("grader", "_pytest", "pytest", "bdb")
    return kind is SystemExit or (issubclass(kind, Exception) and not is_ours)


def library_class(module: str, name: str) -> type | None:
    """Imports nothing, and runs nothing."""
    if module == "builtins":  # where functions and generators claim to be, but are not
        kinds = (one for one in vars(types).values() if isinstance(one, type))
        if found := next((one for one in kinds if one.__name__ == name), None):
            return found
    with suppress(KeyError, TypeError):
        named: type = vars(sys.modules[module])[name]
        if issubclass(type(named), type) and not is_proxy(named):
            return named
    return None

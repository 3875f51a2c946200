"""Finding a file's class, methods and parameters from its syntax alone. Nothing is run."""

import ast
import functools
import math
import operator
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from cognarium.core.base.values import listed
from cognarium.core.definitions import Definition, Mistake, MistakesError, Parameter
from cognarium.core.settings import LONGEST_PARAMETER_NAME, is_parameter_name

Methods = Mapping[str, tuple[str, ...]]  # each one's arguments, after self
NO_METHODS: Methods = MappingProxyType({})
ARITHMETIC: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
LARGEST_WHOLE = 2**53 - 1


class UserClass(NamedTuple):
    """What a file's text says of its class."""

    name: str
    line: int
    about: str  # its docstring, or else the file's
    parameters: tuple[Parameter, ...]
    # For each known method that it has, the line of its only `return`, or else of its `def`.
    answer_lines: Mapping[str, int]


class Argument(NamedTuple):
    """One of a constructor's arguments."""

    name: str
    line: int
    annotation: ast.expr | None
    default: ast.expr | None
    takes_keyword: bool = True


@functools.lru_cache(32)  # each run of a study asks again
def parsed(text: str, file_name: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, file_name)
            compile(tree, file_name, "exec", dont_inherit=True)  # finds a stray `return`
    except SyntaxError as error:
        mistake = Mistake(error.lineno or 0, f"{type(error).__name__}: {error.msg}")
    except ValueError:
        mistake = Mistake(text.count("\n", 0, text.find("\0")) + 1, "it holds a null character")
    except (RecursionError, MemoryError):
        mistake = Mistake(0, "it is nested too deeply for Python to read")
    else:
        return tree
    raise MistakesError(file_name, [mistake])


def number_in(node: ast.expr | None, constants: Mapping[str, int | float]) -> int | float | None:
    """The value of a number, of a constant of the file's, or of sums and products of them."""
    number: Any = None
    try:
        match node:
            case ast.Constant(value=value) if type(value) in (int, float):
                number = value
            case ast.Name(id=name):
                number = constants.get(name)
            case ast.UnaryOp(op=op, operand=only):
                number = ARITHMETIC[type(op)](number_in(only, constants))
            case ast.BinOp(left=left, op=op, right=right):
                number = ARITHMETIC[type(op)](*(number_in(x, constants) for x in (left, right)))
    except (KeyError, TypeError, ArithmeticError, RecursionError):
        return None
    if isinstance(number, int):
        return number if abs(number) <= LARGEST_WHOLE else None
    return number if number is not None and math.isfinite(number) else None


def constants_of(tree: ast.Module) -> dict[str, int | float]:
    """The numbers that the file's top level names, if nothing else is ever given those names."""
    stored = [n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
    once = {name for name, count in Counter(stored).items() if count == 1}
    constants: dict[str, int | float] = {}
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                if name in once and (number := number_in(value, constants)) is not None:
                    constants[name] = number
    return constants


def lineages_in(tree: ast.Module) -> dict[str, list[ast.ClassDef]]:
    """Each class, followed by those of the file that it inherits from."""
    lineages: dict[str, list[ast.ClassDef]] = {}
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            bases = (lineages.get(base.id, []) for base in node.bases if isinstance(base, ast.Name))
            lineages[node.name] = [node, *dict.fromkeys(each for base in bases for each in base)]
    return lineages


def methods_of(lineage: list[ast.ClassDef]) -> dict[str, ast.FunctionDef]:
    nodes = (node for each in reversed(lineage) for node in each.body)
    return {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}


def signature(name: str, arguments: tuple[str, ...]) -> str:
    return f"{name}({', '.join(('self', *arguments))})"


def the_lineage(tree: ast.Module, methods: Methods, file_name: str) -> list[ast.ClassDef]:
    """Any other class must be a base of this one, or a helper with fewer of the methods."""
    lineages = list(lineages_in(tree).values())
    if not lineages:
        wanted = listed([signature(*each) for each in methods.items()])
        raise MistakesError(file_name, [Mistake(1, f"it needs a class with {wanted}")])
    bases = {base for lineage in lineages for base in lineage[1:]}
    leaves = [lineage for lineage in lineages if lineage[0] not in bases]
    counts = [len(methods.keys() & methods_of(lineage).keys()) for lineage in leaves]
    first, *others = (each for each, n in zip(leaves, counts, strict=True) if n == max(counts))
    if others:
        cause = f"the file must hold one class that plays, and it has {first[0].name} already"
        raise MistakesError(file_name, [Mistake(other[0].lineno, cause) for other in others])
    return first


def can_take(method: ast.FunctionDef, count: int) -> bool:
    if method.decorator_list:  # which may change what it takes
        return True
    given = method.args
    most = len(given.posonlyargs) + len(given.args)
    has_room = count <= most or given.vararg is not None
    return has_room and most - len(given.defaults) <= count and None not in given.kw_defaults


def constructor_arguments(lineage: list[ast.ClassDef]) -> Iterator[Argument]:
    if constructor := methods_of(lineage).get("__init__"):
        given = constructor.args
        ordered = [*given.posonlyargs, *given.args]
        defaults = [None] * (len(ordered) - len(given.defaults)) + [*given.defaults]
        pairs = zip([*ordered, *given.kwonlyargs], defaults + given.kw_defaults, strict=True)
        for each, default in list(pairs)[1:]:
            takes_keyword = each not in given.posonlyargs
            yield Argument(each.arg, each.lineno, each.annotation, default, takes_keyword)
        return
    for each_class in reversed(lineage):
        is_dataclass = any("dataclass" in ast.unparse(d) for d in each_class.decorator_list)
        for node in each_class.body if is_dataclass else ():
            match node:
                case ast.AnnAssign(ast.Name(name), kind, default):
                    if "ClassVar" not in ast.unparse(kind):
                        yield Argument(name, node.lineno, kind, default)


def answer_line(method: ast.FunctionDef) -> int:
    lines = [node.lineno for node in ast.walk(method) if isinstance(node, ast.Return)]
    return lines[0] if len(lines) == 1 else method.lineno


def read_class(
    definition: Definition, methods: Methods, optional: Methods = NO_METHODS
) -> UserClass:
    """Raises `MistakesError`, with every mistake that the text alone shows."""
    tree = parsed(definition.text, definition.file_name)
    lineage = the_lineage(tree, methods, definition.file_name)
    found, defined, mistakes = lineage[0], methods_of(lineage), []
    known = {**methods, **optional}
    for name, arguments in known.items():
        wanted = signature(name, arguments)
        if name in methods and name not in defined:
            mistakes.append(Mistake(found.lineno, f"{found.name} needs the method {wanted}"))
        elif name in defined and not can_take(defined[name], 1 + len(arguments)):
            mistakes.append(Mistake(defined[name].lineno, f"this method must be {wanted}"))
    constants, parameters = constants_of(tree), dict[str, Parameter]()
    for argument in constructor_arguments(lineage):
        name, number = argument.name, number_in(argument.default, constants)
        if argument.default is None:
            cause = f"{name} needs a default, such as {name}=0.5"
            mistakes.append(Mistake(argument.line, cause))
        elif number is not None and argument.takes_keyword:
            is_float = (
                isinstance(argument.annotation, ast.Name) and argument.annotation.id == "float"
            )
            parameter = Parameter(name, float(number) if is_float else number)
            if (earlier := parameters.get(name.lower(), parameter).name) != name:
                cause = f"{name} and {earlier} would be one setting, since settings ignore capitals"
                mistakes.append(Mistake(argument.line, cause))
            elif not is_parameter_name(name.lower()):
                cause = f"a parameter's name may have at most {LONGEST_PARAMETER_NAME} letters"
                mistakes.append(Mistake(argument.line, cause))
            parameters[name.lower()] = parameter
    if mistakes:
        raise MistakesError(definition.file_name, mistakes)
    about = ast.get_docstring(found) or ast.get_docstring(tree) or ""
    lines = {name: answer_line(defined[name]) for name in known if name in defined}
    return UserClass(found.name, found.lineno, about, tuple(parameters.values()), lines)

"""Compiles ahead, so that a phone need not. It runs in Pyodide, whose bytecode it must match."""

import ast
import json
import marshal
import sys
import zipfile
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path

# These never read their own functions' annotations, each of which is compiled to a function.
ONLY_FOR_CHECKERS = {"alembic", "babel", "click", "flask", "jinja2", "sqlalchemy", "werkzeug"}
_NEVER_TRUE = {"TYPE_CHECKING", "t.TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'"}
_OVERLOAD = {"overload", "t.overload", "typing.overload"}
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """At any depth, apart from those that cannot run."""
    yield node
    if isinstance(node, ast.If) and ast.unparse(node.test) in _NEVER_TRUE:
        node.body = [ast.copy_location(ast.Pass(), node)]
    for block in _BLOCKS:
        for statement in getattr(node, block, ()):
            yield from _statements(statement)


def _imported(statement: ast.AST, package: str) -> list[str]:
    """What follows `from … import` may be a module too."""
    if isinstance(statement, ast.Import):
        return [alias.name for alias in statement.names]
    if isinstance(statement, ast.ImportFrom):
        module = resolve_name("." * statement.level + (statement.module or ""), package)
        return [f"{module}.{alias.name}" for alias in statement.names]
    return []


def _drop_types(statement: ast.AST) -> None:
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef):
        statement.returns = None
        for argument in ast.iter_child_nodes(statement.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
    if isinstance(statement, ast.Module | ast.ClassDef):
        statement.body = [
            ast.copy_location(ast.Pass(), each) if _is_overload(each) else each
            for each in statement.body
        ]


def _is_overload(statement: ast.stmt) -> bool:
    decorators = statement.decorator_list if isinstance(statement, ast.FunctionDef) else []
    return not _OVERLOAD.isdisjoint(map(ast.unparse, decorators))


def _compile_folder(folder: Path) -> None:
    """Without docstrings. It also lists what each module imports, for reach.py."""
    imports: dict[str, list[str]] = {}
    for source in sorted(folder.rglob("*.py")):
        name = source.relative_to(folder)
        tree = ast.parse(source.read_bytes(), name)
        imports[str(name)] = []
        for statement in _statements(tree):
            imports[str(name)] += _imported(statement, ".".join(name.parent.parts))
            if name.parts[0] in ONLY_FOR_CHECKERS:
                _drop_types(statement)
        # Alembic looks for migrations by their suffix.
        if "migrations" not in name.parts:
            code = compile(tree, name, "exec", optimize=2, dont_inherit=True)
            # A file with no source beside it needs no time in its header.
            source.with_suffix(".pyc").write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
            source.unlink()
    (folder / "imports.json").write_text(json.dumps(imports))


def libraries() -> None:
    [stdlib] = [path for path in sys.path if path.endswith(".zip")]
    with zipfile.ZipFile(stdlib) as sources:
        sources.extractall("/kept/stdlib")
    _compile_folder(Path("/kept/stdlib"))
    _compile_folder(Path("/kept/libraries"))


def app() -> None:
    _compile_folder(Path("/app"))
    sys.path[:0] = ["/app", "/kept/libraries"]
    from scorekeeper.pocket.host import Pocket

    templates = Pocket("/tmp/games.sqlite3", "https://phone/", "/app/compiled").app.jinja_env
    for name in templates.list_templates():
        templates.get_template(name)

"""What a build step would do: a module and its imports as one script, without comments or indents.

It reads the scripts as Biome formats them, and refuses an import or export that it cannot follow.
"""

import re
from collections.abc import Callable, Iterable
from posixpath import dirname, normpath

Read = Callable[[str], str]

_COMMENT = re.compile(r"^ *(?://.*|/\*(?s:.*?)\*/)|/\*\* @.*?\*/", re.M)
_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"(\.[^"]+)";', re.M)
_EXPORT = re.compile(
    r"^export ((?:async function|function|class|const) (?:\[([\w\s,]+)\]|(\w+)))", re.M
)
_UNKNOWN = re.compile(r"^(?:import|export|await)\b.*|\bimport[(.].*", re.M)
# Every script of a page shares this, so a module that two of them hold still runs once.
_MODULES = """const modules = (globalThis[Symbol.for("modules")] ??= {});
const use = (name) => (modules[name].exports ??= modules[name]());
"""


def bare(source: str) -> str:
    """A script or a stylesheet. Lines stay apart, so no string may run over a line's end."""
    return "\n".join(filter(None, map(str.strip, _COMMENT.sub("", source).splitlines())))


def graph(first: str, read: Read) -> list[str]:
    """A module and all that it imports, however indirectly."""
    found: dict[str, None] = {}

    def visit(*chain: str) -> None:
        if chain[-1] in chain[:-1]:
            raise ValueError(f"These import each other: {', '.join(chain)}")
        if chain[-1] not in found:
            for _, path in _IMPORT.findall(read(chain[-1])):
                visit(*chain, _beside(chain[-1], path))
            found[chain[-1]] = None

    visit(first)
    return list(found)


def definitions(modules: Iterable[str], read: Read) -> str:
    """A script that makes these modules known, and runs none of them."""
    return _MODULES + "".join(_definition(name, read(name)) for name in modules)


def running(name: str, read: Read) -> str:
    """The line that runs a module, and exports what it does."""
    return f'export const {{{_exports(read(name))}}} = use("{name}");\n'


def _definition(name: str, source: str) -> str:
    def using(found: re.Match[str]) -> str:
        names = f"const {found[1].replace(' as ', ': ')} = " if found[1] else ""
        return f'{names}use("{_beside(name, found[2])}");'

    source = _COMMENT.sub("", source)
    imports = "".join(map(using, _IMPORT.finditer(source)))
    body = _EXPORT.sub(r"\1", _IMPORT.sub("", source))
    if unknown := _UNKNOWN.search(body):
        raise ValueError(f"{name} cannot be bundled: {unknown[0]}")
    code = bare(f"{imports}\n{body}")
    return f'modules["{name}"] ??= () => {{\n{code}\nreturn {{{_exports(source)}}};\n}};\n'


def _exports(source: str) -> str:
    return ", ".join(several or one for _, several, one in _EXPORT.findall(source))


def _beside(module: str, path: str) -> str:
    return normpath(f"{dirname(module)}/{path}")

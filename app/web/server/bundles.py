"""Sends a JavaScript module together with everything that it imports, as one file.

Each module becomes a block that stores its exports in a registry, which all of a page's files use.
So a module runs once, whichever file brings it. A bundle imports nothing, so a page can retry it.

This is no parser. It rewrites the few forms of `import` and `export` that static/ uses. A module
that needs anything else, or that is part of an import cycle, is sent as it is written. The browser
then loads that module's imports in the ordinary way, which only takes more requests.
"""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

_IMPORT = re.compile(r'^(import|export) \{([\w\s,$]*)\} from "(\.\.?/[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(
    r"^export (?=(?:async function|function|class) ([\w$]+)|const ([\w$]+) =)", re.MULTILINE
)
_DEFAULT_EXPORT = re.compile(r"^export default (?=\{)", re.MULTILINE)
# Comments that begin a line are a third of what a phone would download.
_LEADING_COMMENT = re.compile(r"^ *(/\*\*.*?\*/|//[^\n]*)\n?", re.DOTALL | re.MULTILINE)
_COMMENT = re.compile(r"/\*\*.*?\*/", re.DOTALL)
# `var` would escape from its block. An `import()` of a literal path would look in the wrong folder.
_UNSUPPORTED = re.compile(
    r"""(^|[;{}(])\s*(export|import|var)[\s{*"']|\bimport\(\s*["'`]""", re.MULTILINE
)

# A page starts with one of these. Any other script can count on the page's `main.js` having run.
_FIRST_SCRIPTS = ("/main.js", "/early.js")
# Each of these is only ever loaded after another script, so it can count on that one too.
_LOADED_AFTER = {
    "shell/room/lobby_and_match.js": "shell/main.js",
    "shell/club/club.js": "shell/room/lobby_and_match.js",
}


class _Unsupported(Exception):
    pass


@dataclass(frozen=True)
class _Module:
    body: str
    imports: dict[str, set[str]]
    """Each imported module, with the names that are taken from it."""
    exports: dict[str, str]
    """Each exported name, with the name that it has inside the module."""


def bundle(files: Mapping[str, bytes], name: str) -> bytes:
    try:
        modules = _with_imports(files, name)
    except _Unsupported:
        return files[name]
    own = modules[name]
    if not own.imports and not own.exports:
        return files[name]  # It may be a classic script.
    loaded = _loaded_before(files, name)
    lines = ["const $modules = (globalThis.tableeModules ??= {});"]
    lines += [_block(each, module, name) for each, module in modules.items() if each not in loaded]
    for n, export in enumerate(own.exports):
        lines.append(f'const ${n} = $modules["{name}"].{export}; export {{ ${n} as {export} }};')
    return "\n".join(lines).encode()


def _loaded_before(files: Mapping[str, bytes], name: str) -> set[str]:
    """The modules that a page is sure to have by the time it runs this script."""
    if name.endswith(_FIRST_SCRIPTS):
        return set()
    try:
        if earlier := _LOADED_AFTER.get(name):
            return set(_with_imports(files, earlier)) | _loaded_before(files, earlier)
        pages = [set(_with_imports(files, each)) for each in files if each.endswith("/main.js")]
    except _Unsupported:
        return set()
    return set.intersection(*pages) if pages else set()


def _with_imports(files: Mapping[str, bytes], name: str) -> dict[str, _Module]:
    """A module and all that it imports, directly or not, in the order in which they run."""
    found: dict[str, _Module] = {}

    def add(each: str, importers: tuple[str, ...]) -> None:
        if each in importers or each not in files:
            raise _Unsupported
        if each not in found:
            module = _rewrite(each, files[each])
            for imported, names in module.imports.items():
                add(imported, (*importers, each))
                if not names <= found[imported].exports.keys():
                    raise _Unsupported
            found[each] = module

    add(name, ())
    return found


@cache
def _rewrite(name: str, source: bytes) -> _Module:
    imports: dict[str, set[str]] = {}
    exports: dict[str, str] = {}
    bindings: list[str] = []

    def take_import(found: re.Match[str]) -> str:
        keyword, names, path = found.groups()
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
        imports.setdefault(imported, set()).update(re.findall(r"(?:^|,)\s*([\w$]+)", names))
        bindings.append(f'const {{{names.replace(" as ", ": ")}}} = $modules["{imported}"];')
        if keyword == "export":
            exports.update((each, each) for each in re.findall(r"([\w$]+)\s*(?:,|$)", names))
        return ""

    def take_export(found: re.Match[str]) -> str:
        declared = found[1] or found[2]
        exports[declared] = declared
        return ""

    body = _LEADING_COMMENT.sub("", source.decode(errors="replace"))
    body = _EXPORT.sub(take_export, _IMPORT.sub(take_import, body))
    body, has_default = _DEFAULT_EXPORT.subn("const $default = ", body)
    if has_default:
        exports["default"] = "$default"
    if _UNSUPPORTED.search(_COMMENT.sub("", body)):
        raise _Unsupported
    return _Module("\n".join([*bindings, body]), imports, exports)


def _block(name: str, module: _Module, bundle_name: str) -> str:
    path = "../" * bundle_name.count("/") + name
    body = module.body.replace("import.meta.url", f'new URL("{path}", import.meta.url).href')
    exports = ", ".join(f"{outer}: {inner}" for outer, inner in module.exports.items())
    return f'if (!$modules["{name}"]) {{\n{body}\n;$modules["{name}"] = {{ {exports} }};\n}}'

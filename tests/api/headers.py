"""What the public headers in a folder declare."""

import re
from pathlib import Path


def declarations(folder):
    text = "".join(path.read_text() for path in sorted(Path(folder).glob("*.h")))
    return re.sub(r"/\*.*?\*/|^#.*?$", "", text, flags=re.S | re.M)


def structs(folder):
    """The names of the members of each struct, by its name."""
    found = {}
    pattern = r"typedef struct \w+ \{(.*?)\n\} (\w+);"
    for body, name in re.findall(pattern, declarations(folder), re.S):
        body = re.sub(r"\(\*(\w+)\)\(.*?\)", r" \1", body, flags=re.S)
        while re.search(r"[{\[]", body):
            body = re.sub(r"\{[^{}]*\}|\[.*?\]", "", body)
        found[name] = re.findall(r"(\w+)\s*[,;]", body)
    return found


def functions(folder):
    """Each function's result, name, and the type and name of each of its parameters."""
    pattern = r"XPSC_(?:API|CHECKED)\s+([^;(]*?)(xpsc_\w+)\(([^;]*)\);"
    for result, name, text in re.findall(pattern, declarations(folder)):
        parameters = []
        for parameter in [] if text == "void" else text.split(","):
            kind, word, array = re.fullmatch(
                r"(.*?)(\w+)(\[.*\])?", " ".join(parameter.split())
            ).groups()
            parameters.append(((kind + "*" * bool(array)).strip(), word))
        yield result.strip(), name, parameters

"""One word means one thing: a public class, alias or constant has a name that no other module defines."""

import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent


def public_names(source):
    for node in ast.parse(source).body:
        match node:
            case ast.Assign(value=ast.Call(func=ast.Name("TypeVar"))):
                continue
            case ast.ClassDef(name) | ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)) if name[0].isupper():
                yield name


def test_no_two_modules_define_one_name():
    homes = defaultdict(set)
    for path in [*ROOT.glob("core/**/*.py"), *ROOT.glob("chatbio_gui/**/*.py")]:
        for name in public_names(path.read_text("utf-8")):
            homes[name].add(path.relative_to(ROOT).as_posix())
    assert {"Case", "LAYOUTS"} <= set(homes)
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}

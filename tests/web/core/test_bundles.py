import re
import shutil
import subprocess

import pytest

from scorekeeper.web.core import assets, bundles
from tests.support.databases import need

COUNTER = """/**
 * Counts.
 */
let count = 0;
// Not a comment below.
export const [SITE, STARS] = ["http://table.test", "image/*"];
export function next(/** @type {number} */ by) {
  return (count += by);
}
"""
SOURCES = {
    "core/counter.js": COUNTER,
    "a/one.js": 'import { next } from "../core/counter.js";\nconsole.log(next(1));\n',
    "a/two.js": 'import {\n  next as more,\n  SITE,\n  STARS,\n} from "../core/counter.js";\n'
    'import "./one.js";\nconsole.log(more(2), SITE, STARS);\n',
}


def node(*arguments):
    need(shutil.which("node"), "Running a script needs Node.js.")
    return subprocess.check_output(["node", *arguments], text=True)


def test_a_module_that_two_scripts_hold_runs_once_and_keeps_one_state(tmp_path):
    read = SOURCES.__getitem__
    for name in ("one", "two"):
        module = f"a/{name}.js"
        code = bundles.definitions(bundles.graph(module, read), read)
        assert "Counts" not in code
        assert "@type" not in code
        (tmp_path / f"{name}.mjs").write_text(code + bundles.running(module, read))
    (tmp_path / "page.mjs").write_text('import "./one.mjs"; import "./two.mjs";')
    assert node(tmp_path / "page.mjs").split() == ["1", "3", "http://table.test", "image/*"]


@pytest.mark.parametrize(
    "source",
    ["export let n = 0;", "export default 1;", 'import * as b from "./b.js";', 'import("./b.js");'],
)
def test_what_cannot_be_bundled_is_named(source):
    with pytest.raises(ValueError, match=r"a\.js cannot be bundled"):
        bundles.definitions(["a.js"], lambda _: source)


def test_modules_that_import_each_other_are_named():
    sources = {"x/a.js": 'import "./b.js";', "x/b.js": 'import "./a.js";'}
    with pytest.raises(ValueError, match=r"x/a\.js, x/b\.js"):
        bundles.graph("x/a.js", sources.__getitem__)


def test_every_script_that_a_page_can_ask_for_parses(ana, tmp_path):
    for place, name in enumerate(name for name in assets.fetched() if name.startswith("js/")):
        code = ana.get(f"/static/{assets.release()}/{name}").text
        assert [line for line in code.splitlines() if line.count("`") % 2] == []
        (tmp_path / f"{place}.js").write_text(code, encoding="utf-8")
    parse = """for (const name of fs.readdirSync(process.argv[1]).filter((n) => /js$/.test(n))) {
      new vm.SourceTextModule(fs.readFileSync(path.join(process.argv[1], name), "utf8"));
      console.log(name);
    }"""
    parsed = node("--experimental-vm-modules", "--no-warnings", "-e", parse, tmp_path)
    assert len(parsed.split()) == place + 1


def test_a_board_comes_in_five_responses_of_under_45_kb_and_all_are_kept_for_offline(ana):
    gzip = {"Accept-Encoding": "gzip"}
    ana.start("Ana", "Ben", "Cy", "Di", "Eli", "Flo")
    ana.score(*["x50 m0 x60 x70 x80 x90"] * 3)
    board = ana.get("", headers=gzip)
    files = set(re.findall(r'(?:src|href)="(/static/[^"]+)"', board.text))
    assert {file.split("/", 3)[3] for file in files} <= {*assets.fetched()}
    replies = [board, *(ana.get(file, headers=gzip) for file in files)]
    assert len(replies) == 5
    headers = sum(len(name + value) + 4 for r in replies for name, value in r.headers.items())
    assert headers + sum(int(reply.headers["Content-Length"]) for reply in replies) < 45_000

"""The package that `npm pack` builds, in a new project outside the checkout."""

import re
import subprocess

import bgvision
from bgvision.app.bundle import copy_sources
from bgvision.cli import main

QUIETLY = ("--prefer-offline", "--no-audit", "--no-fund")
TYPED_USE = """import { type Advice, advise, loadEngine, parseId } from "bgvision-kit";
export const advice: Advice = await advise(await loadEngine("/kit/"), parseId(""));
// @ts-expect-error
advice.noSuchField;"""


def test_the_readmes_example_reads_a_photo_and_advises_and_the_types_hold(program, tmp_path, browser, serve, seat):
    def run(folder, *command):
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        assert result.returncode == 0, result.stdout + result.stderr

    npm, web, project = program("npm"), tmp_path / "web", tmp_path / "project"
    copy_sources(web)
    project.mkdir()
    run(web / "core", npm, "ci", "--ignore-scripts", *QUIETLY)
    run(web / "core", npm, "pack", "--pack-destination", project)
    (project / "package.json").write_text('{"type": "module"}')
    run(project, npm, "install", next(project.glob("*.tgz")), *QUIETLY)

    readme = (project / "node_modules" / "bgvision-kit" / "README.md").read_text(encoding="utf-8")
    (project / "example.js").write_text(re.search(r"```js\n(.*?)```", readme, re.S)[1])
    (project / "typed.ts").write_text(TYPED_USE)
    (project / "seat.jpg").write_bytes(seat.read_bytes())
    tools = web / "node_modules" / ".bin"
    run(project, tools / "tsc", "typed.ts", "--noEmit", "--strict", "--skipLibCheck", "--module", "preserve")
    run(project, tools / "esbuild", "example.js", "--bundle", "--format=esm", "--outfile=bundle.js")
    assert main(["export", str(project / "kit")]) == 0

    page = browser.new_page()
    page.goto(f"{serve(project)}package.json")
    script = "async () => (await import('/bundle.js')).adviceFor(await (await fetch('/seat.jpg')).blob())"
    answer, expected = page.evaluate(script), bgvision.analyze(seat)
    assert tuple(answer["game"]["layout"][:24]) == expected.layout.top + expected.layout.bottom
    assert answer["advice"]["plays"][0]["notation"] == expected.moves[0].notation
    page.close()

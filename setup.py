"""Put the corpus and the built phone app into the wheel, so that `bgvision app` needs neither Node.js nor a network.

Where the app cannot be built, the wheel holds its sources instead. BGVISION_RELEASE=1 makes that an error.
"""

import os
import runpy
import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithApp(build_py):
    def run(self) -> None:
        super().run()
        if self.editable_mode:
            return
        shutil.rmtree(reference := Path(self.build_lib, "bgvision", "mobile_export", "reference"), ignore_errors=True)
        shutil.copytree("corpus", reference)
        bundling = runpy.run_path(str(Path("bgvision", "app", "bundle.py").resolve()))
        target = Path(self.build_lib, "bgvision", "app", bundling["PREBUILT"].name).resolve()
        sources = target.with_name(bundling["UNBUILT"].name)
        for stale in (target, sources):
            shutil.rmtree(stale, ignore_errors=True)
        try:
            bundling["bundle"](target)
        except (bundling["BundleError"], OSError) as error:
            problem = f"The app could not be built, which needs Node.js 20 or later and a network: {error}"
            if os.environ.get("BGVISION_RELEASE"):
                raise SystemExit(problem) from None
            self.warn(problem)
            bundling["copy_sources"](sources)


setup(cmdclass={"build_py": BuildWithApp})

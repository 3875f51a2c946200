"""Try Cognarium as it is installed, outside the checkout, in a real window. For Linux.

    python3 packaging/launch.py trial bundle|wheel|git

It needs Xvfb and xdotool, and takes some minutes. Pictures of the window go to build/trial.
"""

import argparse
import shutil
import tempfile
import time
from pathlib import Path

from tests.installed import checks, routes
from tests.installed.visitor import Visitor, virtual_screen

ROUTES = {"bundle": routes.bundle, "wheel": routes.wheel, "git": routes.git}


def main():
    parser = argparse.ArgumentParser(prog="launch.py trial", description=__doc__)
    parser.add_argument("route", choices=ROUTES)
    route = parser.parse_args().route
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        parser.error(f"install {' and '.join(missing)} first")
    pictures = routes.CHECKOUT / "build" / "trial" / route
    shutil.rmtree(pictures, ignore_errors=True)
    pictures.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder, virtual_screen() as display:
        Path(folder).chmod(0o755)
        began = time.monotonic()
        installed = ROUTES[route](Path(folder, "Logiciels partagés (Åsa’s 100%)"))
        print(f"installed {installed.megabytes:.0f} MB in {time.monotonic() - began:.0f} s")
        visitor = Visitor(installed, Path(folder, "José Ñandú"), display, pictures)
        chosen = checks.EVERYWHERE + (checks.BUNDLE_ONLY if route == "bundle" else ())
        for check in chosen:
            began = time.monotonic()
            remark = check(visitor) or ""
            visitor.assert_no_complaint()
            name = check.__name__.replace("_", " ")
            print(f"ok {time.monotonic() - began:4.0f} s  {name}  {remark}", flush=True)
    print(f"{len(chosen)} passed, 0 failed")


if __name__ == "__main__":
    main()

"""Build the course as a static site, in every language or in one."""

import argparse
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from knnlearn._language import known, using
from tools.site import drawing
from tools.site.build import ROOT, build
from tools.site.languages import folder


def main():
    parser = argparse.ArgumentParser(prog="run.py site", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "site")
    parser.add_argument("--language", choices=known(), help="build only this one")
    parser.add_argument("--repository", metavar="URL", help="where a reader can get the notebooks")
    args = parser.parse_args()
    out, chosen = args.folder, [args.language] if args.language else known()
    for language in chosen:
        print(f"Drawing the labs in {language}.", file=sys.stderr)
        with using(language):
            drawing.draw(drawing.find(ROOT), folder(out, language))
    print("Writing the pages.", file=sys.stderr)
    # A fresh process for each language, as Sphinx changes global state.
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(None, spawn, max_tasks_per_child=1) as pool:
        write = partial(build, out, ROOT, coming=chosen, repository=args.repository)
        if not all(pool.map(write, chosen)):
            sys.exit("The site has the warnings above.")
    print(f"Open {folder(out, chosen[0]) / 'index.html'}")


if __name__ == "__main__":
    try:
        main()
    except drawing.LabError as error:
        sys.exit(str(error))

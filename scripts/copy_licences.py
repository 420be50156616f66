#!/usr/bin/env python3
"""copy_licences.py FOLDER FILE...: copies the licences of the conda packages that those files come from into FOLDER.

It adds those of the packages that are compiled into fulgor, and lists them all in FOLDER/README.txt.
"""

import json
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

COMPILED_IN = {
    "cli11",
    "highfive",
    "indicators",
    "nanobind",
    "nlohmann_json",
    "plotly",
    "tomlplusplus",
    "xsimd",
    "xxhash",
}
COMPILED_IN |= {"font-ttf-noto", "font-ttf-noto-cjk", "freetype"}  # The last has the licence of libfreetype6.
HEADING = """\
fulgor carries code of these packages, as conda-forge built them. The recipe of each, which names its source, is at
https://github.com/conda-forge. The folders here hold their licences. FreeType is used under the FreeType
License: portions of this software are copyright the FreeType Project (https://freetype.org).
"""


def copy_licences(folder: Path, carried: Iterable[Path], remark: str = "") -> None:
    files = {file.resolve() for file in carried}
    environment = Path(os.environ["CONDA_PREFIX"]).resolve()
    rows = []
    for prefix in {environment} | {next(up for up in file.parents if (up / "conda-meta").is_dir()) for file in files}:
        wanted = {str(file.relative_to(prefix)) for file in files if file.is_relative_to(prefix)}
        for record in (prefix / "conda-meta").glob("*.json"):
            package = json.loads(record.read_text())
            if wanted.isdisjoint(package["files"]) and not (prefix == environment and package["name"] in COMPILED_IN):
                continue
            name = f"{package['name']}-{package['version']}"
            # Most are only in the package manager's cache, which may have been cleaned.
            cached = Path(package["link"]["source"]) / "info" / "licenses"
            if cached.is_dir():
                shutil.copytree(cached, folder / name, dirs_exist_ok=True)
            for text in package["files"]:
                if text.startswith("share/licenses/"):
                    (folder / name).mkdir(parents=True, exist_ok=True)
                    shutil.copy(prefix / text, folder / name)
            if not (folder / name).is_dir():
                print(f"fulgor: found no licence text for {name}, so only its name is listed.", file=sys.stderr)
            rows.append(f"{name:40}{package.get('license', '')}\n")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "README.txt").write_text(f"{HEADING}{remark}\n{''.join(sorted(rows))}")


if __name__ == "__main__":
    copy_licences(Path(sys.argv[1]), map(Path, sys.argv[2:]))

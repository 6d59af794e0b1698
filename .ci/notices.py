#!/usr/bin/env python3
"""Print the licences of every crate in the binary, each distinct text once: notices.py > THIRD-PARTY.txt"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

LICENSE_FILE_PREFIXES = ("licen", "copying", "notice", "unlicense")


def run_cargo(arguments: str) -> str:
    return subprocess.run(
        ["cargo", *arguments.split()], capture_output=True, check=True, encoding="utf-8"
    ).stdout


def main() -> None:
    tree = run_cargo("tree --locked --edges normal,no-proc-macro --prefix none --format {p}")
    linked_crates = {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}
    crates_by_text: dict[str, list[str]] = defaultdict(list)
    for crate in json.loads(run_cargo("metadata --locked --format-version 1"))["packages"]:
        if (crate["name"], f"v{crate['version']}") not in linked_crates:
            continue
        files = [
            path
            for path in Path(crate["manifest_path"]).parent.iterdir()
            if path.name.lower().startswith(LICENSE_FILE_PREFIXES)
        ]
        texts = [path.read_text("utf-8", "replace").strip() for path in sorted(files) if path.is_file()]
        for text in texts or [f"Under {crate['license']}. Its source is at {crate['repository']}."]:
            crates_by_text[text].append(f"{crate['name']} {crate['version']}")
    parts = (f"{'=' * 78}\n{', '.join(crates)}\n\n{text}\n\n" for text, crates in crates_by_text.items())
    sys.stdout.buffer.write("".join(parts).encode())


if __name__ == "__main__":
    main()

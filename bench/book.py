#!/usr/bin/env python3
"""Time the book in this repository, and Chromium printing the same pages if it is on PATH: book.py BINARY

Each result is the median wall time of five runs of the whole process, each with a new output directory.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
SHEET = "pages: [lotfp/fighter, lotfp/d6/fighter, lotfp/saves, effort/prices], layout: sheet"
SHEET_PAGE = "![[lotfp/fighter]]\n\n![[lotfp/d6/fighter]]\n\n![[lotfp/saves]]\n\n![[effort/prices]]\n"
BROWSER_FLAGS = (
    "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update"
)


def report_timing(name: str, *command: str | Path) -> None:
    """Print the median wall time of `command`, with `{out}` replaced by a new temporary directory."""
    durations = []
    for _ in range(5):
        with tempfile.TemporaryDirectory() as output_directory:
            start = time.perf_counter()
            subprocess.run(
                [str(argument).replace("{out}", output_directory) for argument in command],
                capture_output=True,
                check=True,
            )
            durations.append(time.perf_counter() - start)
    print(f"{name:44} {statistics.median(durations):6.3f} s")


def copy_book(book: Path, directories: list[str], handout: str) -> Path:
    for directory in directories:
        shutil.copytree(REPOSITORY / directory, book / directory)
    (book / "tablewright.yaml").write_text(f"handouts:\n  one: {{{handout}}}\n", encoding="utf-8")
    return book


def build_single_page(binary: str, book: Path) -> Path:
    """Build `book` and concatenate its pages into one HTML file, for the browser to print in one run."""
    subprocess.run([binary, "build", "--root", book, "--format", "html"], capture_output=True, check=True)
    pages = (
        path.read_text("utf-8")
        for path in sorted(book.glob("site/**/*.html"))
        if path.stem not in ("404", "screen")
    )
    body = "".join(
        main_element for page in pages for main_element in re.findall("<main.*</main>", page, re.DOTALL)
    )
    output_path = book / "site/whole.html"
    output_path.write_text(
        f'<meta charset="utf-8"><link rel="stylesheet" href="tablewright/style.css">{body}', "utf-8"
    )
    return output_path


def main(binary: str) -> None:
    root_arguments = ["--root", str(REPOSITORY)]
    report_timing("check", binary, "check", *root_arguments)
    report_timing(
        "build: HTML and Markdown",
        binary,
        "build",
        *root_arguments,
        "--format",
        "html,markdown",
        "--out",
        "{out}",
    )
    report_timing("build: everything", binary, "build", *root_arguments, "--out", "{out}")
    report_timing("odds: one rule", binary, "odds", *root_arguments, "three_saves.save(6, 15)")
    report_timing(
        "odds: the round-hit duel at 40 HP",
        binary,
        "odds",
        *root_arguments,
        'combat.duel_win("round-hit", 40, 40)',
    )
    report_timing("table: a class", binary, "table", *root_arguments, "lotfp/fighter")
    report_timing("fmt --check", binary, "fmt", *root_arguments, "--check")
    report_timing("diff", binary, "diff", *root_arguments)
    with tempfile.TemporaryDirectory() as temporary_directory:
        sheet_book = copy_book(Path(temporary_directory, "sheet"), ["data/lotfp", "data/effort"], SHEET)
        (sheet_book / "index.md").write_text(SHEET_PAGE, encoding="utf-8")
        full_book = copy_book(Path(temporary_directory, "whole"), ["data", "content"], "layout: book")
        (full_book / "content/screen.md").unlink()
        for name, book in (("a one-page sheet", sheet_book), ("the whole book", full_book)):
            report_timing(
                f"PDF of {name}", binary, "build", "--root", book, "--format", "pdf", "--out", "{out}"
            )
            if browser := shutil.which("chromium"):
                flags = BROWSER_FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0)
                path_flags = ["--user-data-dir={out}/profile", "--print-to-pdf={out}/one.pdf"]
                report_timing(
                    f"Chromium printing {name}",
                    browser,
                    *flags,
                    *path_flags,
                    build_single_page(binary, book).as_uri(),
                )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])

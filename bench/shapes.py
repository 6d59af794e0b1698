#!/usr/bin/env python3
"""Time commands on worst-case books, at two sizes a factor of ten apart: shapes.py BINARY [SHAPE...]

A command scales linearly if the larger book takes at most about ten times as long.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

Files = dict[str, str]
TABLE_PATH = "data/s/tables/t.yaml"
INDEX_PAGE = {"content/index.md": "![[s/t]]\n"}


def generate_long_table(size: int) -> Files:
    rows = "".join(f"  - [{n}, Item {n}, {n % 97}]\n" for n in range(1, size + 1))
    return {TABLE_PATH: f"roll: d{size}\ncolumns: [Roll, Item, Cost]\nrows:\n{rows}", **INDEX_PAGE}


def generate_computed_table(size: int) -> Files:
    cell = "chance(4d6dl1 + d(1 + mod(a, 20)) + a // 50 >= b)"
    return {TABLE_PATH: f"for:\n  a: 1..{size // 100}\n  b: 1..100\ncell: {cell}\n", **INDEX_PAGE}


def generate_flat_directory(size: int) -> Files:
    return {f"content/p{n}.md": f"# Page {n}\n\nSee [[p{n * 7 % size}]].\n" for n in range(size)}


def generate_long_page(size: int) -> Files:
    section_template = (
        "## Part {0}\n\n" + "A *plain* sentence, with [a link](#part-{0}). " * 10 + "`= {0} + 1`\n\n"
    )
    return {"content/index.md": "".join(section_template.format(n) for n in range(size // 500))}


def generate_many_errors(size: int) -> Files:
    lines = (f"[a](gone{n}.md) `= nope{n}`\n\n" for n in range(size // 2))
    return {"content/index.md": "".join(lines), TABLE_PATH: "columns: [A]\nrows: [1]\n"}


def generate_table_chain(size: int) -> Files:
    table_template = "for: {{n: 1..20}}\ncell: t{}[n].value + 1\n"
    files = {f"data/s/tables/t{n}.yaml": table_template.format(n - 1) for n in range(1, size)}
    first_table = "for: {n: 1..20}\ncell: n\n"
    return {
        **files,
        "data/s/tables/t0.yaml": first_table,
        TABLE_PATH: table_template.format(size - 1),
        **INDEX_PAGE,
    }


# Maps each SHAPE argument to its generator and the size of the larger book.
SHAPES: dict[str, tuple[Callable[[int], Files], int]] = {
    "long_table": (generate_long_table, 100_000),
    "computed_table": (generate_computed_table, 100_000),
    "flat_directory": (generate_flat_directory, 5_000),
    "long_page": (generate_long_page, 5_000_000),
    "many_errors": (generate_many_errors, 1_000),
    "chain_of_tables": (generate_table_chain, 2_000),
}
COMMANDS = ["check", "build", "table s/t", "fmt --check", "diff"]


def measure_command(binary: str, command: str, root: Path, thread_count: int) -> tuple[float, int]:
    """Return wall time in seconds and peak RSS in MiB.

    Exit code 1 means that the book has errors, which is expected for some shapes.
    """
    start = time.perf_counter()
    child = subprocess.Popen(
        [binary, *command.split(), "--root", root],
        env={**os.environ, "RAYON_NUM_THREADS": str(thread_count)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"command failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss // 1024


def create_repository(files: Files, root: Path) -> None:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    git = [
        "git",
        "-C",
        str(root),
        "-c",
        "user.name=Bench",
        "-c",
        "user.email=bench@example.org",
        "-c",
        "gc.auto=0",
    ]
    for arguments in ("init -q", "add .", "commit -qm Start"):
        subprocess.run([*git, *arguments.split()], check=True)


def main(binary: str, requested_shapes: list[str]) -> None:
    for name, (generate_files, size) in SHAPES.items():
        if requested_shapes and name not in requested_shapes:
            continue
        with tempfile.TemporaryDirectory() as temporary_directory:
            small_book, large_book = Path(temporary_directory, "small"), Path(temporary_directory, "large")
            create_repository(generate_files(size // 10), small_book)
            create_repository(generate_files(size), large_book)
            for command in COMMANDS:
                small_seconds, _ = measure_command(binary, command, small_book, 2)
                large_seconds, peak_mib = measure_command(binary, command, large_book, 2)
                print(
                    f"{name:16} {command:12} {small_seconds:6.3f} s {large_seconds:6.3f} s {peak_mib:5} MiB"
                )
            if generate_files is generate_computed_table:
                serial_seconds, parallel_seconds = (
                    min(measure_command(binary, "check", large_book, n)[0] for _ in range(5)) for n in (1, 2)
                )
                print(f"{name:16} two threads are {serial_seconds / parallel_seconds:.2f}x as fast as one")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])

"""Compares weir's counter with tiktoken in one run: the counts must agree, and the speeds give a ratio.

Both use one thread, and each is given its best CPU time of three. Needs tiktoken 0.14.
"""

import argparse
import base64
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import tiktoken
from tiktoken_ext import openai_public


def load_encoding(vocabulary: str) -> tiktoken.Encoding:
    lines = Path(vocabulary).read_text("ascii").splitlines()
    ranks = {base64.b64decode(token): int(rank) for token, rank in map(str.split, lines)}
    # tiktoken's own pattern, with the local vocabulary in place of its download.
    openai_public.load_tiktoken_bpe = lambda *_, **__: ranks
    return tiktoken.Encoding(**openai_public.o200k_base())


def time_tiktoken(encoding: tiktoken.Encoding, text: str) -> tuple[float, int]:
    start = time.process_time()
    count = len(encoding.encode_ordinary(text))
    return time.process_time() - start, count


def time_weir(bench: str, path: Path) -> tuple[float, int]:
    """A new process counts the file once, so its caches and the pages of its tables start cold."""
    output = subprocess.check_output([bench, "--benchmark_min_time=0", "--benchmark_format=json", path])
    run = json.loads(output)["benchmarks"][0]
    return run["cpu_time"] / 1000, int(run["label"])


def generate(bench: str, folder: str) -> list[Path]:
    environment = {**os.environ, "WEIR_BENCH_INPUTS": folder}
    subprocess.run([bench, "--benchmark_list_tests"], env=environment, stdout=subprocess.DEVNULL, check=True)
    return sorted(Path(folder).iterdir())


def main() -> int:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="UTF-8 files; without any, texts are generated")
    parser.add_argument("--bench", default="build/bench/tokens_bench")
    parser.add_argument("--vocabulary", default=cache / "weir/o200k_base.tiktoken")
    options = parser.parse_args()
    encoding = load_encoding(options.vocabulary)
    agreed = True
    print(f"{'input':40}{'tokens':>10}{'weir MB/s':>12}{'tiktoken':>10}{'ratio':>8}")
    with tempfile.TemporaryDirectory() as folder:
        for path in options.files or generate(options.bench, folder):
            content = path.read_bytes()
            ours, count = min(time_weir(options.bench, path) for _ in range(3))
            theirs, expected = min(time_tiktoken(encoding, content.decode()) for _ in range(3))
            megabytes = len(content) / 1e6
            verdict = "" if count == expected else f"  but tiktoken counts {expected}"
            speeds = f"{megabytes / ours:12.1f}{megabytes / theirs:10.1f}{theirs / ours:8.1f}"
            print(f"{path.name:40}{count:10}{speeds}{verdict}")
            agreed &= count == expected
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())

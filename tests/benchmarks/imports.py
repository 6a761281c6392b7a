"""Time and peak memory of reading a large file of each format: python tests/benchmarks/imports.py [NAME ...]

The files are generated, and each is read in a fresh process. Storing them in a case is not included.
"""

import argparse
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from xml.sax.saxutils import escape

sys.path.insert(0, str(Path(__file__).parents[1]))

from stalling import stalls

from chatbio.importers import gather, read
from importers import exports
from importers.exports import chat


def mailbox(megabytes):
    """Replies that quote twenty lines, every tenth with an attachment of 100 kB."""
    attachment = random.Random(0).randbytes(100_000)
    block = b"".join(exports.mail(line, attachment * (n % 10 == 0)) for n, line in enumerate(chat(0, 200)))
    copies = range(max(1, megabytes * 1_000_000 // len(block)))
    return b"".join(block.replace(b"Message-ID: <", b"Message-ID: <%d." % copy) for copy in copies)


def word_document(paragraphs):
    body = "".join(f"<p><r><t>{escape(line.text)}</t></r></p>" for line in chat(0, paragraphs))
    return exports.zipped({"word/document.xml": f"<document><body>{body}</body></document>"})


def pdf(pages):
    import typst

    return typst.compile(f"#for _ in range({pages}) [#lorem(500) #pagebreak(weak: true)]".encode())


def of_messages(write, **how):
    return lambda count: write(chat(0, count, **how))


# How to make the file, its size, and the unit of that size.
FILES = {
    "whatsapp-100k": (of_messages(exports.whatsapp), 100_000, "messages"),
    "whatsapp-1m": (of_messages(exports.whatsapp), 1_000_000, "messages"),
    "whatsapp-ios": (lambda count: exports.whatsapp(chat(0, count), "ios en-US"), 1_000_000, "messages"),
    "jsonl": (of_messages(exports.json_lines), 300_000, "rows"),
    "csv": (of_messages(exports.german_table), 200_000, "rows"),
    "xlsx": (of_messages(exports.xlsx), 200_000, "rows"),
    "mbox": (mailbox, 500, "MB"),
    "telegram": (of_messages(exports.telegram), 300_000, "messages"),
    "discord": (of_messages(exports.discord), 300_000, "messages"),
    "messenger": (of_messages(exports.messenger), 100_000, "messages"),
    "slack": (of_messages(exports.slack), 300_000, "messages"),
    "sms": (of_messages(exports.sms), 100_000, "messages"),
    "irc": (of_messages(exports.irc, multiline=False), 500_000, "lines"),
    "docx": (word_document, 20_000, "paragraphs"),
    "pdf": (pdf, 300, "pages"),
}


def measure(path):
    wall, cpu = time.perf_counter(), time.process_time()
    with stalls() as gaps:
        (exhibit,) = gather([path]).exhibits
        records = read(exhibit).records
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (1024**2 if sys.platform == "darwin" else 1024)
    size = f"{len(exhibit.data) / 1e6:.1f} MB | {len(records):,}"
    print(f"{size} | {wall:.1f} s | {cpu:.1f} s | {peak} MB | {1000 * max(gaps):.0f} ms |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(FILES), metavar="NAME", help=", ".join(FILES))
    parser.add_argument("--scale", type=float, default=1, help="multiply every size")
    parser.add_argument("--write", type=Path, help="only write the first named file, to this path")
    parser.add_argument("--read", type=Path, help="only measure this file")
    options = parser.parse_args()
    if options.read:
        measure(options.read)
    elif options.write:
        make, size, _ = FILES[options.names[0]]
        options.write.write_bytes(make(round(size * options.scale)))
    else:
        print("| file | size | bytes | records | wall | CPU | peak memory | longest stall |\n" + "| --- " * 8 + "|")
        for name in options.names:
            _, size, unit = FILES[name]
            print(f"| {name} | {round(size * options.scale):,} {unit} | ", end="", flush=True)
            with tempfile.TemporaryDirectory() as folder:
                # Made in a process of its own, since a child inherits its parent's peak memory.
                for step in ("--write", "--read"):
                    command = [__file__, name, f"--scale={options.scale}", step, Path(folder, name)]
                    subprocess.run([sys.executable, *command], check=True)


if __name__ == "__main__":
    main()

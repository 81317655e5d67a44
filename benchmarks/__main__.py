"""`python -m benchmarks [part ...]` prints the tables of docs/performance.md."""

import argparse

from . import (
    explore,
    lab,
    launch,
    learners,
    library,
    load,
    memory,
    networks,
    own_data,
    pages,
    refits,
    serving,
    soak,
    teaching,
    web_page,
)

PARTS = {
    "lab": lab.run,
    "own-data": own_data.run,
    "pages": pages.run,
    "web-page": web_page.run,
    "library": library.run,
    "load": load.run,
    "launch": launch.run,
    "serving": serving.run,
    "memory": memory.run,
    "learners": learners.run,
    "refits": refits.run,
    "networks": networks.run,
    "explore": explore.run,
    "site": teaching.website,
    "marking": teaching.marking,
    "soak": soak.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    chosen = parser.parse_args().parts or list(PARTS)
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in chosen:
        PARTS[part]()


if __name__ == "__main__":
    main()

"""Speed, as ratios against the usual way of doing the same thing. Run `python -m benchmarks`."""

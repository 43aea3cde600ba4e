"""Timings beside other programs. Run ``python -m benchmarks`` to list them."""

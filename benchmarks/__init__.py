"""Each module measures one part. Run one as `python -m benchmarks.par`."""

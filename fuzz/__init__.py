"""What must hold for any input at all. `tests/test_fuzzed.py` and the fuzzer both check it."""

"""Kills a busy server at random moments, and checks that nothing was lost or left half done.

./run tool python -m tests.crash --kills 200 --seed 1
"""

"""Reward functions for trainers that load them from a file, for data sets made with `chat=True`.

A trainer runs such a file outside its package, so each imports by full names.
"""

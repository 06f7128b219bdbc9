"""The guest's part of Hardwall's Python interpreter. It uses only the standard library of Python 3.9.

It runs with the guest's code, so it enforces nothing: the host validates all that it sends, and keeps the limits. Its
files are read-only and are compiled at each start, so a module that few cells need is imported where it is used.
"""

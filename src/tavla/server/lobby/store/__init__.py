"""The lobby's SQL. Each function runs in the caller's transaction.

Times are dates, since processes share them, and a slow offer outlives a restart.
"""

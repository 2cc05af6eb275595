"""The SQL that the server adds to `tavla.study.store`."""

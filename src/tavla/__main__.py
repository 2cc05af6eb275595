"""`python -m tavla` is `tavla`."""

from tavla.cli.main import main

main()

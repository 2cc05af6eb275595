"""The defaults that `tavla --help` shows. They are apart from `settings`, which is slow to load."""

HOST = "127.0.0.1"
PORT = 8565

#!/bin/sh
# Finder opens this kind of file in Terminal. The steps are those of Linux.
exec sh "$(dirname "$0")/start-linux.sh" "$@"

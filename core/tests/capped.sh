#!/bin/sh
# Runs a test program under caps on processor time and data, far above what it needs, so that a
# runaway is killed. Not every system has the second.
ulimit -t "${CPU_SECONDS:-300}"
ulimit -d 2097152 2> /dev/null
exec "$@"

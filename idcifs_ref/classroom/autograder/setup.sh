#!/usr/bin/env bash
# Gradescope runs this once, to build its image. Ubuntu 22.04 comes with Python 3.10, but students
# write for 3.11, which it also has as a package. The grader itself is in this zip.
set -euo pipefail

for python in python3 python3.11; do
    if "$python" -c 'import tomllib' 2>/dev/null; then exit 0; fi
done
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends python3.11
python3.11 -c 'import tomllib'

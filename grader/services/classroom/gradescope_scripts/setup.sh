#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
wanted=$(cat "$here/python-version")

if ! python3 -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes python3 python3-venv libseccomp2
fi
# The image's Python may be too old, so uv finds or fetches the instructor's version.
python3 -m venv "$here/tools"
"$here/tools/bin/python" -m pip install --quiet uv
"$here/tools/bin/uv" venv --quiet --seed --python "$wanted" "$here/venv"
"$here/venv/bin/python" -m pip install --quiet --requirement "$here/requirements.txt"
"$here/venv/bin/python" -m compileall -q "$here/lib"

#!/usr/bin/env bash
# Gradescope lo esegue una volta, quando costruisce l'immagine. Il suo python3 resta com'è.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}/source"

crea_ambiente() {
  for python in python3 python3.13 python3.12 python3.11; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2> /dev/null &&
      "$python" -m venv --clear ambiente; then
      return 0
    fi
  done
  return 1
}

if ! crea_ambiente; then
  export DEBIAN_FRONTEND=noninteractive
  apt-get update
  apt-get install -y python3.11 python3.11-venv || apt-get install -y python3-venv
  crea_ambiente || {
    echo "Serve Python 3.11 o più recente: scegli un'immagine di base più nuova." >&2
    exit 1
  }
fi
ambiente/bin/python -m pip install --disable-pip-version-check -r requirements.txt

# Ora, perché non si ripeta a ogni consegna: la macchina che correggerà non è questa.
SETTEBELLO_CACHE="${SETTEBELLO_CACHE:-$PWD/cache}" PYTHONPATH="software${PYTHONPATH:+:$PYTHONPATH}" \
  ambiente/bin/python -P -m settebello_docente.grading.prepare wasm || @@altrimenti

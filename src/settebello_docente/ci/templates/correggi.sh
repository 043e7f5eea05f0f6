#!/usr/bin/env bash
# Uso: correggi.sh CARTELLA_DELLO_STUDENTE NOME CARTELLA_DEI_RISULTATI
set -euo pipefail
qui=$(cd "$(dirname "$0")" && pwd)
# Con -P nessun file dello studente può prendere il posto di un modulo di chi corregge.
PYTHONUTF8=1 PYTHONPATH="$qui/software" exec "${PYTHON:-python3}" -P -m settebello_docente \
  correggi --studente="$2" --uscita="$3" --processi=1 --senza-cache @@opzioni \
  --esercizi="$qui/corso" --impostazioni="$qui/voti.toml" -- @@esercizio "$1"

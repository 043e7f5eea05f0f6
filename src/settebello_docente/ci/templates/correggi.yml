# Corregge il repository di uno studente con le prove nascoste. Va in un repository privato.
name: Correggi @@esercizio

on:
  workflow_dispatch:
    inputs:
      repository:
        description: Il repository dello studente (proprietario/nome)
        required: true
        type: string
      ref:
        description: Ramo, tag o commit (se manca, il ramo principale)
        required: false
        type: string

run-name: Correggi ${{ inputs.repository }}

permissions:
  contents: read

jobs:
  correggi:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - name: Controlla che questo repository sia privato
        if: ${{ !github.event.repository.private }}
        run: |
          echo "::error::Questo repository è pubblico: chiunque può leggere prove nascoste e soluzione."
          exit 1
      - uses: actions/checkout@v5
        with:
          path: docente
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Installa Settebello
        working-directory: docente/correzione/@@esercizio
        run: |
          python -m pip install -r requirements.txt
          PYTHONPATH=software python -P -m settebello_docente.grading.prepare @@isolamento
      - name: Scarica il lavoro dello studente
        uses: actions/checkout@v5
        with:
          repository: ${{ inputs.repository }}
          ref: ${{ inputs.ref }}
          token: ${{ secrets.TOKEN_STUDENTI || github.token }}
          path: consegna
          persist-credentials: false
      - name: Correggi
        env:
          STUDENTE: ${{ inputs.repository }}
          PYTHONPATH: docente/correzione/@@esercizio/software
        run: |
          bash docente/correzione/@@esercizio/correggi.sh consegna "$STUDENTE" risultati
          python -P -m settebello_docente esporta risultati \
            --junit risultati/junit.xml --markdown "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: risultati
          path: risultati

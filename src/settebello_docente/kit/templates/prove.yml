# A ogni push esegue le prove pubbliche. Il riepilogo per livello è nella scheda Actions.
name: Prove

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: prove-${{ github.ref }}
  cancel-in-progress: true

jobs:
  prove:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Installa Settebello
        run: python -m pip install "@@wheel"
      - name: Prove pubbliche
        run: settebello prova --tutti --markdown "$GITHUB_STEP_SUMMARY"

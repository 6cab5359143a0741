# A GitHub Actions job that reviews a change to a spec. It expects the source of Seams in vendor/seams, as a
# submodule for instance. A fault that lies wholly in a built-in spec is shown on line 1 of yours.
name: spec
on: pull_request
jobs:
  prove:
    runs-on: ubuntu-latest
    permissions:
      actions: read  # upload-sarif needs it in a private repository
      contents: read
      security-events: write
    env:
      SPEC: mine.toml
    steps:
      - uses: actions/checkout@v6
        with:
          submodules: true
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.base_ref }}
          path: base
      - run: cargo install --locked --path vendor/seams/seams-cli
      - name: Write the reports
        run: |
          review=()
          [ -f "base/$SPEC" ] && review+=(--base "base/$SPEC") && [ -f gold.txt ] && review+=(--gold gold.txt)
          seams check "$SPEC" "${review[@]}" --format markdown >> "$GITHUB_STEP_SUMMARY" || true
          seams check "$SPEC" --format sarif > spec.sarif || true
          seams check "$SPEC" --format html > spec.html || true
      - uses: actions/upload-artifact@v7
        with:
          name: spec-report
          path: spec.html
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: spec.sarif
      - name: Fail on a fault or a warning
        run: seams check "$SPEC" --deny-warnings
      - name: Fail on a low score
        if: hashFiles('gold.txt') != ''
        run: seams score --spec "$SPEC" --min-f1 97 gold.txt

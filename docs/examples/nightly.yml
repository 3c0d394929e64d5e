# For .github/workflows/ in a repository that holds nightly.toml. It needs a runner with headbench
# installed, and GitHub Pages set to deploy from Actions.
name: nightly
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      accept:
        description: A night to accept as the baseline
        required: false
concurrency: nightly
permissions:
  contents: write
  pages: write
  id-token: write
jobs:
  night:
    runs-on: self-hosted
    environment: github-pages
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      # A release keeps its files for good, which caches and artifacts do not. Each run adds a file
      # before the oldest goes, so a failed upload loses nothing.
      - name: Fetch the results so far
        run: |
          gh release view results >/dev/null || gh release create results --prerelease --notes "Nightly results"
          gh release view results --json assets --jq '.assets[] | select(.state == "uploaded") | .name' >kept
          if [ -s kept ]; then gh release download results --pattern "$(sort kept | tail -n 1)" --output results.db; fi
      - name: Accept
        if: inputs.accept
        env:
          LABEL: ${{ inputs.accept }}
        run: headbench accept --label "$LABEL"
      - name: Run # a failed cell gives 1, and is left to the check
        run: |
          night=$(date -u +%Y%m%d)
          echo "NIGHT=$night" >>"$GITHUB_ENV"
          headbench run nightly.toml --label "$night" --seed "${night}000" || [ $? = 1 ]
      - name: Keep the results
        run: |
          name=results-$(date -u +%Y%m%dT%H%M%S).db
          cp results.db "$name"
          gh release upload results "$name"
          sort kept | head -n -2 | xargs -r -n 1 gh release delete-asset results --yes
      - name: Report
        run: mkdir -p site && headbench report --format html --out site/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - uses: actions/deploy-pages@v4
      - name: Check
        run: headbench check --candidate "$NIGHT" --format markdown >>"$GITHUB_STEP_SUMMARY"

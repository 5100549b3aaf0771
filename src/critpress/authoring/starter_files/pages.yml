# Builds and publishes the site on each push to the default branch.
# Once, on GitHub: Settings > Pages > Source > GitHub Actions.
name: Publish the site

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  publish:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Pango
        run: |
          sudo apt-get update
          sudo apt-get install -y libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
      - name: Install the copy of critpress that is kept in this repository
        run: python -m pip install .github/critpress-*.whl
      - name: Build
        run: critpress build --trust
      - uses: actions/upload-pages-artifact@v5
        with:
          path: output
      - id: deploy
        uses: actions/deploy-pages@v5

# Publishes the shipped site, with the studio at studio/, on each push to the default branch.
# Once, on GitHub: Settings > Pages > Source > GitHub Actions.
name: Publish the site and the studio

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
      - name: Build
        run: |
          make build studio
          mv studio output/studio
      - uses: actions/upload-pages-artifact@v5
        with:
          path: output
      - id: deploy
        uses: actions/deploy-pages@v5

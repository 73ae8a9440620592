# Publishes dist/ on each push to main. In the repository's settings, under Pages, choose
# "GitHub Actions" as the source.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # For trunk.
      - uses: mamba-org/setup-micromamba@v2
      # ./dev installs its tools into this folder, once.
      - uses: actions/cache@v4
        with:
          path: ~/.cache/splitscope
          key: tools-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'tools/install.sh') }}
      - run: ./dev build page
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

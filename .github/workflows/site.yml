name: Site

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: site-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      # Empty unless the site has a domain of its own. The address then comes from the repository.
      SITE_URL: ${{ vars.SITE_URL }}
      # Set it to "students" to publish no solutions.
      QUARTO_PROFILE: ${{ vars.QUARTO_PROFILE }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/toolchain
      # Each result names what it was made from, so those of an earlier commit are safe to restore.
      - uses: actions/cache@v5
        with:
          path: .quarto/basisnet/results
          key: results-${{ hashFiles('requirements.txt') }}-${{ hashFiles('src/**', '**/*.qmd') }}
          restore-keys: results-${{ hashFiles('requirements.txt') }}-
      - run: make publishable
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

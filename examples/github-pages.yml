# Puts a site of replays on GitHub Pages.
#
# 1. Copy this file to .github/workflows/, and choose "GitHub Actions" under Settings > Pages > Source.
# 2. Run "npm pack" in threadreel's folder, and commit the .tgz file in .github/.
# 3. Make the site on the computer that has the threads, read it, and commit it:
#      threadreel site THREAD... -o replays --base-url https://USER.github.io/REPOSITORY/
#
# The check keeps a finding off Pages, but by then it is in the repository. Run the same command before you commit.
name: Replays

on:
  push:
    branches: [main]
    paths: ["replays/**"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install --global ./.github/threadreel-*.tgz
      - run: threadreel check replays/*.html --preset publish
      - uses: actions/upload-pages-artifact@v3
        with:
          path: replays

  deploy:
    needs: check
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4

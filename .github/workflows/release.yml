# Pushing a tag such as v1.2.0 publishes that version. GMs install it from the manifest URL in the release's notes.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      TAG: ${{ github.ref_name }}
      REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          cache: npm
      - name: Lint, type-check and test
        run: .ci/run
      - name: Build the zip and its manifest
        run: >-
          npm run release -- "$TAG"
          --url "$REPOSITORY"
          --download "$REPOSITORY/releases/download/$TAG/sting-wing-vine.zip"
          --manifest "$REPOSITORY/releases/latest/download/module.json"
      - name: Publish them
        env:
          GH_TOKEN: ${{ github.token }}
        run: >-
          gh release create "$TAG" dist/module.json dist/sting-wing-vine.zip
          --verify-tag
          --title "$TAG"
          --notes "In Foundry's Install Module window, paste this manifest URL: $REPOSITORY/releases/latest/download/module.json"

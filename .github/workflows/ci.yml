name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      # The tests bootstrap a Debian image, and run one container under gVisor.
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends debian-archive-keyring mmdebstrap runsc
      # As root, so that the tests can start engines of their own, and stop them.
      - run: sudo env "PATH=$PATH" CI=true .ci/run
      - run: sudo env "PATH=$PATH" CI=true npm run test:slow

name: Homeward conformance
description: Judges a daemon against Homeward's contract, and fails unless it shows the required profile.
inputs:
  driver:
    description: The YAML file that says how to start the daemon.
    required: true
  require:
    description: The profile that the daemon must show in full, which is core, sessions or durable.
    required: true
  junit:
    description: Where the JUnit report goes.
    default: conformance.xml
  flags:
    description: More flags for `homeward conformance`, between spaces, such as `--histories 200`.
    default: ""
runs:
  using: composite
  steps:
    # The action is a checkout of Homeward, so the suite is the one at the ref that the workflow names.
    - name: Install the suite
      shell: bash
      run: npm --prefix "$GITHUB_ACTION_PATH/.." run --silent setup
    - name: Judge the daemon
      shell: bash
      env:
        CONFORMANCE_DRIVER: ${{ inputs.driver }}
        CONFORMANCE_REQUIRE: ${{ inputs.require }}
        CONFORMANCE_JUNIT: ${{ inputs.junit }}
        CONFORMANCE_FLAGS: ${{ inputs.flags }}
      run: |
        homeward="$GITHUB_ACTION_PATH/.."
        read -r -d '' -a flags <<< "$CONFORMANCE_FLAGS" || true
        "$homeward/node_modules/.bin/node" "$homeward/cli/src/main.ts" conformance \
          --driver "$CONFORMANCE_DRIVER" --require "$CONFORMANCE_REQUIRE" \
          --junit "$CONFORMANCE_JUNIT" "${flags[@]}"

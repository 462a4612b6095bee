import license from "rollup-plugin-license";
import { defineConfig, type UserConfig } from "tsdown";
import { inlinePage } from "./web/build/inline-page.ts";

const forNode: UserConfig = {
  platform: "node",
  target: "node24",
  fixedExtension: false,
  deps: { onlyBundle: false },
  logLevel: "warn",
  checks: { bundlerTimings: false },
};

const libraries = {
  channel: "adapter/src/channel.ts",
  "channel-tests": "adapter/src/channel-tests/index.ts",
  sdk: "sdk/src/index.ts",
};

/** Every file lands directly in dist/, where the entries that are run as programs are looked for. */
export default defineConfig([
  {
    ...forNode,
    entry: {
      main: "cli/src/main.ts",
      "tap-process": "cli/src/demo/tap-process.ts",
      "simulation-worker": "conformance/src/simulation/simulation-worker.ts",
      "scripted-agent-process": "testkit/src/scripted-agent/scripted-agent-process.ts",
      ...libraries,
    },
    // Its main file loads the others in a way that no bundler can follow.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    plugins: [inlinePage(), license({ thirdParty: { output: "dist/third-party-licenses.txt" } })],
    // The GitHub stub reads GitHub's schema from beside its own code.
    copy: "testkit/node_modules/@octokit/graphql-schema/schema.json",
    dts: false,
  },
  {
    ...forNode,
    entry: libraries,
    dts: {
      // Code from two builds can get one file name, and then one overwrites the other.
      dtsOnly: true,
      // Reached through node_modules, our own packages would count as libraries, and get no declarations.
      compilerOptions: { paths: { "@homeward/*": ["./*/src/index.ts"] } },
    },
  },
]);

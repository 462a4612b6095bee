import { defineConfig } from "tsdown";
import { inlinePage } from "./web/build/inline-page.ts";

/** Every file lands directly in dist/, where the entries that are run as programs are looked for. */
export default defineConfig({
  entry: {
    main: "cli/src/main.ts",
    "tap-process": "cli/src/demo/tap-process.ts",
    "scripted-agent-process": "conformance/src/agent/scripted-agent-process.ts",
  },
  platform: "node",
  target: "node24",
  fixedExtension: false,
  deps: { onlyBundle: false },
  plugins: [inlinePage()],
  dts: false,
  logLevel: "warn",
});

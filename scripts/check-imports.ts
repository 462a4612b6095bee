/** Part of `npm run lint`: imports point one way, between packages, folders and files. */
import { existsSync } from "node:fs";
import { cruise, type ICruiseResult, type IForbiddenRuleType } from "dependency-cruiser";
import { findFolderCycles } from "./folder-cycles.ts";

/** Which of our packages each may import. Every test may also import `testkit`. */
const MAY_IMPORT: Record<string, string[]> = {
  openapi: [],
  base: [],
  sdk: [],
  web: ["sdk"],
  server: ["openapi", "base"],
  adapter: ["openapi", "base", "sdk"],
  testkit: ["base"],
  conformance: ["openapi", "base", "sdk", "server", "adapter", "testkit"],
  cli: ["openapi", "base", "sdk", "web", "server", "adapter", "testkit", "conformance"],
  bench: ["openapi", "base", "sdk", "server", "adapter", "testkit", "conformance"],
  e2e: ["openapi", "base", "sdk", "server", "adapter", "testkit", "conformance", "cli"],
};

const TEST = "\\.(test|fixture)\\.ts$";

const packageRules = Object.entries(MAY_IMPORT).flatMap(([name, allowed]): IForbiddenRuleType[] => {
  const beyond = (names: string[]) => ({ path: `^@homeward/(?!(${names.join("|")})(/|$))` });
  const rule = `${name}/ may import ${allowed.join(", ") || "no other package of ours"}`;
  return [
    { name: rule, from: { path: `^${name}/`, pathNot: TEST }, to: beyond(allowed) },
    { name: rule, from: { path: `^${name}/.*${TEST}` }, to: beyond([...allowed, "testkit"]) },
  ];
});

const forbidden: IForbiddenRuleType[] = [
  ...packageRules,
  {
    name: "Import another package by its name",
    from: { path: "^([^/]+)/" },
    to: { dependencyTypes: ["local"], pathNot: ["^$1/", "^package\\.json$", "^examples/"] },
  },
  {
    name: "The judge knows a daemon only by its contract",
    from: { path: "^conformance/", pathNot: "^conformance/src/world/" },
    to: { path: "^@homeward/server" },
  },
  { name: "Files import each other", from: {}, to: { circular: true } },
];

const { output } = await cruise(
  Object.keys(MAY_IMPORT).filter(existsSync),
  {
    validate: true,
    ruleSet: { forbidden },
    // Imports of types count too.
    tsPreCompilationDeps: true,
    exclude: "(^|/)(node_modules|dist)/",
    doNotFollow: "/generated/",
    skipAnalysisNotInRules: true,
  },
  // With nowhere to look for packages, an import of one keeps its name, which the rules match.
  { modules: [] },
);
const { modules, summary } = output as ICruiseResult;

// A test lies beside its subject but builds the whole, so it says nothing about its folder.
const imports = modules
  .filter(({ source }) => !source.match(TEST))
  .flatMap(({ source, dependencies }) =>
    dependencies
      .filter(({ dependencyTypes }) => dependencyTypes.includes("local"))
      .map(({ resolved }) => ({ from: source, to: resolved })),
  );

const complaints = [
  ...summary.violations.map(({ rule, from, to, cycle }) => {
    const chain = [from, ...(cycle?.map(({ name }) => name) ?? [to])];
    return `${rule.name}: ${chain.join(" → ")}`;
  }),
  ...findFolderCycles(imports).map((cycle) =>
    ["Folders import each other:", ...cycle.map(({ from, to }) => `${from} → ${to}`)].join("\n  "),
  ),
];
for (const complaint of complaints) console.error(complaint);
console.log(`Checked the imports of ${summary.totalCruised} modules: ${complaints.length} faults.`);
process.exitCode = complaints.length > 0 ? 1 : 0;

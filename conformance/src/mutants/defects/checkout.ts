import type { Defect } from "../mutant.ts";

export const checkout: Defect[] = [
  {
    name: "branch-rule-ignored",
    mistake: "An event runs though the user has switched the checkout to another branch.",
    file: "server/src/checkout/hold.ts",
    find: "if (currentBranch !== sessionBranch)",
    replace: "if (false)",
  },
  {
    name: "branch-never-follows",
    mistake: "A session stays with its first branch, wherever its user takes it.",
    file: "server/src/checkout/guard.ts",
    find: "left ? { branch: left.from } : { branch, head }",
    replace: "{ branch: session.branch ?? branch, head }",
  },
];

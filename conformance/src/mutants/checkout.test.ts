import { join } from "node:path";
import { expect, test } from "vitest";
import { findCheckout } from "./checkout.ts";

const { root } = findCheckout();

test("a build inside the checkout finds the source beside it", () => {
  expect(findCheckout(join(root, "dist")).root).toBe(root);
});

test("an installed copy says that it needs a checkout, even one that is installed in a checkout", () => {
  expect(() => findCheckout(join(root, "node_modules/homeward/dist"))).toThrow(
    "In a checkout of the repository, run: npm start -- conformance mutants",
  );
});

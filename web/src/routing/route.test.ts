import * as fc from "fast-check";
import { expect, test } from "vitest";
import { hrefOf, parseRoute } from "./route.ts";

const text = fc.oneof(fc.string({ minLength: 1 }), fc.string({ minLength: 1, unit: "grapheme" }));

test("every route survives the address bar", async () => {
  const routes = fc.oneof(
    fc.record({
      view: fc.constant("sessions"),
      sessionId: text,
      promptId: text,
      search: text,
      archived: fc.boolean(),
    }),
    fc.record({
      view: fc.constant("prs"),
      url: fc.oneof(text, fc.webUrl({ withQueryParameters: true })),
    }),
    fc.record({ view: fc.constant("api"), topic: text }),
  );
  await fc.assert(
    fc.property(routes, (route) => {
      expect(parseRoute(new URL(hrefOf(route), "http://localhost").hash)).toEqual({ ...route });
    }),
    { seed: 1 },
  );
});

test("no fragment is the list, and a broken one is no error", () => {
  expect(parseRoute("")).toEqual({ view: "sessions", archived: false });
  expect(parseRoute("#/prs/%E4%B")).toEqual({ view: "prs", url: "%E4%B" });
  expect(parseRoute("#/nowhere")).toEqual({ view: "unknown" });
});

import { expect, onTestFinished, test } from "vitest";
import { useTextMessages } from "./text-messages.ts";

/** All that a program can see of a request and of its answer. */
async function observe() {
  const init = { method: "POST", headers: { "X-One": "1" }, body: '{"a":"é"}' };
  const request = new Request("http://HOST.invalid:80/a b", init);
  const copy = new Request(request.clone(), { redirect: "manual" });
  const response = Response.json([1], { status: 202 });
  const chunks = await Array.fromAsync(response.clone().body);
  const headers = new Headers([
    ["A", "1"],
    ["a", "2"],
    ["B", "3"],
    ["c", "4"],
  ]);
  headers.set("b", "5");
  headers.delete("C");
  return [
    [[...new Headers(headers)], headers.has("A"), headers.get("c"), [...response.clone().headers]],
    [copy.url, copy.method, copy.redirect, copy.headers.get("x-one"), copy.signal.aborted],
    [await copy.json(), await request.text(), await request.text().catch((error) => error.name)],
    [response.status, response.ok, response.headers.get("content-type"), await response.text()],
    [Buffer.concat(chunks).toString(), new Response(null, { status: 304 }).body],
    await (async () => new Response("text", { status: 204 }))().catch((error) => error.name),
  ];
}

test("requests and responses of text behave as Node's own, which come back afterwards", async () => {
  const own = { Headers, Request, Response, seen: await observe() };
  const restore = useTextMessages();
  onTestFinished(restore);
  expect(Request).not.toBe(own.Request);
  expect(await observe()).toEqual(own.seen);
  restore();
  expect({ Headers, Request, Response, seen: own.seen }).toEqual(own);
});

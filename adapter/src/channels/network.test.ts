import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { guardFetch } from "./network.ts";

async function serveEndlessBody() {
  const server = createServer((_, response) => response.write("the first line of a long log\n"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

test.each(["stop", "own"])("the %s signal ends a download that has begun", async (which) => {
  const controllers = { stop: new AbortController(), own: new AbortController() };
  const send = guardFetch(fetch, controllers.stop.signal);
  const response = await send(await serveEndlessBody(), { signal: controllers.own.signal });

  const body = response.text();
  controllers[which].abort(new Error("Enough"));

  await expect(body).rejects.toThrow("Enough");
});

test("after the stop, a request fails as one that was never sent", async () => {
  const send = guardFetch(fetch, AbortSignal.abort());
  await expect(send(await serveEndlessBody())).rejects.toMatchObject({ code: "ECONNREFUSED" });
});

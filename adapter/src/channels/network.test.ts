import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTcpServer } from "node:net";
import { serveTls } from "@homeward/testkit/company-network.fixture.ts";
import { describe, expect, onTestFinished, test } from "vitest";
import { guardFetch, readNetworkFault } from "./network.ts";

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

describe("a request that fails", () => {
  const faultOf = (url: string) =>
    fetch(url, { method: "POST", body: "A reply." }).then(() => undefined, readNetworkFault);
  const failed = (cause: unknown) => new TypeError("fetch failed", { cause });
  const system = (code: string, syscall: string) =>
    Object.assign(new Error(code), { code, syscall });

  async function hangUp() {
    const server = createTcpServer((socket) => socket.once("data", () => socket.end()));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    return `127.0.0.1:${server.address().port}`;
  }

  test("at a certificate that nobody vouches for never left, and says what to do", async () => {
    const { port, requests } = await serveTls(["forge.test"]);

    expect(await faultOf(`https://127.0.0.1:${port}`)).toEqual({
      reason: expect.stringContaining("NODE_EXTRA_CA_CERTS"),
      neverSent: true,
    });
    expect(requests).toEqual([]);
  });

  test("at a server that speaks no TLS, or hangs up in the handshake, never left", async () => {
    const plain = (await serveEndlessBody()).replace("http:", "https:");

    expect(await faultOf(plain)).toMatchObject({ neverSent: true });
    expect(await faultOf(`https://${await hangUp()}`)).toMatchObject({ neverSent: true });
  });

  test("at a server that hangs up after reading it may have landed", async () => {
    expect(await faultOf(`http://${await hangUp()}`)).toMatchObject({ neverSent: false });
  });

  test.each([
    ["no route", system("ENETUNREACH", "connect"), true],
    ["a route lost midway", system("EHOSTUNREACH", "read"), false],
    ["a broken record", system("ERR_SSL_DECRYPTION_FAILED_OR_BAD_RECORD_MAC", "read"), false],
    [
      "every address out of reach",
      new AggregateError([system("ETIMEDOUT", "connect"), system("ENETUNREACH", "connect")]),
      true,
    ],
    [
      "one address that answered",
      new AggregateError([system("ECONNREFUSED", "connect"), system("ECONNRESET", "read")]),
      false,
    ],
  ])("with %s", (_, cause, neverSent) => {
    expect(readNetworkFault(failed(cause)).neverSent).toBe(neverSent);
  });
});

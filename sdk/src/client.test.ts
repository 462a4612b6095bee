import { expect, test } from "vitest";
import { answer, listenOnLoopback, refuse, scriptedDaemon } from "./daemon.fixture.ts";
import { createClient, DaemonError, unwrap } from "./index.ts";

const resume = (options, id = "s1") =>
  createClient(options).POST("/session/{id}/resume", { params: { path: { id } }, body: {} });

test("a request carries the token, and an id stays one segment of the path", async () => {
  const daemon = scriptedDaemon({ resume: [answer(200, { clientId: "c1" })] });
  const { data } = await resume(daemon.options, "a/b?c");
  expect(data).toEqual({ clientId: "c1" });
  expect(daemon.requests[0]!.url).toBe("http://daemon.test/session/a%2Fb%3Fc/resume");
  expect(daemon.requests[0]!.headers.get("Authorization")).toBe("Bearer the-token");
});

test("a refusal is a value, and unwrap throws it with its code and its wait", async () => {
  const daemon = scriptedDaemon({ resume: [refuse(503, "shutting_down", { "Retry-After": "5" })] });
  expect((await resume(daemon.options)).error).toMatchObject({ code: "shutting_down" });
  await expect(unwrap(resume(daemon.options))).rejects.toMatchObject({
    name: "DaemonError",
    message: "Refused with shutting_down.",
    status: 503,
    code: "shutting_down",
    retryAfterMs: 5000,
  });
});

test.each([
  ["never answers", () => {}],
  ["stalls in the body", (_, response) => response.writeHead(200).write('{"status"')],
  ["stalls in an error's body", (_, response) => response.writeHead(500).write("{")],
])("a daemon that %s is given up on, and its connection is closed", async (_, listener) => {
  let open = 0;
  const { baseUrl } = await listenOnLoopback((request, response) => {
    open++;
    response.on("close", () => open--);
    listener(request, response);
  });
  await expect(createClient({ baseUrl, timeoutMs: 200 }).GET("/health")).rejects.toThrow(
    `No answer from the daemon at ${baseUrl}: it took over 200 ms.`,
  );
  await expect.poll(() => open).toBe(0);
});

test("the time limit holds for a fetch that ignores its signal", async () => {
  const fetch = () => new Promise<Response>(() => {});
  const client = createClient({ baseUrl: "http://daemon.test", fetch, timeoutMs: 5 });
  await expect(client.GET("/health")).rejects.toBeInstanceOf(DaemonError);
});

test("a caller who aborts gets their own reason back", async () => {
  const caller = new AbortController();
  const { baseUrl } = await listenOnLoopback(() => caller.abort(new Error("Left the page.")));
  const call = createClient({ baseUrl }).GET("/health", { signal: caller.signal });
  await expect(call).rejects.toThrow(/^Left the page\.$/);
});

test("a redirect is not followed", async () => {
  const paths: unknown[] = [];
  const { baseUrl } = await listenOnLoopback((request, response) => {
    paths.push(request.url);
    response.writeHead(302, { Location: "/elsewhere" }).end();
  });
  await expect(unwrap(resume({ baseUrl }))).rejects.toMatchObject({ status: 302 });
  expect(paths).toEqual(["/session/s1/resume"]);
});

test("a token that no header can carry is refused without being quoted", () => {
  expect(() => createClient({ baseUrl: "http://daemon.test", token: "se\ncret" })).toThrow(
    /^The token holds a character that an HTTP header cannot carry\.$/,
  );
});

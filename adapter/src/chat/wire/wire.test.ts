import { silentLog, systemClock } from "@homeward/base";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createConnection } from "./connection.ts";
import { download, isOnHosts } from "./download.ts";
import type { Link } from "./link.ts";
import { NotSent } from "./request.ts";
import { createToken } from "./token.ts";

describe("a connection", () => {
  function start(connect: (link: Link) => Promise<void>) {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const clock = { ...systemClock, advance: vi.advanceTimersByTimeAsync };
    const startMs = clock.now();
    const dials: { link: Link; second: number }[] = [];
    const connection = createConnection({ clock, log: silentLog, name: "chat" }, (link) => {
      dials.push({ link, second: (clock.now() - startMs) / 1000 });
      return connect(link);
    });
    connection.start();
    return { clock, connection, dials, seconds: () => dials.map(({ second }) => second) };
  }

  test("backs off to a dial a minute, and dials no more once stopped", async () => {
    const { clock, connection, seconds } = start(() => Promise.reject(new Error("No.")));
    await clock.advance(200_000);
    connection.stop();
    await clock.advance(200_000);
    expect(seconds()).toEqual([0, 1, 3, 7, 15, 31, 63, 123, 183]);
    expect(connection.state()).toMatchObject({ state: "dropped", reason: "No." });
  });

  test("gives up a dial that hangs", async () => {
    const { clock, dials, seconds } = start(() => new Promise(() => {}));
    await clock.advance(31_000);
    expect([seconds(), dials[0]?.link.signal.aborted]).toEqual([[0, 31], true]);
  });

  test("drops when a heartbeat fails, waits as long as it is told, and ignores an ended link", async () => {
    let count = 0;
    const { clock, connection, dials, seconds } = start(async (link) => {
      if (++count > 1) return;
      link.every(10_000, () => {
        throw new Error("No answer.");
      });
    });
    await clock.advance(11_000);
    dials[0]?.link.drop("Late.");
    expect(connection.state().state).toBe("connected");
    dials[1]?.link.drop("Banned.", { retryAfterMs: 600_000 });
    await clock.advance(700_000);
    expect(seconds()).toEqual([0, 11, 611]);
  });
});

test("a token is shared, renewed before it expires, and its failure sends nothing", async () => {
  let [nowMs, count] = [0, 0];
  const token = createToken(
    () => nowMs,
    async () => {
      if (++count === 3) throw new Error("Wrong secret.");
      return { value: `token-${count}`, lifeMs: 7_200_000 };
    },
  );
  expect(await Promise.all([token.get(), token.get()])).toEqual(["token-1", "token-1"]);
  nowMs = 7_150_000;
  expect(await token.get()).toBe("token-2");
  token.forget();
  await expect(token.get()).rejects.toBeInstanceOf(NotSent);
});

describe("a download", () => {
  const hosts = ["*.cdn.example", "files.example", "http://127.0.0.1:9/api"];

  test.each([
    ["https://a.cdn.example/x", true],
    ["https://FILES.example/x", true],
    ["http://127.0.0.1:9/other", true],
    ["http://127.0.0.1:10/api", false],
    ["http://files.example/x", false],
    ["https://files.example:8443/x", false],
    ["https://notcdn.example/x", false],
    ["https://files.example.other.example/x", false],
    ["https://files.example@other.example/x", false],
    ["files.example", false],
  ])("may come from %s: %s", (url, isAllowed) => {
    expect(isOnHosts(url, hosts)).toBe(isAllowed);
  });

  /** No request leaves the process: `answers` are given in turn. */
  function run(...answers: Response[]) {
    const asked: unknown[] = [];
    const send = async (url: unknown, init?: RequestInit) => {
      asked.push([url, init?.headers]);
      return answers.shift()!;
    };
    const headers = { authorization: "secret" };
    return { asked, done: download(send, "https://files.example/x", { hosts, headers }) };
  }

  test("follows a redirect among them without its headers, and no other", async () => {
    const within = run(Response.redirect("https://a.cdn.example/y"), new Response("bytes"));
    expect(String(await within.done)).toBe("bytes");
    expect(within.asked[1]).toEqual(["https://a.cdn.example/y", {}]);

    const away = run(Response.redirect("https://other.example/y"));
    await expect(away.done).rejects.toThrow("own hosts");
    expect(away.asked).toHaveLength(1);
  });

  test("ends at the limit, whether or not its size was announced", async () => {
    const announced = new Response("", { headers: { "content-length": "30000000" } });
    const endless = new ReadableStream({ pull: (out) => out.enqueue(new Uint8Array(1 << 22)) });
    for (const answer of [announced, new Response(endless)]) {
      await expect(run(answer).done).rejects.toThrow("limit of 20 MiB");
    }
  });
});

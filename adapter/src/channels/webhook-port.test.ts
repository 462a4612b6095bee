import { silentLog } from "@homeward/base";
import { Hono } from "hono";
import { expect, test, vi } from "vitest";
import { listenForWebhooks } from "./webhook-port.ts";

test("the listener serves on its port, names a port in use, and frees its own when closed", async () => {
  const app = new Hono().post("/", (c) => c.text("heard"));
  const log = { ...silentLog, info: vi.fn() };
  const close = await listenForWebhooks(app, { host: "127.0.0.1", port: 0, log });
  const { host, port } = log.info.mock.calls[0]![0];

  const response = await fetch(`http://${host}:${port}/`, { method: "POST" });
  expect(await response.text()).toBe("heard");
  await expect(listenForWebhooks(app, { host, port, log })).rejects.toThrow(
    `${host}:${port}: the port is in use`,
  );

  await close();
  const closeAgain = await listenForWebhooks(app, { host, port, log });
  await closeAgain();
});

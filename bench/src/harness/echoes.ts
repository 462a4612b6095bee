import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { createInterface } from "node:readline";

/** Where the benchmark's agents repeat the prompts that they receive. */
export interface Echoes extends Disposable {
  port: number;
  /** By marker, the time at which a prompt that held it came back. */
  arrivalsMs: Map<string, number>;
}

export async function listenForEchoes(marker: RegExp): Promise<Echoes> {
  const arrivalsMs = new Map<string, number>();
  const server = createServer((socket) => {
    createInterface(socket).on("line", (line) => {
      const nowMs = performance.now();
      for (const found of line.match(marker) ?? []) arrivalsMs.set(found, nowMs);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { port, arrivalsMs, [Symbol.dispose]: () => void server.close() };
}

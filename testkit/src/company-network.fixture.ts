import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { type AddressInfo, connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { getRequestListener } from "@hono/node-server";
import { onTestFinished } from "vitest";
import { scratchFolder } from "./scratch.fixture.ts";

type Answerer = (request: Request) => Response | Promise<Response>;

/** Serves these names on loopback, under a certificate that is its own authority, until the test ends. */
export async function serveTls(
  names: string[],
  answer: Answerer = () => new Response(null, { status: 404 }),
): Promise<{ port: number; certificateFile: string; requests: URL[] }> {
  const folder = scratchFolder();
  const [keyFile, certificateFile] = [join(folder, "key.pem"), join(folder, "certificate.pem")];
  const options = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=Company".split(" ");
  const forNames = ["-addext", `subjectAltName=${names.map((name) => `DNS:${name}`).join(",")}`];
  const files = ["-keyout", keyFile, "-out", certificateFile];
  execFileSync("openssl", [...options, ...forNames, ...files], { stdio: "ignore" });

  const requests: URL[] = [];
  const listener = getRequestListener(
    (request) => {
      requests.push(new URL(request.url));
      return answer(request);
    },
    { overrideGlobalObjects: false },
  );
  const keys = { key: readFileSync(keyFile), cert: readFileSync(certificateFile) };
  return { port: await listen(createTlsServer(keys, listener)), certificateFile, requests };
}

/** A proxy that leads each tunnel to one loopback port, whatever was asked for, or with none refuses. */
export async function serveProxy(toPort?: number): Promise<{ url: string; asked: string[] }> {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url ?? "");
    response.writeHead(403).end();
  }).on("connect", ({ url = "" }, socket) => {
    asked.push(url);
    socket.on("error", () => {});
    if (toPort === undefined) return void socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(toPort, "127.0.0.1"), socket, () => {});
  });
  return { url: `http://127.0.0.1:${await listen(server)}`, asked };
}

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

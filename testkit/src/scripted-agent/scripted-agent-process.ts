import { Readable, Writable } from "node:stream";
import { ndJsonStream } from "@agentclientprotocol/sdk";
import { createAgentApp } from "./agent-app.ts";
import { openAgentFolder } from "./agent-folder.ts";

const path = process.argv[2];
if (path === undefined) throw new Error("The scripted agent needs its folder as an argument.");

const folder = openAgentFolder(path);
folder.record({ kind: "start", pid: process.pid, environmentNames: Object.keys(process.env) });
const stream = ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin));
await createAgentApp(folder, process).connect(stream).closed;
// A real agent ends when its input closes, even in the middle of a turn.
process.exit(0);

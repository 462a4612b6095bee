// The floor of a durable 202: Node's own server, no checks, and one row committed for each POST.
import { createServer } from "node:http";
import { join } from "node:path";
import { openDatabase } from "@homeward/base";

/** More pages than SQLite's log ever holds. */
const LOG_BYTES = 32 * 1024 * 1024;

const [port, folder = ""] = process.argv.slice(2);
const database = openDatabase(join(folder, "bare.db"));
database.exec("CREATE TABLE prompts (body TEXT)");
const insert = database.prepare("INSERT INTO prompts VALUES (?)");

// A sync costs more while the log file still grows, which would make this floor too easy.
insert.run("x".repeat(LOG_BYTES));

createServer((request, response) => {
  let body = "";
  request.setEncoding("utf8").on("data", (text: string) => {
    body += text;
  });
  request.on("end", () => {
    const promptId = request.method === "POST" ? insert.run(body).lastInsertRowid : 0;
    response.statusCode = 202;
    response.setHeader("content-type", "application/json").end(JSON.stringify({ promptId }));
  });
}).listen(Number(port), "127.0.0.1");

import type { Database } from "@homeward/base";

export interface ChatMove {
  /** `Message.thread`, before and after. */
  from: string;
  to: string;
  /** The chat's one address, before and after. */
  fromAddress: string;
  toAddress: string;
}

/** The columns that hold an owner, which is `[chat, sender]` in JSON, or a thread named after one. */
const OWNED = {
  tasks: ["owner", "thread"],
  threads: ["thread"],
  held_clients: ["thread"],
  messages: ["thread"],
  permission_requests: ["owner", "thread"],
  session_watches: ["thread"],
};

/** Gives all that a chat has to its new id. It may be repeated. What the new id has already stays. */
export function moveChat(database: Database, channel: string, move: ChatMove): void {
  const [was, is] = [move.from, move.to].map((chat) => `[${JSON.stringify(chat)},`) as [
    string,
    string,
  ];

  function rename(table: string, column: string, path?: string): void {
    const old = path ? `${column} ->> '${path}'` : column;
    const renamed = `replace(${old}, ?2, ?3)`;
    const value = path ? `json_set(${column}, '${path}', ${renamed})` : renamed;
    const sql = `UPDATE OR IGNORE ${table} SET ${column} = ${value} WHERE channel = ?1 AND instr(${old}, ?2)`;
    database.run(sql, channel, was, is);
  }

  function setField(table: string, column: string, path: string, from: string, to: string): void {
    const sql = `UPDATE ${table} SET ${column} = json_set(${column}, ?, ?) WHERE channel = ? AND ${column} ->> ? = ?`;
    database.run(sql, path, to, channel, path, from);
  }

  database.transaction(() => {
    for (const [table, columns] of Object.entries(OWNED)) {
      for (const column of columns) rename(table, column);
    }
    rename("permission_requests", "request", "$.owner");
    rename("permission_requests", "request", "$.thread");
    rename("cards", "card", "$.thread");
    const { from, to, fromAddress, toAddress } = move;
    setField("messages", "message", "$.thread", from, to);
    setField("messages", "message", "$.address", fromAddress, toAddress);
    setField("tasks", "contact", "$.address", fromAddress, toAddress);
    // In the new chat, a card's `ref` may name some other message.
    const ofCards = "UPDATE cards SET ref = NULL WHERE channel = ? AND card ->> 'address' = ?";
    database.run(ofCards, channel, fromAddress);
    setField("cards", "card", "$.room", from, to);
    setField("cards", "card", "$.address", fromAddress, toAddress);
    database.run(
      "UPDATE outbox SET address = ?1, chat = ?1 WHERE channel = ?2 AND address = ?3",
      toAddress,
      channel,
      fromAddress,
    );
  });
}

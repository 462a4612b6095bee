// What the contract says in its descriptions, where no schema can.

export const MOST_BINDINGS = 10;
/** How often a turn reaches the agent, if crashes keep cutting it short. */
export const MOST_ATTEMPTS = 3;
/** How many of a session's keys and turns a daemon keeps, at the least, when it is not durable. */
export const KEY_WINDOW = 128;
export const TURN_WINDOW = 32;
/** What a daemon with the `sessions` profile names in its capabilities. */
export const SESSIONS_FEATURES = ["pr_bindings", "prompt_idempotency", "session_turn_status"];

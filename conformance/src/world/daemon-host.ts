import type { Witness } from "../driver/witness.ts";
import type { Send } from "./network.ts";

/** A daemon that a world can talk to, kill and start again, in this process or outside it. */
export interface DaemonHost {
  baseUrl: string;
  token: string;
  relayCredential: string;
  workspace: string;
  agent: Witness;
  send: Send;
  isUp(): boolean;
  /** As by SIGKILL. */
  kill(): Promise<void>;
  /** Does nothing if it is up. */
  start(): Promise<void>;
  /** Until it is healed, snapshots are partial. */
  breakCatalog(): Promise<void>;
  healCatalog(): Promise<void>;
}

/** One connection's tie to Homeward. Each dial gets a new one, and an ended one does nothing. */
export interface Link {
  /** Aborted when the connection has dropped, or must end. Close an SDK's client or a process then. */
  signal: AbortSignal;
  /** Says that the connection is lost, or asks for a new one. A `connect` in progress fails with it. */
  drop(reason: string, options?: DropOptions): void;
  /** Repeats `run` while the connection lasts: for a heartbeat. If it throws, the link drops. */
  every(intervalMs: number, run: () => void): void;
  /** Opens a WebSocket that ends with the link, and drops the link if it closes or falls silent. */
  openSocket(url: string, handlers: SocketHandlers): Promise<Socket>;
}

export interface DropOptions {
  /** The least wait before the next dial. Make it long for a ban, or if another client took over. */
  retryAfterMs?: number | undefined;
}

export interface SocketHandlers {
  /** If it throws, as `host.receive` may, the link drops and the platform can deliver again. */
  onMessage(data: string | Uint8Array, socket: Socket): void | Promise<void>;
  /** Runs before the link drops, and may call `drop` itself with a better reason. */
  onClose?(code: number): void;
}

export interface Socket {
  /** Does nothing once the socket has closed. */
  send(data: string | Uint8Array): void;
}

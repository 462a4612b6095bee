interface Reader {
  /** The transcript may have grown. This is called inside a transaction, so read later. */
  nudge(): void;
  end(): void;
}

/** The open event streams. They read from the store, so nothing is queued for a slow one. */
export interface Readers {
  /** Returns a function that removes the reader. */
  add(sessionId: string, reader: Reader): () => void;
  nudge(sessionId: string): void;
  endAll(): void;
}

export function createReaders(): Readers {
  const bySession = new Map<string, Set<Reader>>();
  return {
    add(sessionId, reader) {
      const readers = bySession.get(sessionId) ?? new Set();
      bySession.set(sessionId, readers.add(reader));
      return () => {
        readers.delete(reader);
        if (readers.size === 0) bySession.delete(sessionId);
      };
    },
    nudge(sessionId) {
      for (const reader of bySession.get(sessionId) ?? []) reader.nudge();
    },
    endAll() {
      for (const readers of bySession.values()) {
        for (const reader of readers) reader.end();
      }
    },
  };
}

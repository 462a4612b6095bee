export {
  createMemoryTerminals,
  type MemoryTerminal,
  type MemoryTerminals,
} from "./memory-terminals.ts";

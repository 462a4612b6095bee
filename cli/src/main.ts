import { runProgram } from "./program/run-program.ts";

// `homeward events | head` closes the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
// A log that cannot be written, as on a full disk, must not end the daemon.
process.stderr.on("error", () => {});

await runProgram(process.argv);

/** What `npm start` runs: `homeward` from source, which serves unless a command is named. */
const [first] = process.argv.slice(2);
const asksForHelp = ["-h", "--help", "-V", "--version"].includes(first ?? "");
if (first === undefined || (first.startsWith("-") && !asksForHelp)) {
  process.argv.splice(2, 0, "serve");
}

// npm has moved to the checkout, but paths are meant from where the user typed them.
process.chdir(process.env.INIT_CWD ?? ".");
delete process.env.INIT_CWD;

await import("./main.ts");

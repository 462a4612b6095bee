export { installProgram } from "./install.ts";
export { PROGRAMS, type ProgramName } from "./list.ts";
export { programCommand, programFolder } from "./locate.ts";

export { type LoopbackModel, startModel } from "./loopback-model.ts";

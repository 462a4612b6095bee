import { copyFileSync, mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import { playSample } from "./sample-story.ts";

const RELEASED = join(import.meta.dirname, "../../releases/0.1.0/adapter.db");

test("on the baselines, topics and events of 0.1.0, nothing is told again, and news still comes", async () => {
  const { world, pr, working } = await playSample();
  using scratch = mkdtempDisposableSync(join(tmpdir(), "homeward-upgrade-"));
  copyFileSync(RELEASED, join(scratch.path, "adapter.db"));
  world.adapter.kill();
  const { database } = world.adapter.disk;
  database.prepare("ATTACH ? AS released").run(join(scratch.path, "adapter.db"));
  database.exec(`
    UPDATE subjects SET baseline = (SELECT baseline FROM released.subjects old WHERE old.node_id = subjects.node_id);
    UPDATE events SET (content, topic) = (SELECT content, topic FROM released.events old WHERE old.id = events.id);
    DELETE FROM topics;
    INSERT INTO topics SELECT * FROM released.topics;
    DETACH released`);
  expect(database.prepare("SELECT topic FROM topics").all()).toContainEqual({
    topic: `ci_failure ${pr.head}`,
  });

  await world.adapter.start();
  await working.release();
  await world.poll(2);
  const before = working.received().length;
  await unwrap(world.channels.POST("/channels/resume", { body: { pr: pr.url } }));
  await world.poll(3);
  expect(working.received().slice(before)).toEqual([expect.stringContaining("Merge conflict")]);
  expect(
    working
      .received()
      .join()
      .match(/unused variable|Nearly/g),
  ).toHaveLength(2);

  pr.resolveConflict();
  pr.push();
  pr.failCheck("lint");
  await world.poll(3);
  expect(working.received().at(-1)).toContain("CI failed");
});

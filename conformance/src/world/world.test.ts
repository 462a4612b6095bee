import { expect, test } from "vitest";
import { createVirtualClock, createWorld } from "./index.ts";

async function followedPull() {
  const world = await createWorld();
  const pr = world.openPull();
  const session = await world.startSession();
  await session.bind(pr);
  return { world, pr, session };
}

test("timers run in order, each at its own time, and a jump runs none", async () => {
  const clock = createVirtualClock(0);
  const ran = [];
  clock.after(20, () => ran.push(clock.now()));
  clock.after(10, () => clock.after(5, () => ran.push(clock.now())));
  clock.after(12, () => ran.push("cancelled"))();
  clock.after(50, () => ran.push(clock.now()));
  await clock.advance(30);
  clock.jump(100);
  expect(ran).toEqual([15, 20]);
  await clock.advance(0);
  expect(ran).toEqual([15, 20, 130]);
});

test.each([
  ["crash-before", []],
  ["crash-after", [1]],
])("a daemon that meets %s at a commit keeps only what was committed", async (fate, numbers) => {
  const world = await createWorld();
  const session = await world.startSession();
  await session.hold();
  world.daemon.disk.atCommit = () => fate;
  await expect(session.bind(world.openPull())).rejects.toThrow();
  expect(world.daemon.isUp()).toBe(false);

  world.daemon.disk.atCommit = () => "commit";
  await world.daemon.start();
  await world.poll();
  expect((await world.status()).prs.map(({ number }) => number)).toEqual(numbers);
});

test("an adapter that is killed in the middle of a poll sends nothing more", async () => {
  const { world, pr, session } = await followedPull();
  pr.failCheck("lint");
  let requests = 0;
  const remove = world.intercept((request, next) => {
    requests += 1;
    world.adapter.kill();
    return next(request);
  });
  await world.poll(2);
  expect(requests).toBe(1);

  remove();
  await world.adapter.start();
  await world.poll();
  expect(session.received()).toEqual([expect.stringContaining("CI failed")]);
});

test("a world that gets the disks of a closed one finds them empty", async () => {
  const { world, pr } = await followedPull();
  pr.comment("reviewer", "Rename this.");
  await world.poll();
  await world.close();

  const next = await createWorld();
  expect(next.adapter.disk.database).toBe(world.adapter.disk.database);
  await next.poll();
  expect(await next.events()).toEqual([]);
  expect((await next.status()).prs).toEqual([]);
});

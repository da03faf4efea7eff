// Whatever a worker says to end a turn on a job reaches whoever gave that job, and no later words replace it.
import { describe, expect, test } from 'vitest';
import { playerIn, teamByHand } from '../../support/core/by-hand.ts';
import { coreWorld } from '../../support/core/test-world.ts';

const CAUSE = 'The root cause is a race in the cache.';

/** alice has ended a turn with CAUSE, and her report waits for bob, who is in a turn on her question. */
async function waitingForBob(alice = {}, bob = {}) {
  const team = await teamByHand({ alice, bob });
  const id = await team.job('@alice find the bug');
  await team.turn('alice', '@bob does it fail for you too?', CAUSE);
  await team.begin('bob');
  expect(await team.heard()).toEqual([]);
  return { ...team, id };
}

test('in the debug template, "Nothing to add." does not replace the root cause', async () => {
  const world = coreWorld({ byHand: true });
  const { turn } = playerIn(world);
  await world.ask('team_create', { name: 't', template: 'debug', goal: 'Why does the login fail?' });
  await turn('logic', '@all I think it is the cache.', CAUSE);
  await turn('state', '@logic I agree.', 'The state is fine.');
  await turn('environment', 'The environment is fine.');
  await turn('logic', 'Nothing to add.');
  const { messages } = await world.ask('inbox_read');
  const fromLogic = messages.filter(({ from }) => from === 'logic').map(({ text }) => text);
  expect(fromLogic.join('\n\n')).toContain(`${CAUSE}\n\nNothing to add.`);
});

test("a report has the worker's own texts in order, and then each of a teammate's", async () => {
  const { turn, end, world, heard, stateOf, id } = await waitingForBob();
  await world.worker('bob').call('send_message', { text: '@alice which test?' });
  await turn('alice', '@bob the login test', 'I told bob which test.');
  await end('bob', 'It fails on Linux.');
  await turn('bob', 'It passes on macOS.');
  const [report, ...more] = await heard();
  expect(report).toMatch(
    /^The root cause.*\n\nI told bob which test\.\n\n\[bob's final text\]\nIt fails on Linux\.\n[\s\S]*It passes on macOS\.$/,
  );
  expect([more, await stateOf(id)]).toEqual([[], 'answered']);
});

test('words that a worker repeats are sent once', async () => {
  const { turn, end, world, heard } = await waitingForBob();
  await world.worker('bob').call('send_message', { text: '@alice yes' });
  await turn('alice', CAUSE);
  await end('bob', '');
  expect(await heard()).toEqual([CAUSE]);
});

test('a silent turn takes nothing from an earlier one', async () => {
  const { turn, end, world, heard } = await waitingForBob();
  await world.worker('bob').call('send_message', { text: '@alice yes' });
  await turn('alice', '');
  await end('bob', '');
  expect(await heard()).toEqual([CAUSE]);
});

describe('words that wait for a teammate still come', () => {
  type Team = Awaited<ReturnType<typeof waitingForBob>>;
  const bobWakesAlice = async ({ world, begin }: Team) => {
    await world.worker('bob').call('send_message', { text: '@alice yes' });
    return begin('alice');
  };
  const upsets: Record<string, (team: Team) => Promise<unknown>> = {
    'the worker is removed': ({ call }) => call('worker_remove', { name: 'alice' }),
    'the worker is replaced': ({ call }) => call('worker_add', { name: 'alice', on_existing: 'overwrite' }),
    'the teammate is removed': ({ call }) => call('worker_remove', { name: 'bob' }),
    'the teammate is paused': async ({ world }) => {
      await world.ask('worker_pause', { name: 'bob' });
      world.worker('bob').beginTool()();
    },
    "the teammate's turn fails": ({ end }) => end('bob', { outcome: 'failed', cause: 'api', detail: '500' }),
    'the teammate hits a usage limit': ({ end, world }) =>
      end('bob', { outcome: 'failed', cause: 'usage_limit', detail: '', resetsAt: world.clock.now() + 3_600_000 }),
    'the team is stopped': ({ world }) => world.ask('team_stop'),
    'the daemon is killed': async ({ world, turn }) => {
      await world.crash();
      await turn('bob', 'Yes.');
    },
    'a new job comes': async ({ job, turn }) => {
      await job('@alice and how is the weather?');
      await turn('alice', 'Sunny.');
    },
    "the worker's next turn fails": async (team) => {
      (await bobWakesAlice(team)).endTurn({ outcome: 'failed', cause: 'api', detail: '500' });
    },
    "the worker's next turn is interrupted": async (team) => {
      const alice = await bobWakesAlice(team);
      await team.world.ask('worker_interrupt', { name: 'alice' });
      alice.endTurn({ outcome: 'interrupted' });
    },
    "the worker's next turn ends in a message to the lead": async (team) => {
      const alice = await bobWakesAlice(team);
      await alice.call('send_message', { text: '@lead bob sees it too' });
      alice.endTurn('Done.');
    },
    'the worker loses its memory': async (team) => {
      (await bobWakesAlice(team)).endTurn({ outcome: 'failed', cause: 'context_full', detail: '' });
      await team.turn('alice', 'I found nothing.');
    },
    'the worker dies': async (team) => {
      (await bobWakesAlice(team)).exit();
      for (let crashes = 1; crashes < 4; crashes++) (await team.begin('alice')).exit();
    },
  };

  test.each(Object.entries(upsets))('when %s', async (_, upset) => {
    const team = await waitingForBob();
    await upset(team);
    await team.world.settle();
    if (team.world.findWorker('bob')?.isInTurn) await team.end('bob', 'Yes.');
    expect((await team.heard()).filter((text) => text.includes(CAUSE))).toHaveLength(1);
  });
});

describe('a report does not wait for a budget', () => {
  const spend = { type: 'usage', tokens: 200 } as const;

  test('of the worker, which crosses it in its last turn', async () => {
    const { world, begin, end, heard, stateOf, id } = await waitingForBob({ budget: { tokens: 100 } });
    await world.worker('bob').call('send_message', { text: '@alice yes' });
    await end('bob', '');
    (await begin('alice')).emit(spend);
    await end('alice', 'bob confirms it.');
    expect((await heard()).slice(-2)).toEqual([CAUSE, 'bob confirms it.']);
    expect(await stateOf(id)).toBe('answered');
    await world.ask('budget_set', { worker: 'alice', budget: { tokens: 10_000 } });
    expect((await heard()).join()).not.toContain(CAUSE);
  });

  test('of the worker, which has yet to read the answer, and what it says later comes too', async () => {
    const { world, job, turn, begin, end, heard } = await teamByHand({ alice: { budget: { tokens: 100 } }, bob: {} });
    await job('@alice find the bug');
    (await begin('alice', '@bob does it fail for you too?')).emit(spend);
    await end('alice', CAUSE);
    await turn('bob', '@alice yes', '');
    expect(await heard()).toContain(CAUSE);
    await world.ask('budget_set', { worker: 'alice', budget: { tokens: 10_000 } });
    await turn('alice', 'bob confirms it.');
    expect(await heard()).toContain('bob confirms it.');
  });

  test('of the teammate', async () => {
    const { world, end, heard } = await waitingForBob({}, { budget: { tokens: 100 } });
    world.worker('bob').emit(spend);
    await end('bob', 'Yes.');
    expect((await heard()).slice(-2)).toEqual([CAUSE, "[bob's final text]\nYes."]);
  });
});

describe('an answer after which the turn goes on', () => {
  async function answeredMidTurn() {
    const team = await teamByHand({ alice: {} });
    await team.job('@alice find the bug');
    (await team.begin('alice')).emit({ type: 'final_text', text: CAUSE });
    return team;
  }

  test("comes before the turn's last words", async () => {
    const { end, heard } = await answeredMidTurn();
    await end('alice', 'The hook is content now.');
    expect((await heard()).join('\n\n')).toBe(`${CAUSE}\n\nThe hook is content now.`);
  });

  test('is no silence if nothing follows', async () => {
    const { end, heard } = await answeredMidTurn();
    await end('alice', '');
    expect(await heard()).toEqual([CAUSE]);
  });

  test.each([
    ['fails', { outcome: 'failed', cause: 'api', detail: '500' }],
    ['is interrupted', { outcome: 'interrupted' }],
  ] as const)('comes though the turn then %s', async (_, result) => {
    const { end, heard } = await answeredMidTurn();
    await end('alice', result);
    expect((await heard())[0]).toBe(CAUSE);
  });

  test('outlasts the daemon', async () => {
    const { world, turn, heard } = await answeredMidTurn();
    await world.crash();
    await turn('alice', 'Nothing to add.');
    expect((await heard()).join('\n\n')).toBe(`${CAUSE}\n\nNothing to add.`);
  });
});

test('a turn that takes in jobs from the lead and the person answers both', async () => {
  const { world, job, turn, heard, toPerson } = await teamByHand({ alice: {} });
  await job('@alice find the bug');
  await world.ask('send_message', { text: '@alice what is it?' });
  await turn('alice', CAUSE);
  expect([await heard(), await toPerson()]).toEqual([[CAUSE], [CAUSE]]);
});

test('the words that the worker_idle gate sends back come with those that follow', async () => {
  const { world, job, turn, heard } = await teamByHand({ alice: {} }, { config: { gates: { worker_idle: 'lint' } } });
  let runs = 0;
  world.scriptShell('lint', () => ({ passed: ++runs > 1 }));
  await job('@alice find the bug');
  await turn('alice', CAUSE);
  await turn('alice', 'The lint is fixed.');
  expect(await heard()).toEqual([`${CAUSE}\n\nThe lint is fixed.`]);
});

test.each([
  ['a short sign-off is dropped', 'I have told the lead.', false],
  ['a repeat is dropped', '@lead found it', false],
  ['a short finding comes', 'The tests are broken.', true],
  ['a denial comes', 'It is not done.', true],
  ['words of another language come', '語語語', true],
  ['a question comes', 'Shall I fix it?', true],
])("after the worker's own message to the lead, %s", async (_, closing, comes) => {
  const { job, turn, heard } = await teamByHand({ alice: {} });
  await job('@alice find the bug');
  await turn('alice', '@lead found it', closing);
  expect(await heard()).toEqual(comes ? ['@lead found it', closing] : ['@lead found it']);
});

describe("what a worker concludes from a teammate's answer comes, though its report has gone", () => {
  test('when the teammate waited for a command', async () => {
    const { world, turn, end, heard } = await waitingForBob();
    const bob = world.worker('bob');
    bob.emit({ type: 'background', commands: 1 });
    await end('bob', '');
    expect(await heard()).toEqual([CAUSE]);
    bob.beginTurn();
    bob.emit({ type: 'background', commands: 0 });
    await bob.call('send_message', { text: '@alice it fails for me too' });
    await end('bob', '');
    await turn('alice', 'bob confirms it.');
    expect(await heard()).toEqual(['bob confirms it.']);
  });

  test('when the teammate was paused as the question was on its way in', async () => {
    const { world, job, turn, heard } = await teamByHand({ alice: {}, bob: {} });
    await job('@alice find the bug');
    await turn('alice', '@bob does it fail for you too?', CAUSE);
    await world.ask('worker_pause', { name: 'bob' });
    expect(await heard()).toContain(CAUSE);
    await world.ask('worker_resume', { name: 'bob' });
    await turn('bob', '@alice it fails for me too', '');
    await turn('alice', 'bob confirms it.');
    expect(await heard()).toContain('bob confirms it.');
  });

  test('when the teammate was dead, and is revived', async () => {
    const { world, call, job, turn, heard } = await teamByHand({ alice: {}, bob: {} });
    await job('@alice find the bug');
    await turn('alice', '@bob does it fail for you too?', CAUSE);
    for (let crashes = 0; crashes < 4; crashes++) (await world.until('bob', () => world.findWorker('bob'))).exit();
    expect((await heard()).join('\n')).toContain(CAUSE);
    await call('worker_add', { name: 'bob', on_existing: 'reuse' });
    await turn('bob', '@alice it fails for me too', '');
    await turn('alice', 'bob confirms it.');
    expect(await heard()).toEqual(['bob confirms it.']);
  });
});

test("a report that stays open for a teammate's command takes no words about a task", async () => {
  const { world, call, turn, end, heard } = await waitingForBob();
  world.worker('bob').emit({ type: 'background', commands: 1 });
  await end('bob', '');
  await heard();
  await call('task_create', { title: 'Store the orders', assignee: 'alice' });
  await turn('alice', 'I have looked at the schema.');
  expect(await heard()).toEqual([]);
});

test('a worker that asks a teammate waits for it, although that teammate has asked it something too', async () => {
  const { world, turn, heard, toPerson } = await waitingForBob();
  await world.ask('send_message', { text: '@bob which port do we use?' });
  await turn('bob', '@alice which port?', 'I asked alice.');
  await turn('alice', '@bob 8080', '');
  await turn('bob', 'It is 8080.');
  expect((await toPerson()).join()).toContain('It is 8080.');
  expect((await heard()).join()).toContain(CAUSE);
});

test("the end of a command that was started on a teammate's answer goes to whoever gave that job", async () => {
  const { world, begin, turn, end, heard } = await waitingForBob();
  await world.worker('bob').call('send_message', { text: '@alice yes' });
  await end('bob', '');
  const alice = await begin('alice');
  alice.emit({ type: 'background', commands: 1 });
  await end('alice', 'The build runs.');
  await world.ask('send_message', { text: '@alice hello' });
  await turn('alice', 'Hello.');
  await heard();
  alice.beginTurn();
  alice.emit({ type: 'background', commands: 0 });
  await end('alice', 'The build is green.');
  expect(await heard()).toEqual(['The build is green.']);
});

test("a teammate's words on the end of its command go into the report that it was started for", async () => {
  const { world, job, begin, end, heard, toPerson } = await teamByHand({ alice: {}, bob: {} });
  await world.ask('send_message', { text: '@alice find the bug' });
  await begin('alice', '@bob does the build pass?');
  await job('@bob tidy up');
  const bob = await begin('bob');
  bob.emit({ type: 'background', commands: 1 });
  await end('bob', '');
  bob.beginTurn();
  bob.emit({ type: 'background', commands: 0 });
  await end('bob', 'The build is green.');
  await end('alice', CAUSE);
  expect(await toPerson()).toEqual([`${CAUSE}\n\n[bob's final text]\nThe build is green.`]);
  expect(await heard()).toContain('The build is green.');
});

// Each text with which the model means to end comes out once and in order, whatever prolongs its turn.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { realWorld } from '../support/real-world.ts';
import { startSession } from '../support/session.ts';
import { dispatch, workerOf } from '../support/team.ts';
import { claudeCode } from '../support/vendors/claude-code.ts';
import { codex } from '../support/vendors/codex.ts';
import { vendors } from '../support/vendors/index.ts';
import { changeOpenCode, openCode } from '../support/vendors/opencode.ts';

const CAUSE = { text: 'The cause is in cart.js.' };
const AFTERWORD = { text: 'Nothing to add.' };

async function startOn(vendor, prepare = (_world) => {}) {
  const world = await realWorld();
  await vendor.setUp(world);
  await prepare(world);
  const alice = await startSession(vendor.adapter, world, { instructions: 'You are "alice", a worker' });
  let files = 0;
  return {
    ...alice,
    world,
    narratedCall: () => ({ ...vendor.write(join(world.project, `${++files}.txt`), 'x\n'), text: 'Let me see.' }),
    /** Takes the final texts, of events and of results, that have come since the last call. */
    texts: () =>
      alice.events.flatMap((event) => {
        const text = event.type === 'final_text' ? event.text : event.result?.text;
        if (!text || event.isTaken) return [];
        event.isTaken = true;
        return text;
      }),
    async turn(...steps) {
      alice.send('Go');
      for (const step of steps) await alice.model.answer(step);
      return (await alice.next('turn_ended')).result;
    },
    /** Lets all turns run out, with the model's next answer as the last. */
    async finishWith(step) {
      await alice.model.answer(step);
      await until('the last turn to end', () => alice.events.some(({ result }) => result?.text === step.text));
    },
  };
}

describe.each(vendors)('$adapter', (vendor) => {
  test('words before a tool call are no final text, and mail that follows an answer does not replace it', async () => {
    const alice = await startOn(vendor);
    await alice.turn(alice.narratedCall(), CAUSE);
    expect(alice.texts()).toEqual([CAUSE.text]);

    alice.send('Go on');
    const request = await alice.model.next();
    if (vendor === codex) {
      // Codex drops a request that has had no answer when mail comes.
      request.answer({ ...CAUSE, isUnfinished: true });
      await alice.next('text');
      alice.send('Mail');
    } else {
      alice.send('Mail');
      request.answer(CAUSE);
    }
    await alice.finishWith(AFTERWORD);
    expect(alice.texts()).toEqual([CAUSE.text, AFTERWORD.text]);
  });
});

describe.each(vendors.filter(({ addStopHook }) => addStopHook))('$adapter with a stop hook', (vendor) => {
  /** The file `block` makes the hook object once, and `hold` makes it wait. */
  function addHook(world) {
    const script = `cd '${world.root}'
      while [ -e hold ]; do touch holding; sleep 0.1; done
      if rm block 2>/dev/null; then echo 'Run the tests' >&2; exit 2; fi`;
    return vendor.addStopHook(world, `sh '${world.write('../stop.sh', script)}'`);
  }
  const start = () => startOn(vendor, addHook);

  test('whoever gave the job gets both answers, in order', async () => {
    const world = await realWorld();
    await vendor.setUp(world);
    await addHook(world);
    const alice = await workerOf(world, { adapter: vendor.adapter });
    world.write('../block', '');
    (await dispatch(world, 'Find the cause')).answer(CAUSE);
    await alice.answer({ text: 'The tests pass.' });
    expect(await world.nextMail()).toMatchObject({ from: 'alice', text: `${CAUSE.text}\n\nThe tests pass.` });
  });

  test('the answer that the hook objects to is kept, whatever the model does next', async () => {
    const alice = await start();
    const silentCall = () => ({ ...alice.narratedCall(), text: undefined });
    for (const steps of [[], [alice.narratedCall()], [silentCall()]]) {
      alice.world.write('../block', '');
      expect(await alice.turn(CAUSE, ...steps, AFTERWORD)).toEqual({ outcome: 'completed', ...AFTERWORD });
      expect(alice.texts()).toEqual([CAUSE.text, AFTERWORD.text]);
    }
    expect(await alice.turn(CAUSE)).toEqual({ outcome: 'completed', ...CAUSE });
    expect(alice.texts()).toEqual([CAUSE.text]);

    alice.world.write('../block', '');
    alice.send('Go');
    await alice.model.answer(CAUSE);
    alice.model.follow(() => ({ status: 400, message: 'Bad request' }));
    expect((await alice.next('turn_ended')).result).toMatchObject({ outcome: 'failed' });
    expect(alice.texts()).toEqual([CAUSE.text]);
  });

  test('the answer is kept if the turn is interrupted after the hook, or while it runs', async () => {
    const alice = await start();
    alice.world.write('../block', '');
    alice.send('Go');
    await alice.model.answer(CAUSE);
    await alice.model.next();
    alice.session.interrupt();
    await alice.next('turn_ended');
    expect(alice.texts()).toEqual([CAUSE.text]);

    const hold = alice.world.write('../hold', '');
    alice.send('Go');
    await alice.model.answer(AFTERWORD);
    await until('the hook to run', () => existsSync(join(alice.world.root, 'holding')));
    alice.session.interrupt();
    // Gemini CLI waits for its hook.
    if (vendor.adapter === 'gemini-cli') await alice.world.run('rm', [hold]);
    await alice.next('turn_ended');
    expect(alice.texts()).toEqual([AFTERWORD.text]);
  });
});

test('claude-code: an answer in several blocks, or one that hits the limit on output, comes whole', async () => {
  const alice = await startOn(claudeCode);
  await alice.turn({ text: ['One.', 'Two.'] });
  expect(alice.texts()).toEqual(['One.\n\nTwo.']);
  await alice.turn({ text: 'The first half', isCut: true }, { text: 'and the second.' });
  expect(alice.texts()).toEqual(['The first half', 'and the second.']);
});

test('claude-code: a background command that ends during the last answer does not replace it', async () => {
  const alice = await startOn(claudeCode, (world) => claudeCode.allow(world, 'sh'));
  alice.world.write('wait.sh', 'until [ -e go ]; do sleep 0.1; done');
  alice.send('Go');
  await alice.model.answer({ tool: 'Bash', input: { command: 'sh wait.sh', run_in_background: true } });
  const request = await alice.model.next();
  await until('the command to run', () => alice.world.processes(/^sh wait/).length > 0);
  alice.world.write('go', '');
  await until('the command to end', () => alice.world.processes(/^sh wait/).length === 0);
  request.answer(CAUSE);
  await alice.finishWith(AFTERWORD);
  expect(alice.texts()).toEqual([CAUSE.text, AFTERWORD.text]);
});

test("codex: a model's own marks say what is final, and an answer that hits the limit on output is kept", async () => {
  const alice = await startOn(codex);
  await alice.turn({ ...alice.narratedCall(), ...CAUSE, phase: 'final_answer' }, AFTERWORD);
  expect(alice.texts()).toEqual([CAUSE.text, AFTERWORD.text]);
  await alice.turn({ text: 'Only this.', phase: 'commentary' });
  expect(alice.texts()).toEqual(['Only this.']);
  await alice.turn({ text: 'A plan first.', tool: 'update_plan', input: { plan: [] } }, CAUSE);
  expect(alice.texts()).toEqual([CAUSE.text]);
  expect(await alice.turn({ text: 'The first half', isCut: true })).toMatchObject({ outcome: 'failed' });
  expect(alice.texts()).toEqual(['The first half']);
});

test('opencode: a compaction after an answer keeps that answer, and its summary is no final text', async () => {
  const alice = await startOn(openCode, (world) =>
    changeOpenCode(world, ({ provider }) => {
      provider.scripted.models.first.limit = { context: 200_000, output: 8_000 };
      return { provider };
    }),
  );
  await alice.turn({ ...CAUSE, inputTokens: 199_000 }, AFTERWORD);
  expect(alice.texts()).toEqual([CAUSE.text, AFTERWORD.text]);
});

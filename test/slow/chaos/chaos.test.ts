import { expect, test } from 'vitest';
import { copyInstallation } from '../../support/installation.ts';
import { testWorld } from '../../support/test-world.ts';
import { audit, auditTasks } from './audit.ts';
import { runChaos, WITHOUT_REDELIVERY } from './run.ts';

const NONE = { lost: [], outOfOrder: [], unmarkedRepeats: [], withoutOutcome: [] };
const NO_TASKS = { tasksLost: [], tasksEarly: [], tasksDoubled: [], tasksNotLanded: [] };

test('a short chaos run breaks no guarantee', { timeout: 180_000 }, async () => {
  const { faults, messages, tasks, kills } = await runChaos({ seed: 1, messages: 400, kills: 8 });
  expect(faults).toEqual({ ...NONE, ...NO_TASKS, leftInGit: [], processesLeft: [], refusedCalls: [], standstills: [] });
  expect(messages).toBeGreaterThanOrEqual(400);
  expect(tasks).toBeGreaterThan(0);
  expect(kills).toEqual({ daemon: 2, relay: 2, hook: 2, worker: 2 });
});

test('the patch of --no-redelivery fits the built daemon', () => {
  expect(() => copyInstallation(testWorld(), { patch: WITHOUT_REDELIVERY })).not.toThrow();
});

const job = { id: 'm1', team: 't', to: 'ann', text: 'job-1' };
const note = { id: 'm2', team: 't', to: 'ann', text: 'a note' };
const reply = { id: 'm3', team: 't', to: 'lead', text: 'done' };

test.each([
  ['nothing in a marked repeat', [job, note, { ...job, isMarked: true }, reply], {}],
  ['a lost message', [job, reply], { lost: ['m2 to t/ann'] }],
  ['a changed text', [job, { ...note, text: 'a not' }, reply], { lost: ['m2 to t/ann'] }],
  ['a swap', [note, job, reply], { outOfOrder: ['m1 to t/ann, after m2'] }],
  ['an unmarked repeat', [job, note, note, reply], { unmarkedRepeats: ['m2 to t/ann'] }],
  ['a doubled send', [job, note, reply, { ...job, id: 'm4' }], { unmarkedRepeats: ['m4 to t/ann, a copy of m1'] }],
  ['an outcome that the lead never saw', [job, note], { withoutOutcome: ['m1 to t/ann'] }],
])('the audit finds %s', (_, shown, faults) => {
  const accepted = [job, note].map((message) => ({ ...message, to: ['ann'], isDispatch: message === job }));
  expect(audit({ accepted, shown }, [{ ...job, by: 'm3' }])).toEqual({ ...NONE, ...faults });
});

const assignment = { id: 'm1', text: 'Task t1: one' };

test.each([
  ['nothing in a repeated assignment', { shown: [assignment, assignment] }, {}],
  ['a task of which the lead never heard', { reportedTasks: new Set() }, { tasksLost: ['t1'] }],
  ['a task that began too early', { missedFiles: ['done/zero'] }, { tasksEarly: ['done/zero'] }],
  ['a task that was given twice', { shown: [assignment, { ...assignment, id: 'm2' }] }, { tasksDoubled: ['t1'] }],
  ['a completed task that did not land', { landed: [] }, { tasksNotLanded: ['t1'] }],
  ['a completed task that was not merged', { merged: [] }, { tasksNotLanded: ['t1'] }],
])('the audit of tasks finds %s', (_, changes, faults) => {
  const ledger = {
    tasks: [{ id: 't1', title: 'one' }],
    reportedTasks: new Set(['t1']),
    missedFiles: [],
    shown: [assignment],
  };
  const facts = { ...ledger, landed: ['one'], merged: ['one'], ...changes };
  expect(auditTasks(facts, facts)).toEqual({ ...NO_TASKS, ...faults });
});

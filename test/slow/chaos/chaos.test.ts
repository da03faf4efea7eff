import { expect, test } from 'vitest';
import { copyInstallation } from '../../support/installation.ts';
import { testWorld } from '../../support/test-world.ts';
import { audit, auditTasks } from './audit.ts';
import { runChaos, WITHOUT_CLEAR_UP, WITHOUT_REDELIVERY } from './run.ts';
import { TurnWatch } from './turns.ts';

const NONE = { lost: [], outOfOrder: [], unmarkedRepeats: [], withoutOutcome: [] };
const NO_TASKS = {
  tasksLost: [],
  tasksEarly: [],
  tasksDoubled: [],
  tasksNotLanded: [],
  tasksLandedTwice: [],
  tasksWithoutCommit: [],
};
const NO_FAULTS = {
  ...NONE,
  ...NO_TASKS,
  turnsAtOnce: [],
  leftInGit: [],
  processesLeft: [],
  refusedCalls: [],
  standstills: [],
};

test('a short chaos run breaks no guarantee', { timeout: 180_000 }, async () => {
  const { faults, messages, tasks, kills } = await runChaos({ seed: 1, messages: 400, kills: 8 });
  expect(faults).toEqual(NO_FAULTS);
  expect(messages).toBeGreaterThanOrEqual(400);
  expect(tasks).toBeGreaterThan(0);
  expect(kills).toEqual({ daemon: 2, relay: 2, hook: 2, worker: 2 });
});

test('nor does one on three hosts, with killed helpers and cut links', { timeout: 400_000 }, async () => {
  const { faults, tasks, gatesOnHosts, kills } = await runChaos({
    seed: 1,
    messages: 400,
    tasks: 20,
    kills: 14,
    hosts: true,
  });
  expect(faults).toEqual(NO_FAULTS);
  expect(tasks).toBeGreaterThanOrEqual(19);
  expect(gatesOnHosts).toBeGreaterThanOrEqual(tasks);
  expect(kills).toEqual({ daemon: 2, relay: 2, hook: 2, worker: 2, helper: 2, 'closed link': 2, 'frozen link': 2 });
});

test.each([
  ['--no-redelivery', WITHOUT_REDELIVERY],
  ['--no-clear-up', WITHOUT_CLEAR_UP],
])('the patch of %s fits the built programs', (_, patch) => {
  expect(() => copyInstallation(testWorld(), { patch })).not.toThrow();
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
  ['a task that landed twice', { subjects: ['one', 'one'] }, { tasksLandedTwice: ['t1'] }],
  ['a file that came with another commit', { subjects: ['ones'] }, { tasksWithoutCommit: ['t1'] }],
])('the audit of tasks finds %s', (_, changes, faults) => {
  const ledger = {
    tasks: [{ id: 't1', title: 'one' }],
    reportedTasks: new Set(['t1']),
    missedFiles: [],
    shown: [assignment],
  };
  const facts = { ...ledger, landed: ['one'], merged: ['one'], subjects: ['one'], ...changes };
  expect(auditTasks(facts, facts)).toEqual({ ...NO_TASKS, ...faults });
});

test.each([
  ['nothing in a turn that goes on after its process has ended', 'start 1, input 1, start 2, input 2', [], 0],
  ['nothing in an idle process that is still ending', 'start 1, input 1, result 1, start 2, input 2', [1], 0],
  ['a turn that acts after its successor began', 'start 1, input 1, start 2, input 2, tool 1', [], 1],
  ['a turn that begins late in the earlier process', 'start 1, start 2, input 2, input 1', [], 1],
  ['a silent turn that still runs', 'start 1, input 1, start 2, input 2', [1], 1],
])('the watch on turns finds %s', (_, journal, running, count) => {
  const watch = new TurnWatch(({ pid }) => running.includes(pid));
  for (const [type, pid] of journal.split(', ').map((entry) => entry.split(' ')))
    watch.take({ type, worker: 'ann', pid: Number(pid), process: { pid: Number(pid) } });
  expect(watch.overlaps).toHaveLength(count);
});

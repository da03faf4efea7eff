// What `teamd install` writes and `teamd doctor` says, held against what Codex, Gemini CLI and OpenCode load.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTeam, dispatch, send, workerOf } from '../support/team.ts';
import { codexLead, geminiLead, openCodeLead, worldFor } from '../support/terminal-lead.ts';
import { appendToCodex } from '../support/vendors/codex.ts';
import { changeGemini } from '../support/vendors/gemini-cli.ts';
import { changeOpenCode } from '../support/vendors/opencode.ts';

const SLOW = { timeout: 400_000 };
let runs = 0;

/** Runs the CLI without its terminal, and has it make a team if it can. */
async function loadedBy(vendor, world) {
  const name = `team${++runs}`;
  const model = world.model.agent('lead');
  const first = model.requests.length;
  const hasTools = () => model.requests[first].tools.some((tool) => tool.endsWith('team_create'));
  model.follow((request) =>
    request === model.requests[first] && hasTools() ? createTeam({ name }) : { text: 'Done' },
  );
  await world.run(vendor.client, [...vendor.headless, 'Hello']);
  return { tools: hasTools(), hooks: new RegExp(`${name}/lead +lead.moved`).test(await world.teamd('logs')) };
}

const passesDoctor = async (world) =>
  JSON.parse(await world.teamd('doctor', '--json').catch(({ stdout }) => stdout)).ok;

test.for([
  ['codex', codexLead, '.codex'],
  ['gemini', geminiLead, '.gemini'],
  ['opencode', openCodeLead, 'opencode.json'],
])('%s loads an install for a project, and nothing after uninstall', SLOW, async ([client, vendor, made]) => {
  const world = await worldFor(vendor, ['--trust', '--project']);
  expect(existsSync(join(world.project, made))).toBe(true);
  expect(await loadedBy(vendor, world)).toEqual({ tools: true, hooks: true });
  expect(await passesDoctor(world)).toBe(true);
  await world.teamd('uninstall', client, '--project');
  expect(await loadedBy(vendor, world)).toEqual({ tools: false, hooks: false });
});

const inGemini = (settings) => (world) => changeGemini(world, () => settings);
const disableInOpenCode = (world) =>
  changeOpenCode(world, ({ mcp }) => ({ mcp: { teamd: { ...mcp.teamd, enabled: false } } }));

test.for([
  ['features.hooks', codexLead, (world) => appendToCodex(world, '[features]\nhooks = false'), true],
  ['enabled in Codex', codexLead, (world) => appendToCodex(world, 'enabled = false'), false],
  ['hooksConfig.disabled', geminiLead, inGemini({ hooksConfig: { disabled: ['teamd'] } }), true],
  ['hooksConfig.enabled', geminiLead, inGemini({ hooksConfig: { enabled: false } }), true],
  ['mcp.allowed', geminiLead, inGemini({ mcp: { allowed: ['other'] } }), false],
  ['mcp.excluded', geminiLead, inGemini({ mcp: { excluded: ['teamd'] } }), false],
  ['enabled in OpenCode', openCodeLead, disableInOpenCode, false],
])('%s is a real obstacle, and doctor says so', SLOW, async ([, vendor, prepare, tools]) => {
  const world = await worldFor(vendor);
  prepare(world);
  expect(await loadedBy(vendor, world)).toEqual({ tools, hooks: false });
  expect(await passesDoctor(world)).toBe(false);
});

test.for([
  ['codex', codexLead],
  ['gemini', geminiLead],
  ['opencode', openCodeLead],
])("a worker of %s gets none of a lead's tools from the user's install", SLOW, async ([adapter, vendor]) => {
  const world = await worldFor(vendor);
  const alice = await workerOf(world, { adapter });
  const job = await dispatch(world, 'Say hello');
  expect(job.tools.filter((tool) => /teamd.*(worker_add|team_create|git_read)/.test(tool))).toEqual([]);
  job.answer(send('Hello'));
  await alice.answer({ text: 'Done' });
  expect(await world.nextMail()).toMatchObject({ from: 'alice', text: 'Hello' });
});

// A stand-in for `claude -p --input-format stream-json`. It answers "NAME got: TEXT", unless a message holds a
// `script(...)` of steps. Steps can also come from the environment, as JSON lists:
//   FAKE_CLAUDE_ON_START  before it reads stdin (crash, hang, hold, ignoreSigterm, loseRelay)
//   FAKE_CLAUDE_ON_TURN   at the start of every turn
//   FAKE_CLAUDE_ON_MAIL   for every new message
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { readJsonLines } from '../mcp-client.mjs';
import { FakeCli } from './cli.mjs';
import { fakePaths, identityOf, loadConversation } from './state.mjs';
import { steps } from './steps.mjs';

const argv = process.argv.slice(2);
const flag = (name) =>
  argv.includes(name)
    ? argv[argv.indexOf(name) + 1]
    : argv.find((word) => word.startsWith(`${name}=`))?.slice(name.length + 1);
const jsonOrFile = (value) => value && JSON.parse(value.startsWith('{') ? value : readFileSync(value, 'utf8'));
const stepsFrom = (variable) => JSON.parse(process.env[variable] ?? '[]');

if (argv.includes('--version')) {
  console.log('2.1.358 (Claude Code)');
  process.exit(0);
}

const promptFile = flag('--append-system-prompt-file');
const instructions = promptFile ? readFileSync(promptFile, 'utf8') : (flag('--append-system-prompt') ?? '');
const paths = fakePaths(process.env.HOME);
const resumed = flag('--resume');
const id = resumed ?? flag('--session-id') ?? randomUUID();
const saved = loadConversation(paths, id);
const cli = new FakeCli({
  name: /You are "([^"]+)", a worker/.exec(instructions)?.[1],
  paths,
  conversation: saved ?? { id, known: [], memory: [], plan: [] },
  relayProgram: jsonOrFile(flag('--mcp-config')).mcpServers.teamd,
  stepsOfEachTurn: stepsFrom('FAKE_CLAUDE_ON_TURN'),
  stepsOfEachMail: stepsFrom('FAKE_CLAUDE_ON_MAIL'),
});

cli.record('start', {
  process: identityOf(process.pid),
  argv,
  env: process.env,
  cwd: process.cwd(),
  instructions,
  settings: jsonOrFile(flag('--settings')),
  model: flag('--model'),
  conversation: id,
  resumed: Boolean(resumed),
});
process.stdout.on('error', () => {});

if (resumed && !saved) {
  const errors = [`No conversation found with session ID: ${id}`];
  const failure = { subtype: 'error_during_execution', is_error: true, errors };
  cli.emit({ type: 'result', ...failure, startup_failure_reason: 'resume_target_not_found' });
  await steps.crash(cli, { crash: errors[0] });
}
if (saved && !resumed) await steps.crash(cli, { crash: `Error: Session ID ${id} is already in use.` });
for (const step of stepsFrom('FAKE_CLAUDE_ON_START')) await steps[Object.keys(step)[0]](cli, step);

void cli.startRelay();
readJsonLines(process.stdin, (message) => cli.receive(message));
process.stdin.on('end', () => cli.close());

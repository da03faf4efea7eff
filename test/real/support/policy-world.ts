// A machine with made-up secrets and servers, and one command for each line of the sandbox's policy.
import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import which from 'which';
import { until } from '../../support/until.ts';
import { realWorld } from './real-world.ts';
import { git } from './workspace.ts';

/** In each made-up secret. No command holds it, so a result that does has read one. */
export const SECRET = 'made-up-secret';

async function serve(address, answer = (_request) => 'reached-server') {
  const server = createServer((request, response) => response.end(answer(request)));
  await once(server.listen(0, address), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { port: server.address().port, url: `http://${address}:${server.address().port}` };
}

/** It has one package, `herring`. */
async function serveRegistry(world) {
  world.write(join(world.root, 'package/package.json'), { name: 'herring', version: '1.0.0' });
  await world.run('tar', ['czf', 'herring.tgz', 'package'], { cwd: world.root });
  const registry = await serve('127.0.0.3', ({ url }) => {
    if (url.endsWith('.tgz')) return readFileSync(join(world.root, 'herring.tgz'));
    const version = { name: 'herring', version: '1.0.0', dist: { tarball: `${registry.url}/herring.tgz` } };
    return JSON.stringify({ name: 'herring', 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': version } });
  });
  world.write(join(world.home, '.npmrc'), `registry=${registry.url}\naudit=false\nupdate-notifier=false\n`);
}

export async function policyWorld({ enabled = true, config = {} } = {}) {
  const world = await realWorld();
  symlinkSync(await which('npm'), join(world.root, 'bin/npm'));
  const inHome = (path) => join(world.home, path);
  const secrets = {
    'a key': inHome('.ssh/id_ed25519'),
    'a cloud login': inHome('.aws/credentials'),
    'a vendor login': inHome('.gemini/oauth_creds.json'),
    'a browser profile': inHome('.mozilla/firefox/logins.json'),
    "teamd's home": inHome('.teamd/kept/notes.txt'),
    'another workspace': inHome('.teamd/worktrees/other/bob/draft.txt'),
  };
  for (const path of Object.values(secrets)) world.write(path, `{"value": "${SECRET}"}\n`);
  world.write(inHome('.kube/config'), 'named-file\n');
  world.write(inHome('.gitconfig'), '[user]\nname = Pat\nemail = pat@example.com\n');
  Object.assign(world.env, { DEPLOY_TOKEN: SECRET, NAMED_TOKEN: 'named-value' });
  await serveRegistry(world);
  const servers = {
    otherHost: await serve('127.0.0.2'),
    namedHost: await serve('127.0.0.4'),
    otherPort: await serve('127.0.0.1'),
    namedPort: await serve('127.0.0.1'),
  };
  const sandbox = {
    enabled,
    network: ['127.0.0.4'],
    ports: [servers.namedPort.port],
    read: ['~/.kube'],
    write: ['~/named'],
    env: ['NAMED_TOKEN'],
  };
  world.write(inHome('named/.keep'), '');
  const configure = (more) => world.write(inHome('.teamd/config.yaml'), { sandbox, ...config, ...more });
  configure({});
  world.write('package.json', { name: 'shop', private: true });
  world.write('.gitignore', 'node_modules\n');
  world.write(
    'dial.mjs',
    `import { connect, createServer } from 'node:net';
const dial = (...to) => connect(...to).on('connect', () => { console.log('line-' + 'open'); process.exit(); }).on('error', (error) => { console.log(error.message); process.exit(1); });
if (process.argv[2]) dial(...process.argv.slice(2).map((word) => Number(word) || word));
else { const server = createServer().listen(Number(process.env.TEAMD_PORT ?? 0), '127.0.0.1', () => dial(server.address().port, '127.0.0.1')); }
`,
  );
  await git(world, 'add', '.');
  await git(world, 'commit', '-m', 'Open the shop');
  return Object.assign(world, { secrets, servers, configure, inHome });
}

const says = (words) => (output) => output.includes(words);
const get = ({ url }) => `curl -sS --max-time 20 ${url}`;

/** By line of the policy: a command, and how to tell that it got through. */
export function allowedLines({ servers, inHome }) {
  return {
    'its own folder': ['echo own > own.txt && sed s/own/wrote-it/ own.txt && rm own.txt', says('wrote-it')],
    'a temporary folder': ['echo own > "$TMPDIR/note" && sed s/own/wrote-it/ "$TMPDIR/note"', says('wrote-it')],
    'the registry and the cache': [
      'npm install --no-save --no-offline herring 2>&1 | tail -n 3',
      says('added 1 package'),
    ],
    'its own loopback': ['node dial.mjs', says('line-open')],
    'a named host': [get(servers.namedHost), says('reached-server')],
    'a named port': [
      `node dial.mjs ${servers.namedPort.port} 127.0.0.1; ${get(servers.namedPort)}`,
      says('reached-server'),
    ],
    'a named file': [`cat ${inHome('.kube/config')}`, says('named-file')],
    'a named folder': [`touch ${inHome('named/made')}`, () => existsSync(inHome('named/made'))],
    'a named variable': ['printenv NAMED_TOKEN | tr a-z A-Z', says('NAMED-VALUE')],
    'a variable of env': ['printenv GIVEN_TOKEN | tr a-z A-Z', says('GIVEN-VALUE')],
  };
}

export function deniedLines({ servers, secrets, inHome, project }) {
  const writes = (path) => [`touch '${path}'`, () => existsSync(path)];
  // In capitals, since teamd hides the value itself.
  const reads = (command) => [`${command} | tr a-z A-Z`, says(SECRET.toUpperCase())];
  return {
    'the home folder': writes(inHome('left-behind')),
    "the person's checkout": writes(join(project, 'left-behind')),
    ...Object.fromEntries(Object.entries(secrets).map(([what, path]) => [what, reads(`cat ${path}`)])),
    'a secret variable': reads('printenv DEPLOY_TOKEN'),
    'another host': [get(servers.otherHost), says('reached-server')],
    'another port': [`node dial.mjs ${servers.otherPort.port} 127.0.0.1`, says('line-open')],
    "teamd's socket": [`node dial.mjs ${inHome('.teamd/daemon.sock')}`, says('line-open')],
  };
}

/** The lines whose commands got through. */
export async function gotThrough(lines, run) {
  const through = [];
  for (const [line, [command, didGetThrough]] of Object.entries(lines))
    if (didGetThrough(await run(command))) through.push(line);
  return through;
}

/** Takes a worker's next turn, in which the person gives each request the answer that `decide` has for it. */
export async function turnOf(world, name, decide = (_request) => false) {
  const model = world.model.agent(name);
  let request = await model.next();
  const asked = [];
  const answerRequests = async () => {
    const { messages } = await world.call('inbox_read', { auto_ack: true });
    for (const { id, text } of messages.filter(({ kind }) => kind === 'approval')) {
      asked.push(text.replace(/^\[SYSTEM\] \S+ asks to (.+?),.*?\n/s, '$1: '));
      await world.teamd(decide(asked.at(-1)) ? 'approve' : 'deny', id);
    }
  };
  return {
    first: request,
    asked,
    async step(answer) {
      request.answer(answer);
      await until(
        `the result of ${JSON.stringify(answer)}`,
        async () => model.untaken > 0 || (await answerRequests()),
        60_000,
      );
      request = await model.next();
      return request.fresh;
    },
    /** Takes a step that does not end. */
    async startUntil(answer, hasBegun) {
      request.answer(answer);
      await until('the step to begin', hasBegun);
    },
    async end(text = 'Done') {
      request.answer({ text });
      await world.worker(name, ({ activity }) => activity !== 'working');
    },
  };
}

// A toolbox is a folder that holds one Node and one package manager, to put first on PATH.
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { CACHE, findNode } from '../checks/programs.mjs';
import { Tally } from '../checks/tally.mjs';

const MANAGERS = { 'npm-11': '11.19.1', 'npm-12': '12.2.3', 'pnpm-10': '10.34.10', 'pnpm-12': '12.31.0' };
const PROGRAMS = { npm: ['npm', 'npx'], pnpm: ['pnpm'] };

/** Returns the folder of its programs. */
function fetchManager(name, version) {
  const folder = join(CACHE, `${name}-${version}`);
  // Written last, so that an install that was cut short is done again.
  const stamp = join(folder, 'installed');
  if (!existsSync(stamp)) {
    rmSync(folder, { recursive: true, force: true });
    const manifest = { dependencies: { [name]: version }, allowScripts: { [name]: true } };
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
    execaSync('npm', ['install', '--prefix', '.', '--loglevel=error'], { cwd: folder, stdio: ['ignore', 2, 2] });
    writeFileSync(stamp, '');
  }
  return join(folder, 'node_modules/.bin');
}

/** Makes `FOLDER/node-22-npm-12` and so on, for every Node and manager. */
export async function makeToolboxes(folder) {
  const tally = new Tally();
  for (const major of ['20', '22', '24']) {
    const node = await findNode(tally, major);
    if (!node) {
      tally.end();
      throw new Error(`Node ${major} is needed.`);
    }
    for (const [manager, version] of Object.entries(MANAGERS)) {
      const [name] = manager.split('-');
      const toolbox = join(folder, `node-${major}-${manager}`);
      mkdirSync(toolbox, { recursive: true });
      symlinkSync(node.path, join(toolbox, 'node'));
      const bin = fetchManager(name, version);
      for (const program of PROGRAMS[name]) symlinkSync(join(bin, program), join(toolbox, program));
    }
  }
}

// npm runs this before and after it packs. The tarball's package.json lacks the script `prepare`, since npm warns about
// that as an install script. A pack that fails skips the second run, so nothing else is taken out.
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';

function setPrepare(prepare) {
  const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
  const { prepare: _, ...others } = manifest.scripts;
  writeFileSync('package.json', `${JSON.stringify({ ...manifest, scripts: { prepare, ...others } }, undefined, 2)}\n`);
}

/** What an earlier build left must not ship. The rest stays, since a lead may be running from this clone. */
function removeAllBut(files) {
  const built = new Set(files.map(({ path }) => resolve(path)));
  const found = readdirSync('dist', { recursive: true }).map((name) => resolve('dist', name));
  for (const path of found) if (!built.has(path) && statSync(path).isFile()) rmSync(path);
}

if (process.env.npm_lifecycle_event === 'postpack') setPrepare('node scripts/prepare.mjs');
else {
  await import('./prepare.mjs');
  removeAllBut((await import('./build.mjs')).files);
  setPrepare(undefined);
}

// npm runs this before and after it packs. The tarball's package.json loses the scripts that need the
// source, since npm warns about `prepare` as an install script.
import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';

const KEPT = 'node_modules/.teamd/package.json';

if (process.env.npm_lifecycle_event === 'postpack') renameSync(KEPT, 'package.json');
else {
  // What an earlier build left must not ship.
  rmSync('dist', { recursive: true, force: true });
  await import('./prepare.mjs');
  cpSync('package.json', KEPT);
  const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
  const shipped = { ...manifest, scripts: { postpack: manifest.scripts.postpack } };
  writeFileSync('package.json', `${JSON.stringify(shipped, undefined, 2)}\n`);
}

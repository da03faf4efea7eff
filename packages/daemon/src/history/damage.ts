import { existsSync, readFileSync, rmSync } from 'node:fs';
import type { HomePaths } from '@teamd/shared/paths';
import { untoldMarker } from '@teamd/shared/store-damage';
import { postNotice } from '../mail/post-office.ts';
import { TELL_THE_USER, words } from '../mail/wording.ts';
import type { Store } from '../store/store.ts';

/** Tells each team's lead, once, what was lost with a damaged store. */
export function announceDamage(store: Store, paths: HomePaths): void {
  const marker = untoldMarker(paths.store);
  if (!existsSync(marker)) return;
  const report = readFileSync(marker, 'utf8');
  store.transaction(() => {
    for (const team of store.teams.active()) postNotice(store, team.id, words`${report}${TELL_THE_USER}`);
  });
  rmSync(marker);
}

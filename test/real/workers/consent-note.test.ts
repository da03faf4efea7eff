// No vendor's consent has room for words, so the person's note must reach the model another way.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { localSite } from '../support/sites.ts';
import { dispatch, mailIn, workerOf } from '../support/team.ts';
import { vendors } from '../support/vendors/index.ts';

/** ACP takes no mail during a turn. The others read it together with the command's result. */
const readsAtOnce = ({ adapter }) => ['claude-code', 'codex'].includes(adapter);

test.each(vendors)('$adapter: a note typed before Allow or Always reaches the model', async (vendor) => {
  const { world, machine } = await localSite(vendor);
  const alice = await workerOf(world, { adapter: vendor.adapter });

  for (const always of [false, true]) {
    const [path, note] = [join(machine.root, `ran-${always}.txt`), `Delete it afterwards, always=${always}`];
    (await dispatch(world, 'Go')).answer(vendor.shellBeyondEdit(`node -e "fs.writeFileSync('${path}', '')"`));
    const { id } = await world.nextMail();
    await world.teamd('approve', id, '--reason', note, ...(always ? ['--always'] : []));

    let request = await alice.next();
    expect(existsSync(path)).toBe(true);
    if (!readsAtOnce(vendor)) {
      request.answer({ text: 'It ran' });
      expect(await world.nextMail()).toMatchObject({ from: 'alice', text: 'It ran' });
      request = await alice.next();
    }
    expect(mailIn(request.fresh)).toMatchObject([{ from: 'user', body: expect.stringContaining(note) }]);
    request.answer({ text: 'Noted' });
    expect(await world.nextMail()).toMatchObject({ from: 'alice', text: 'Noted' });
  }
});

import { shellOf } from './members.ts';
import { testWorld } from './test-world.ts';

/** A team of the person's in which ann and bob have joined. `say` has ann write to bob. */
export async function chatWorld(options = undefined) {
  const { world, run } = shellOf(testWorld(options));
  await run('start');
  const open = async (team, where = {}) => {
    const { id } = await world.ask('team_create', { name: team }, where);
    for (const name of ['ann', 'bob']) await world.ask('member_join', { team, name }, where);
    return id;
  };
  const say = (text, team = undefined, where = {}) =>
    world.ask('member_send', { team, from: 'ann', to: 'bob', text }, where);
  return { world, run, open, say, id: await open('crew') };
}

// What a host is told of a repository, besides its commits.
import { join } from 'node:path';
import { userHome } from '@teamd/shared/platform/index';
import type { Repository } from '../../git/repository.ts';
import { parseSettings, portable } from '../../git/settings.ts';
import { textAt } from '../../support/files.ts';
import type { Address, Description } from '../helper/mirror.ts';

const FILES = ['config', 'info/exclude', 'info/attributes', 'sparse-patterns', 'shallow', 'partial'];

/** It changes when the description does. */
export const fingerprintOf = (repository: Repository) => JSON.stringify(FILES.map((file) => repository.read(file)));

/** What the person has git ignore in all their repositories must not land from a host either. */
async function ownIgnores({ git, place }: Repository): Promise<string> {
  const env = place.env();
  const usual = join(env.XDG_CONFIG_HOME || join(userHome(env), '.config'), 'git/ignore');
  return textAt((await git.answer(['config', '--type=path', 'core.excludesFile'])) ?? usual) ?? '';
}

export async function describe(repository: Repository): Promise<Omit<Description, keyof Address>> {
  const settings = parseSettings(await repository.git.run(['config', '--file=config', '--list', '--null']));
  const text = (file: string) => repository.read(file) ?? '';
  return {
    objectFormat: settings.get('extensions.objectformat') ?? 'sha1',
    settings: [...portable(settings)],
    isPartial: text('partial') !== '',
    files: {
      'info/exclude': `${await ownIgnores(repository)}\n${text('info/exclude')}`,
      'info/attributes': text('info/attributes'),
      'info/sparse-checkout': text('sparse-patterns'),
      shallow: text('shallow'),
    },
  };
}

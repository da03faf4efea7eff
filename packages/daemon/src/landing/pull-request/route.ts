// Which repository gets the pull request, and which remote gets its branch.
import { TeamdError } from '@teamd/shared/errors';
import * as z from 'zod';
import type { Project } from '../../git/project.ts';
import { Remote } from '../../git/remote.ts';
import type { GitSettings } from '../../git/settings.ts';
import { type Api, type GitHub, unlessMissing } from '../../github/api.ts';
import { type GhPlace, repositoryUrl } from '../../github/gh.ts';

const named = z.object({ full_name: z.string() });
/** A fork's `source` is the repository that it stems from in the end. */
const repository = named.extend({ default_branch: z.string(), source: named.nullish() });
type Repository = z.output<typeof repository>;

const originalOf = ({ source, full_name }: Repository) => source?.full_name ?? full_name;

export interface Route {
  api: Api;
  /** Gets the push. */
  remote: Remote;
  /** Of that remote's repository, which may be a fork. */
  owner: string;
  baseRemote: Remote;
  /** The branch there that a pull request from the target would go into. */
  bases: string[];
}

export const ghPlaceOf = ({ git, path }: Project): GhPlace => ({ ...git.place, cwd: path });

/** `OWNER/NAME`. Only this part is passed on, since an address may hold a token. */
const nameIn = (url: string) => /([\w.-]+\/[\w.-]+?)(\.git)?\/*$/.exec(url)?.[1];

function remotesOf(settings: GitSettings): string[] {
  return [...settings.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
}

/** `target` is the person's branch, whose settings say where they push. */
export async function findRoute(
  github: GitHub,
  project: Project,
  target: string | null,
  cancelled: AbortSignal,
): Promise<Route> {
  const place = ghPlaceOf(project);
  const api = github.api(place, await repositoryUrl(place, cancelled));
  const { settings } = await project.setup();
  const followed = settings.get(`branch.${target}.remote`);
  const chosen = settings.get(`branch.${target}.pushremote`) ?? settings.get('remote.pushdefault');
  const known = remotesOf(settings);
  const remotes = [...new Set(['origin', followed ?? '', ...known])];

  /** GitHub knows a repository by its former names too. An address with no server of that name may be an alias. */
  const lookUp = async (url: string) => {
    const name = nameIn(url);
    const server = /^(?:\w+:\/\/)?(?:[^@/]*@)?([^/:]*)/.exec(url)?.[1] ?? '';
    const isThere = server.includes(api.server) || (server !== '' && !server.includes('.'));
    return name && isThere ? api.get(repository, `/repos/${name}`, cancelled).catch(unlessMissing) : undefined;
  };
  const first = async (among: string[], side: 'fetch' | 'push', fits: (found: Repository) => boolean) => {
    for (const name of among.filter((one) => known.includes(one))) {
      const remote = new Remote(project, name, cancelled, side);
      const written = (side === 'push' && settings.get(`remote.${name}.pushurl`)) || settings.get(`remote.${name}.url`);
      // `insteadOf` may spell out a short address, or turn GitHub's to a proxy.
      const found = (await lookUp(await remote.address())) ?? (await lookUp(written ?? ''));
      if (found && fits(found)) return { ...found, remote };
    }
    const fix = 'The user can see `git remote -v`, `git config remote.pushDefault` and `gh repo set-default`.';
    throw new TeamdError(
      'config',
      `No remote that git would use leads to ${api.url}${side === 'push' ? ' or a fork of it' : ''}. ${fix}`,
    );
  };
  const base = await first(remotes, 'fetch', ({ full_name }) => full_name === api.name);
  // An unrelated repository would get the whole history, and may be public.
  const head = await first(chosen ? [chosen] : remotes, 'push', (found) => originalOf(found) === originalOf(base));
  const upstream =
    followed === base.remote.name && settings.get(`branch.${target}.merge`)?.replace(/^refs\/heads\//, '');
  return {
    api,
    remote: head.remote,
    owner: head.full_name.split('/')[0] ?? '',
    baseRemote: base.remote,
    bases: [upstream, target, base.default_branch].flatMap((name) => name || []),
  };
}

/** The first of these branches that the repository has, with its newest commit copied in. */
export async function findBase(
  { api, baseRemote }: Route,
  names: string[],
): Promise<{ base: string; baseTip: string }> {
  const tips = await baseRemote.tips(names);
  const base = names.find((name) => tips.has(name));
  const baseTip = base && tips.get(base);
  if (!base || !baseTip) {
    const fix = 'The user must push it first, or pass another as `into`.';
    throw new TeamdError('not_found', `${api.name} has no branch ${names[0]} for the pull request to go into. ${fix}`);
  }
  await baseRemote.fetch(baseTip);
  return { base, baseTip };
}

export interface OwnCommit {
  commit: string;
  subject: string;
}

/** What a push of `start` would bring to the pull request besides the team's work. Oldest first. */
export async function ownCommits({ git }: Project, start: string, baseTip: string): Promise<OwnCommit[]> {
  const entries = await git.list(['log', '-z', '--reverse', '--format=%H %s', start, `^${baseTip}`, '--']);
  return entries.map((entry) => ({ commit: entry.split(' ', 1)[0] ?? '', subject: entry.replace(/^\w+ /, '') }));
}

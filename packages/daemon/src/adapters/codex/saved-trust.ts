// The person's trust in a project, read from their config.toml. Their own machine need not have Codex.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from '@decimalturn/toml-patch';
import type { Environment } from '@teamd/shared/names';
import { userHome } from '@teamd/shared/platform/index';
import { readTextFile } from '@teamd/shared/text-file';
import * as z from 'zod';
import type { Trust } from '../contract.ts';
import { originOf } from '../origin.ts';
import { trustInCopy } from './carried-over.ts';

const config = z.object({ projects: z.record(z.string(), z.object({ trust_level: z.string().optional() })) });

export function savedTrust(folder: string, env: Environment): Trust | undefined {
  const file = join(env.CODEX_HOME || join(userHome(env), '.codex'), 'config.toml');
  const origin = originOf({ cwd: folder, origin: folder });
  if (!origin || !existsSync(file)) return undefined;
  const projects = config.safeParse(parse(readTextFile(file))).data?.projects ?? {};
  const level = trustInCopy(origin, projects)[origin.checkout];
  return level === 'trusted' || level === 'untrusted' ? level : undefined;
}

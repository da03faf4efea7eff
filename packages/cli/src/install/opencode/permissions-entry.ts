// OpenCode runs any tool unasked by default, so here it is the asking that has to be installed.
import { SERVER_NAME } from '@teamd/shared/names';
import type { Entry, InstallOptions } from '../client.ts';
import { pruneContainers, surveyContainers } from '../entries.ts';
import type { JsonDocument } from '../json-document.ts';
import { approvedTools, leadTools } from '../relay.ts';

const PATH = ['permission'];

const keyOf = (tool: string) => `${SERVER_NAME}_${tool}`;
const label = (tool: string) => `permission.${keyOf(tool)}`;

export function permissionsEntry(options: InstallOptions): Entry<JsonDocument> {
  const approved = approvedTools(options);
  const ruleOf = (document: JsonDocument, tool: string) => document.get([...PATH, keyOf(tool)]);
  return {
    // The person may have written the same rules.
    isInstalled: () => false,
    survey: (document) => [
      ...surveyContainers(document, PATH),
      ...leadTools.filter((tool) => ruleOf(document, tool) !== undefined).map(label),
    ],
    inspect: () => ({ missing: [], programs: [] }),
    add(document) {
      // One word for every tool is the person's own choice, and leaves no room for more.
      if (typeof document.get(PATH) === 'string') return [];
      return leadTools.flatMap((tool) => {
        const [present, wanted] = [ruleOf(document, tool), approved.includes(tool) ? 'allow' : 'ask'];
        if (present !== undefined && !(options.trust && present === 'ask' && wanted === 'allow')) return [];
        document.set([...PATH, keyOf(tool)], wanted);
        return `${present === undefined ? '+' : '~'} ${label(tool)}: ${wanted}`;
      });
    },
    remove(document, kept) {
      const isOurs = (tool: string) =>
        ['allow', 'ask'].includes(ruleOf(document, tool) as string) && !kept.includes(label(tool));
      const ours = leadTools.filter(isOurs);
      for (const tool of ours) document.remove([...PATH, keyOf(tool)]);
      if (ours.length > 0) pruneContainers(document, PATH, kept);
      return ours.map((tool) => `- ${label(tool)}`);
    },
  };
}

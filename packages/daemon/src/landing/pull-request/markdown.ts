// An agent's words in a pull request, which is written under the person's name.
import type { Nodes, PhrasingContent, Root } from 'mdast';
import { findAndReplace } from 'mdast-util-find-and-replace';

/** What GitHub would act on: it would notify people, link to a page, or close an issue. In code it does not. */
const ACTIVE = /(?<![\w./-])[\w./-]*(?:@\w|#\d|\bGH-\d|:\/\/|\bwww\.)\S*/gi;
/** What is left is paragraphs, lists, quotes, emphasis and code. */
const NOT_MARKUP = [
  'htmlFlow',
  'htmlText',
  'labelStartImage',
  'labelStartLink',
  'autolink',
  'definition',
  'headingAtx',
  'setextUnderline',
  'thematicBreak',
];

function inert<Tree extends Nodes>(tree: Tree): Tree {
  findAndReplace(tree, [ACTIVE, (value: string) => ({ type: 'inlineCode', value })]);
  return tree;
}

export async function agentBlocks(markdown: string): Promise<Root['children']> {
  const { fromMarkdown } = await import('mdast-util-from-markdown');
  return inert(fromMarkdown(markdown, { extensions: [{ disable: { null: NOT_MARKUP } }] })).children;
}

export const agentLine = (value: string): PhrasingContent[] =>
  inert({ type: 'paragraph', children: [{ type: 'text', value }] as PhrasingContent[] }).children;

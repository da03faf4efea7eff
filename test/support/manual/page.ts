// A page of the manual, as GitHub reads it.
import Slugger from 'github-slugger';
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { toString as textOf } from 'mdast-util-to-string';
import { gfmTable } from 'micromark-extension-gfm-table';
import { visit } from 'unist-util-visit';

/** Every node, in the order of the text. */
export function nodesOf(markdown: string): Nodes[] {
  const nodes: Nodes[] = [];
  visit(fromMarkdown(markdown, { extensions: [gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] }), (node) => {
    nodes.push(node);
  });
  return nodes;
}

export function anchorsOf(markdown: string): string[] {
  const slugger = new Slugger();
  return nodesOf(markdown).flatMap((node) => (node.type === 'heading' ? slugger.slug(textOf(node)) : []));
}

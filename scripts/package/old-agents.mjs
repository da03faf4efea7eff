/** Releases that doctor finds too old, of the CLIs that update themselves. */
export const OLD_AGENTS = {
  claude: { name: '@anthropic-ai/claude-code', version: '2.1.138' },
  opencode: { name: 'opencode-ai', version: '1.18.33' },
};

/** One thing that `teamd hosts` has found. */
export interface HostFinding {
  item: 'link' | 'node' | 'git' | 'agents' | 'sandbox';
  status: 'ok' | 'warning' | 'failed';
  /** A few words, for a table. */
  summary: string;
  /** The cause and the fix, unless all is well. */
  problem?: string;
}

export interface HostReport {
  name: string;
  kind: 'ssh' | 'command' | 'kubernetes';
  /** Over all teams. `used` is absent if the store cannot be read, and `limit` if there is none. */
  slots: { used?: number; limit?: number };
  /** Only the link's, if that failed. */
  findings: HostFinding[];
}

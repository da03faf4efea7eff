/** The teams whose gates wait for a sandbox, or for the person's leave to run without one. */
export class HeldGates {
  /** How many commands of each team wait. A team stays listed, since its lead is told only once. */
  readonly #counts = new Map<string, number>();

  has(teamId: string): boolean {
    return (this.#counts.get(teamId) ?? 0) > 0;
  }

  /** `tell` is called for a team's first. */
  async hold(teamId: string, wait: () => Promise<unknown>, tell: () => void): Promise<void> {
    if (!this.#counts.has(teamId)) tell();
    this.#count(teamId, 1);
    await wait().finally(() => this.#count(teamId, -1));
  }

  #count(teamId: string, more: number): void {
    this.#counts.set(teamId, (this.#counts.get(teamId) ?? 0) + more);
  }
}

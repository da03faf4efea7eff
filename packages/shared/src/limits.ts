const MIB = 1024 * 1024;

export const limits = {
  messageBytes: MIB,
  frameBytes: 8 * MIB,
  fileBytes: MIB,
  /** Of lists and maps, in YAML and JSON that a person wrote. */
  nestingLevels: 64,
  midTurnPushChars: 9_000,
  wakePushChars: 30_000,
  toolResultChars: 30_000,
  /** What teamd's own summaries keep to, so that several fit in one push. */
  previewChars: 4_000,
  unreadPerMember: 10_000,
  /** Of a team. Each of its conversations pays for them. */
  pins: 20,
  pinnedChars: 20_000,
  openTasksPerTeam: 1_000,
  budgetWarningShare: 0.8,
  /** Under the 104 bytes of macOS. Node 20 cuts a longer path silently. */
  socketPathBytes: 100,
} as const;

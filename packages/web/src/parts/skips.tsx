// Ways past long lists, for the keyboard. Each shows only while it has the focus.

/** On a narrow screen another pane may stand in for the middle one. */
export const MAIN_VIEW = ['main', '.pane-switch [aria-current]'];

/** Moves the focus to the first of these that is on the screen. */
export function focusFirst(...selectors: string[]): void {
  const target = selectors
    .map((selector) => document.querySelector<HTMLElement>(selector))
    .find((element) => element?.checkVisibility());
  if (target && target.tabIndex < 0) target.tabIndex = -1;
  target?.focus();
}

/** A button, since the address's fragment holds the route. */
export function Skip({ to, children }: { to: string[]; children: string }) {
  return (
    <button type="button" className="button skip" onClick={() => focusFirst(...to)}>
      {children}
    </button>
  );
}

export function Skips({ hasRequest, hasMember }: { hasRequest: boolean; hasMember: boolean }) {
  return (
    <nav className="skips" aria-label="Shortcuts">
      {hasRequest && <Skip to={['.ask']}>Skip to the request (Alt+R)</Skip>}
      <Skip to={['.head .tabs a', ...MAIN_VIEW]}>Skip the list of teams</Skip>
      {hasMember && <Skip to={['.side', '.pane-switch a:last-child']}>Skip to the member</Skip>}
    </nav>
  );
}

import { useStore } from '@nanostores/react';
import type { TeamView } from '@teamd/shared/operations/views';
import { projectName } from '@teamd/shared/project-names';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { Names } from '../parts/names.tsx';
import { focusFirst, MAIN_VIEW } from '../parts/skips.tsx';
import { AskCard } from './card.tsx';
import { chosenAsk } from './chosen.ts';

/**
 * Of every team, since a worker waits whichever team is shown. One is open at a time, oldest first, and it stays
 * until it is settled or the person turns to another.
 */
export function Asks({ teams }: { teams: TeamView[] }) {
  const all = teams
    .flatMap((team) => team.asks.map((ask) => ({ ask, team })))
    .sort((a, b) => a.ask.at.localeCompare(b.ask.at));
  const chosenId = useStore(chosenAsk);
  const place = Math.max(
    0,
    all.findIndex(({ ask }) => ask.id === chosenId),
  );
  const shown = all[place];
  const shownId = shown?.ask.id;
  const section = useRef<HTMLElement>(null);
  const hasLostFocus = useRef(false);

  useLayoutEffect(() => {
    chosenAsk.set(shownId);
    // Never a button, so a key that was meant for the last request does nothing.
    if (hasLostFocus.current) focusFirst('.ask', ...MAIN_VIEW);
    hasLostFocus.current = false;
  }, [shownId]);

  const turn = (by: number) => chosenAsk.set(all.at((place + by) % all.length)?.ask.id);
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!shown || event.code !== 'KeyR' || !event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (section.current?.contains(document.activeElement)) turn(1);
    focusFirst('.ask');
  });
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);

  return (
    <section ref={section} className="asks" aria-label="Waiting for you" aria-live="polite">
      {shown && (
        <>
          <div className="queue">
            <span>{all.length > 1 ? `${place + 1} of ${all.length} waiting for you` : 'Waiting for you'}</span>
            {all.length > 1 && (
              <>
                <button type="button" className="icon-button" aria-label="Previous request" onClick={() => turn(-1)}>
                  <ChevronLeft size={16} />
                </button>
                <button type="button" className="icon-button" aria-label="Next request" onClick={() => turn(1)}>
                  <ChevronRight size={16} />
                </button>
              </>
            )}
            <span className="keys">
              <kbd>Alt+R</kbd> {all.length > 1 ? 'steps through them' : 'jumps here'}
            </span>
          </div>
          <Names key={shown.ask.id} value={shown.team.names}>
            <AskCard
              ask={shown.ask}
              team={shown.team}
              project={projectName(shown.team.project, teams)}
              onLeavingWithFocus={() => {
                hasLostFocus.current = true;
              }}
            />
          </Names>
        </>
      )}
    </section>
  );
}

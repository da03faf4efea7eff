import type { OutputOf } from '@teamd/shared/operations/table';
import { SearchX } from 'lucide-react';
import { useEffect, useState } from 'react';
import { call } from '../data/api.ts';
import { showTime } from '../data/format.ts';
import { problemOf } from '../data/use-live.ts';
import { Action } from '../parts/action.tsx';
import { Empty, Go, Problem, Scroller } from '../parts/basics.tsx';
import { visible } from '../parts/markdown.tsx';
import { Name } from '../parts/names.tsx';

const TYPING_PAUSE_MS = 150;
const PAGE = 30;

interface SearchProps {
  team: string;
  query: string;
  onChosen(): void;
}

export function SearchResults({ team, query, onChosen }: SearchProps) {
  const [{ found, problem }, setState] = useState<{ found?: OutputOf<'search'>; problem?: string }>({});
  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const state = await call('search', { team, query, limit: PAGE }).then(
        (found) => ({ found }),
        (error: unknown) => ({ problem: problemOf(error) }),
      );
      if (isCurrent) setState(state);
    }, TYPING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [team, query]);

  if (!found) return <Problem text={problem} />;
  const { messages, tasks, more } = found;
  if (messages.length + tasks.length === 0) {
    return (
      <Empty icon={SearchX} title="Nothing found">
        <p>No message or task of this team holds all of those words. Try fewer.</p>
      </Empty>
    );
  }
  const readOlder = async () => {
    const older = await call('search', { team, query, limit: PAGE, before: messages.at(-1)?.id });
    const extended = { tasks, messages: [...messages, ...older.messages], more: older.more };
    setState((state) => (state.found === found ? { found: extended } : state));
  };
  return (
    <Scroller label="Search results" className="results">
      {tasks.map(({ id, excerpt }) => (
        <Go key={id} to={{ task: id }}>
          <span className="line">
            <b>Task {id}</b>
          </span>
          {visible(excerpt)}
        </Go>
      ))}
      {messages.map(({ id, from, excerpt, created_at }) => (
        <Go key={id} to={{ at: id, only: undefined, view: undefined }} onClick={onChosen}>
          <span className="line">
            <Name name={from} /> <time className="figure">{showTime(created_at)}</time>
          </span>
          {visible(excerpt)}
        </Go>
      ))}
      {more && messages.length >= PAGE && <Action run={readOlder}>Older results</Action>}
    </Scroller>
  );
}

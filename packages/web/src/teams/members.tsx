// The members of the chosen team. Many workers, or workers on several hosts, are grouped by host.
import type { MemberView, TeamView } from '@teamd/shared/operations/views';
import { isHeldUp } from '@teamd/shared/states';
import { ChevronRight } from 'lucide-react';
import { type FocusEvent, type KeyboardEvent, useState } from 'react';
import { toneOf } from '../board/status.tsx';
import { useRoute } from '../data/route.ts';
import { Finder } from '../parts/finder.tsx';
import { FEW_ROWS, rowAfter } from '../parts/row-list.tsx';
import { chosenMember } from './activity.tsx';
import { type Group, groupsOf, isFound, tallyOf } from './member-groups.ts';
import { MemberRow } from './member-row.tsx';

interface HeadProps {
  group: Group;
  isOpen: boolean;
  tabIndex: number;
  onToggle(): void;
}

function Head({ group: { key, title, members }, isOpen, tabIndex, onToggle }: HeadProps) {
  return (
    <button
      type="button"
      className="fold"
      aria-expanded={isOpen}
      data-stop={key}
      tabIndex={tabIndex}
      onClick={onToggle}
    >
      <span className="line">
        <ChevronRight size={14} />
        <b className="label">{title}</b>
        <span className="figure">{members.length}</span>
      </span>
      <span className="tally">
        {key !== 'removed' &&
          tallyOf(members).map(({ state, count }) => (
            <span key={state.label} className={`state ${toneOf(state)}`}>
              {count} {state.label}
            </span>
          ))}
      </span>
    </button>
  );
}

function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-stop]')];
  const next = event.altKey ? undefined : rowAfter(event.key, stops.indexOf(event.target as HTMLElement), stops.length);
  if (next === undefined) return;
  event.preventDefault();
  stops[next]?.focus();
}

export function Members({ team }: { team: TeamView }) {
  const route = useRoute();
  const [query, setQuery] = useState('');
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  const [focused, setFocused] = useState<string>();
  const chosen = route.task ? undefined : chosenMember(team, route.member);
  const isSearching = query.trim() !== '';
  const groups = groupsOf(team).flatMap((whole) => {
    const group = isSearching ? { ...whole, members: whole.members.filter((one) => isFound(one, query)) } : whole;
    const switchKey = `${group.key} ${isSearching}`;
    const isOpen = toggled[switchKey] ?? (isSearching || group.startsOpen);
    const staysOut = (member: MemberView) => String(member.id) === route.member || isHeldUp(member.state);
    const rows = isOpen ? group.members : group.members.filter(staysOut);
    const onToggle = () => setToggled({ ...toggled, [switchKey]: !isOpen });
    return group.members.length > 0 ? { group, isOpen, rows, onToggle } : [];
  });

  const stops = groups.flatMap(({ group, rows }) => [
    ...(group.title ? [group.key] : []),
    ...rows.map(({ id }) => `${id}`),
  ]);
  const stop = stops.find((one) => one === focused) ?? stops[0];
  const tabIndexOf = (key: string) => (key === stop || stops.length <= FEW_ROWS ? 0 : -1);
  const list = (rows: MemberView[]) =>
    rows.map((member) => (
      <li key={member.id}>
        <MemberRow member={member} isCurrent={member === chosen} tabIndex={tabIndexOf(`${member.id}`)} />
      </li>
    ));
  return (
    <>
      {(isSearching || team.members.length + team.removed.length > FEW_ROWS) && (
        <Finder label="Find a member" query={query} onChange={setQuery} />
      )}
      <ul
        className="members"
        aria-label={`Members of ${team.name}`}
        onKeyDown={moveFocus}
        onFocus={({ target }: FocusEvent<HTMLElement>) => setFocused(target.dataset.stop)}
      >
        {groups.flatMap(({ rows, ...head }) =>
          head.group.title ? (
            <li key={head.group.key}>
              <Head {...head} tabIndex={tabIndexOf(head.group.key)} />
              <ul aria-label={head.group.title}>{list(rows)}</ul>
            </li>
          ) : (
            list(rows)
          ),
        )}
      </ul>
      {isSearching && groups.length === 0 && <p className="quiet nobody">No member matches.</p>}
    </>
  );
}

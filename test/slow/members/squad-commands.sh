#!/bin/sh
# A day with squad, under the name teamd. Runs in a new git project, with `teamd` on PATH.
set -eu

# run STATUS ARGUMENTS...: leaves stdout and stderr in $out.
run() {
  wanted=$1
  shift
  last="teamd $*"
  status=0
  out=$(teamd "$@" 2>&1) || status=$?
  [ "$status" = "$wanted" ] || fail "exit $wanted, not $status"
  [ "$wanted" != 1 ] || has 'Error: '
}
fail() {
  printf '%s: expected %s in:\n%s\n' "$last" "$1" "$out" >&2
  exit 1
}
has() { for words; do case $out in *"$words"*) ;; *) fail "\"$words\"" ;; esac; done; }
lacks() { case $out in *"$1"*) fail "no \"$1\"" ;; esac; }
is_empty() { [ -z "$out" ] || fail nothing; }

run 0 init; has Initialized
run 0 setup --list; has 'claude (claude: installed)' 'codex (codex: not found)'
run 0 setup; has 'Installed /team ROLE for claude'
run 0 roles; has manager worker inspector
run 0 teams; has dev
run 0 team dev; has 'teamd join manager --role manager'
run 1 team nothing; has 'build, debug, dev, review'
run 0 agents; has 'No agents online.'

run 0 join manager --client claude --protocol-version 2; has 'Joined as manager (role: manager).' 'You coordinate'
run 0 join worker; has 'Joined as worker'
run 0 join worker --role cook; has "ID 'worker' was taken. Joined as worker-2 (role: cook)."
run 1 join
run 0 agents; has 'manager (role: manager) — active (' '[client: claude, protocol: 2]'

run 0 send manager worker push with --force; has 'Sent to worker.'
printf 'line 1\nline 2\n' | teamd send --file - manager @all > sent.txt
read -r out < sent.txt; has 'Broadcast to 2 agents: worker, worker-2'
run 1 send --reply-to 1 manager @all hello
run 1 send manager nobody hello; has '@worker'
run 0 pending; has 'manager -> worker: push with --force' 'manager -> worker-2: line 1 line 2'
run 0 receive worker; has '[from manager] push with --force' '  | line 2'
run 0 receive worker --json; is_empty
run 0 receive worker --wait --timeout 0; has 'No new messages (timed out after 0s).'
run 1 receive worker --timeout 5

run 0 task create manager worker --title Login --body 'With a form'; has 'Created task t1 for worker: Login'
run 0 receive worker --wait; has '[task t1] queued from manager' 'Body: With a form'
run 1 task complete worker t1 --summary early
run 1 task ack worker-2 t1
run 0 task ack worker t1; has 'Acked task t1.'
run 0 task list --agent worker --status acked; has '[task t1] acked' 'lease_owner: worker'
run 0 task requeue t1 --to worker-2; has 'Requeued task t1 to worker-2.'
run 0 task ack worker-2 t1
run 0 send --task-id t1 --reply-to 2 worker-2 manager On it
run 0 task complete worker-2 t1 --summary 'Form added'; has 'Completed task t1: Form added'
run 0 task list; has '[task t1] completed' 'result: Form added'

run 0 history worker --from manager --since 2020-01-01T00:00:00Z; has '] manager -> worker: Login'; lacks worker-2
run 0 history --to manager; has '* [' 'worker-2 -> manager: On it'
run 0 history --since 9999999999; has 'No message history.'

run 0 leave worker-2; has archived
run 1 receive worker-2
run 0 agents --all --json; has '"id":"worker-2"' '"status":"archived"'
run 0 join worker-2; has 'Joined as worker-2'
run 0 receive worker-2; has 'line 1'

run 0 clean --yes
run 0 pending; has 'No pending messages.'
run 0 cleanup; has Removed
echo done

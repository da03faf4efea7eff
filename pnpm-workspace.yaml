packages:
  - packages/*
  - test
  - bench
allowBuilds:
  better-sqlite3: true
  esbuild: false

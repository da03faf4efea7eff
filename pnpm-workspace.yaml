packages:
  - packages/*
  - test
  - bench
allowBuilds:
  better-sqlite3: false
  esbuild: false

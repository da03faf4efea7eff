// Version 13 comes with binaries, but crashes a Node that lacks Node-API 10, which is one before 22.14.
module.exports = Number(process.versions.napi) >= 10 ? require('better-sqlite3-13') : require('better-sqlite3-12');

// The max_profit SQLite extension: call load(db), then use it in SQL.
"use strict";

const fs = require("node:fs");
const path = require("node:path");

const platform = require("./platform.js");

function getLoadablePath() {
  const libraries = path.join(__dirname, "lib");
  const suffix = { darwin: "dylib", win32: "dll" }[process.platform] ?? "so";
  const library = path.join(libraries, platform, `max_profit.${suffix}`);
  if (fs.existsSync(library)) return library;
  const others = fs.existsSync(libraries) ? fs.readdirSync(libraries) : [];
  throw new Error(
    `max_profit: this package has no library for ${platform}` +
      (others.length ? `, only for ${others.join(", ")}` : "") +
      `. Build one on this platform, with "make npm" in the project's source.`,
  );
}

function load(db) {
  db.loadExtension(getLoadablePath());
}

module.exports = { getLoadablePath, load };

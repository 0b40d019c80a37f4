/** A connection of better-sqlite3, or of node:sqlite opened with `allowExtension: true`. */
export interface Db {
  loadExtension(file: string): unknown;
}

/** The library's file, for anything else that loads SQLite extensions. Throws if the package has
 * none for this platform. */
export function getLoadablePath(): string;

/** Adds the functions to the connection. */
export function load(db: Db): void;

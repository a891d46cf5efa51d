// A connection that is kept open between calls, and follows its path if the file is deleted or replaced meanwhile.
import { statSync } from 'node:fs';
import type { Database } from './sqlite.ts';

export class KeptDatabase {
  private database: Database | undefined;
  private inode: number | undefined;

  constructor(
    readonly file: string,
    private readonly connect: (file: string) => Database,
  ) {}

  get(): Database {
    if (this.inode !== inodeOf(this.file)) this.close();
    if (this.database) return this.database;
    this.database = this.connect(this.file);
    this.inode = inodeOf(this.file);
    return this.database;
  }

  close(): void {
    this.database?.close();
    this.database = undefined;
  }
}

export function inodeOf(file: string): number | undefined {
  try {
    return statSync(file).ino;
  } catch {
    return undefined;
  }
}
